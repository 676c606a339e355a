from collections import Counter, defaultdict
from typing import Any

from django.db import migrations


def count(apps: Any, _: Any) -> None:
    results, tally, total = (apps.get_model("leaderboard", n) for n in ("Result", "Tally", "Total"))
    results.objects.filter(game__player__is_active=False).update(
        is_best=False, is_best_unpeeked=False
    )
    tallies: defaultdict[Any, Counter[str]] = defaultdict(lambda: Counter(people=0, bots=0))
    totals: defaultdict[Any, Counter[str]] = defaultdict(lambda: Counter(points=0, days=0, wins=0))
    points: Counter[int] = Counter()
    for view, flag, factor in (("no-peeking", "is_best_unpeeked", 2), ("everyone", "is_best", 1)):
        for result in results.objects.filter(**{flag: True}).select_related("day", "game"):
            day, game = result.day, result.game
            band = min(result.time_ms // 30_000, 20) * 30_000
            tallies[day.pk, view, result.cards_left, band][
                "bots" if result.by_bot else "people"
            ] += 1
            earned = 5 + factor * max(0, 10 - result.cards_left + (day.best or 4))
            points[game.pk] = max(points[game.pk], earned)
            if flag == "is_best":
                results.objects.filter(pk=result.pk).update(points=points[game.pk])
                periods = (
                    [] if result.by_bot else ["all", f"{day.date:%Y-%m}", f"{day.date:%G-W%V}"]
                )
                for period in periods:
                    totals[game.player_id, period].update(
                        points=points[game.pk], days=1, wins=int(result.cards_left == 4)
                    )
    tally.objects.all().delete()
    total.objects.all().delete()
    tally.objects.bulk_create(
        tally(day_id=day, view=view, cards_left=cards_left, from_ms=band, **counts)
        for (day, view, cards_left, band), counts in tallies.items()
    )
    total.objects.bulk_create(
        total(player_id=player, period=period, **counts)
        for (player, period), counts in totals.items()
    )


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0003_standings_and_moderation")]

    operations = [migrations.RunPython(count, migrations.RunPython.noop)]
