from typing import Any

from django.db import migrations, models

from game.players import names


def key_the_names(apps: Any, _: Any) -> None:
    """Of two names that now count as the same, the later gains its player's number."""
    players = apps.get_model("players", "Player").objects
    folded, shapes = set(), set()
    for player in players.order_by("pk"):
        keys, stem, number = names.keys(player.name), player.name[:28], player.pk
        while keys.folded in folded or keys.shape in shapes:
            player.name, number = f"{stem} {number}", number + 1
            keys = names.keys(player.name)
        folded.add(keys.folded)
        shapes.add(keys.shape)
        player.name_folded, player.name_shape = keys
        player.save()


class Migration(migrations.Migration):
    dependencies = [("players", "0001_initial")]

    operations = [
        migrations.AddField(
            "player",
            "is_demo",
            models.BooleanField(
                default=False,
                help_text="A bot of `acesup demo`, which is ranked as a person is.",
                verbose_name="demo",
            ),
        ),
        migrations.AlterField(
            "player",
            "username",
            models.CharField(help_text="For signing in.", max_length=150, unique=True),
        ),
        migrations.AlterField(
            "player",
            "name",
            models.CharField(
                blank=True, help_text="Shown on boards. Generated if empty.", max_length=40
            ),
        ),
        migrations.AddField("player", "name_folded", models.TextField(default=""), False),
        migrations.AddField("player", "name_shape", models.TextField(default=""), False),
        migrations.RunPython(key_the_names, migrations.RunPython.noop),
        migrations.AlterField(
            "player", "name_folded", models.TextField(editable=False, unique=True)
        ),
        migrations.AlterField(
            "player", "name_shape", models.TextField(editable=False, unique=True)
        ),
    ]
