from django.db import migrations


class Migration(migrations.Migration):
    """Queue every game that has an ending, for a worker to work out its accuracy."""

    dependencies = [("coach", "0002_assessments")]

    operations = [
        migrations.RunSQL(
            "INSERT INTO coach_assessment (game_id, ready, choices) SELECT game_id, false, '{}'"
            " FROM play_ending GROUP BY game_id",
            "DELETE FROM coach_assessment",
        )
    ]
