"""Mend the stored ranks of races that have a deleted, banned or merged racer."""

from itertools import groupby
from typing import Any

from django.db import migrations


def close_gaps(apps: Any, schema_editor: Any) -> None:
    racers = apps.get_model("races", "Racer").objects
    ranked = racers.filter(rank__isnull=False).order_by("race_id", "rank", "pk")
    fields = ["pk", "race_id", "rank", "bot", "game__player_id", "game__player__is_active"]
    for _, rows in groupby(ranked.values_list(*fields, named=True), lambda row: row.race_id):
        kept: list[Any] = []
        for row in rows:
            this = racers.filter(pk=row.pk)
            if not row.game__player__is_active:
                this.update(rank=None, reason="A moderator has banned this player.")
            elif not row.bot and any(each.game__player_id == row.game__player_id for each in kept):
                this.update(rank=None, reason="This player has a better game in this race.")
            else:
                if (rank := 1 + sum(each.rank < row.rank for each in kept)) != row.rank:
                    this.update(rank=rank)
                kept.append(row)


class Migration(migrations.Migration):
    dependencies = [("races", "0003_longer_reasons"), ("players", "0004_barred_names")]

    operations = [migrations.RunPython(close_gaps, migrations.RunPython.noop)]
