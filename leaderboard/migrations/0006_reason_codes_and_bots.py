from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0005_skill_levels"),
        ("leaderboard", "0005_sightings_of_decks"),
        ("play", "0009_showdowns"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="reason_code",
            field=models.TextField(blank=True, db_default="", default="", editable=False),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("by_bot", True), ("is_best", True)),
                fields=["day", "cards_left", "time_ms", "id", "by_bot"],
                name="board_bots",
            ),
        ),
    ]
