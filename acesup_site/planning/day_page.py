"""What a day's own page shows beside its form."""

from typing import Any

from django.http import HttpRequest

from acesup_site.planning.deal_warnings import warnings_about
from acesup_site.planning.edits import is_changeable
from acesup_site.planning.models import Job
from game.bot import BANDS
from game.coach.frames import frames_of, histories_of
from game.deals.models import Day
from game.engine import COLUMNS, parse_action
from game.play.secrecy import is_secret
from leaderboard.verification import sightings


def day_context(request: HttpRequest, day: Day) -> dict[str, Any]:
    may_see, secret = request.user.has_perm("deals.see_deck"), is_secret(day)
    share = day.casual_share or 0
    busy = [job for job in Job.objects.filter(finished=False) if str(day) in job.dates]
    context = {
        "day": day,
        "may_see": may_see,
        "is_secret": secret,
        "near": next((each for each, (least, _) in BANDS.items() if share >= least), None),
        "jobs": busy,
        "is_busy": bool(busy) or day.casual_share is None,
        "is_fixed": not is_changeable(day),
    }
    if not secret or (may_see and sightings.has_seen(request.user.pk, day)):
        context["deal"] = _deal(day)
        if may_see:  # a warning can name another day with this deck, which reveals that deck
            context["warnings"] = warnings_about(day)
    return context


def _deal(day: Day) -> dict[str, Any]:
    start, cards = day.opening(), day.deck.split()
    line = start.until_ending([parse_action(word) for word in day.line.split()])
    frames = frames_of(line, histories_of(day, line))
    return {
        "rounds": [cards[first : first + COLUMNS] for first in range(0, len(cards), COLUMNS)],
        "frames": [frame.model_dump() for frame in frames] if day.line else [],
    }
