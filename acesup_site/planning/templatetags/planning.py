from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django import template
from django.db.models import Q
from django.utils.html import format_html

from acesup_site.operations import heartbeat
from acesup_site.planning import overview, snapshots
from game.deals import calendar
from game.deals.models import Day
from game.play.models import Ending, Game
from game.play.verification import Verdict
from game.races.models import Racer
from leaderboard.models import Result
from leaderboard.reports import queue

register = template.Library()
for _words in (overview.proven_best, overview.bots_result, overview.win_rate):
    register.filter(_words)


@register.simple_tag
def seen(shown: Day | Iterable[Day]) -> str:
    days = {day.date: day for day in ([shown] if isinstance(shown, Day) else shown)}
    return format_html('<input type="hidden" name="seen" value="{}">', snapshots.snapshot(days))


@register.inclusion_tag("admin/state.html", takes_context=True)
def site_state(context: template.Context) -> dict[str, Any]:
    today = calendar.today()
    ahead, gaps = Day.objects.filter(date__gt=today), overview.gaps()
    ranked = Q(player__is_bot=False) | Q(player__is_demo=True)
    answered = heartbeat.last()
    return {
        "perms": context["perms"],
        "players": Game.objects.dailies().filter(ranked, day__date=today).count(),
        "waiting": Ending.objects.filter(pending=True).count(),
        "held": Result.objects.filter(status=Verdict.HELD).count(),
        "held_racers": Racer.objects.filter(verdict=Verdict.HELD).count(),
        "reports": queue.waiting().count(),
        "ahead": ahead.count(),
        "first_gap": gaps[0][0] if gaps else None,
        "unconfirmed": ahead.filter(unconfirmed=True).count(),
        "silence": None if answered is None else heartbeat.since(answered) // timedelta(seconds=1),
        "answered": answered,
        "is_late": answered is None or heartbeat.since(answered) > heartbeat.LATE,
    }
