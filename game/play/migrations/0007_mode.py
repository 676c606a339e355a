from typing import Any

from django.db import migrations, models


def store_modes(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("play", "Game").objects
    games.filter(day__isnull=False).update(mode="daily")
    games.filter(day=None, in_race=True).update(mode="race")
    games.filter(day=None, in_race=False, past_day__isnull=False).update(mode="archive")


def mark_races(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("play", "Game").objects
    games.filter(mode="race").update(in_race=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0006_stored_at_and_age")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="mode",
            field=models.CharField(
                choices=[
                    ("daily", "Daily"),
                    ("race", "Race"),
                    ("archive", "Archive"),
                    ("practice", "Practice"),
                ],
                default="practice",
                max_length=16,
            ),
            preserve_default=False,
        ),
        migrations.RunPython(store_modes, mark_races),
        migrations.RemoveIndex(model_name="game", name="practice_by_age"),
        migrations.RemoveField(model_name="game", name="in_race"),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(mode__in=["practice"]),
                fields=["started_at"],
                name="practice_by_age",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(mode="daily", day__isnull=False)
                | (models.Q(day=None) & ~models.Q(mode__in=["daily", ""])),
                name="mode_fits_day",
            ),
        ),
    ]
