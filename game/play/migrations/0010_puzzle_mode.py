from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0005_skill_levels"),
        ("play", "0009_showdowns"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="practice_by_age",
        ),
        migrations.AlterField(
            model_name="game",
            name="mode",
            field=models.CharField(
                choices=[
                    ("daily", "Daily"),
                    ("race", "Race"),
                    ("showdown", "Showdown"),
                    ("archive", "Archive"),
                    ("practice", "Practice"),
                    ("puzzle", "Puzzle"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("mode__in", ["practice", "puzzle"])),
                fields=["started_at"],
                name="practice_by_age",
            ),
        ),
    ]
