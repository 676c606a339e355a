from typing import Any

from django.db import migrations, models


def copy_decks(apps: Any, _: Any) -> None:
    sightings = apps.get_model("leaderboard", "Sighting").objects
    for sighting in sightings.select_related("day").order_by("at"):
        if sightings.filter(player_id=sighting.player_id, deck=sighting.day.deck).exists():
            sighting.delete()
        else:
            sightings.filter(pk=sighting.pk).update(deck=sighting.day.deck)


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0004_count_earlier_results")]

    operations = [
        migrations.RemoveConstraint("sighting", "one_sighting"),
        migrations.AddField(
            "sighting", "deck", models.CharField(default="", max_length=155), preserve_default=False
        ),
        migrations.RunPython(copy_decks, migrations.RunPython.noop),
        migrations.RemoveField("sighting", "day"),
        migrations.AddConstraint(
            "sighting", models.UniqueConstraint(fields=("player", "deck"), name="one_sighting")
        ),
    ]
