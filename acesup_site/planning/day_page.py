"""What a day's own page shows beside its form."""

from typing import Any

from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from acesup_site.planning.deal_warnings import skill_warnings, warnings_about
from acesup_site.planning.models import Job
from game.bot import BANDS, SOUND_BAND, least_key_decisions
from game.coach.frames import frames_of, histories_of
from game.deals.models import Day
from game.engine import COLUMNS, RULE_SETS, WIN, parse_action
from game.play.secrecy import is_secret
from leaderboard.verification import sightings


def day_context(request: HttpRequest, day: Day) -> dict[str, Any]:
    may_see, secret = request.user.has_perm("deals.see_deck"), is_secret(day)
    busy = [job for job in Job.objects.filter(finished=False) if str(day) in job.dates]
    context = {
        "day": day,
        "may_see": may_see,
        "is_secret": secret,
        "why_no_level": "" if day.level or day.novice_share is None else _why_no_level(day),
        "jobs": busy,
        "warnings": skill_warnings(day),
        "is_busy": bool(busy) or day.novice_share is None,
        "is_fixed": not day.is_changeable,
    }
    if not secret or (may_see and sightings.has_seen(request.user.pk, day)):
        context["deal"] = _deal(day)
        if may_see:  # a warning can name another day with this deck, which reveals that deck
            context["warnings"] = warnings_about(day) + skill_warnings(day)
    return context


def _why_no_level(day: Day) -> str:
    least = least_key_decisions(RULE_SETS[day.rules])
    if day.expert_leaves != WIN or (day.sound_share or 0) < SOUND_BAND[0]:
        return "Good play doesn’t reliably win it."
    if (day.key_decisions or 0) < least:
        return f"A level takes at least {least} key decision{pluralize(least)}."
    if not any(low <= (day.novice_share or 0) <= high for low, high in BANDS.values()):
        return "The novice’s wins fall between two levels."
    return "It may end early, or is near the edge of a level."


def _deal(day: Day) -> dict[str, Any]:
    start, cards = day.opening(), day.deck.split()
    line = start.until_ending([parse_action(word) for word in day.line.split()])
    frames = frames_of(line, histories_of(day, line))
    return {
        "rounds": [cards[first : first + COLUMNS] for first in range(0, len(cards), COLUMNS)],
        "frames": [frame.model_dump() for frame in frames] if day.line else [],
    }
