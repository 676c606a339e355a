from django.apps.registry import Apps
from django.db import migrations, models


def _copy_bot_marks(apps: Apps, _: object) -> None:
    results = apps.get_model("leaderboard", "Result").objects
    results.filter(game__player__is_bot=True).update(by_bot=True)


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0002_levels"),
        ("leaderboard", "0001_initial"),
        ("play", "0002_levels"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="result",
            name="board_everyone",
        ),
        migrations.RemoveIndex(
            model_name="result",
            name="board_no_peeking",
        ),
        migrations.AddField(
            model_name="result",
            name="by_bot",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("is_best", True)),
                fields=["day", "cards_left", "time_ms", "id", "by_bot"],
                name="board_everyone",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("is_best_unpeeked", True)),
                fields=["day", "cards_left", "time_ms", "id", "by_bot"],
                name="board_no_peeking",
            ),
        ),
        migrations.RunPython(_copy_bot_marks, migrations.RunPython.noop),
    ]
