"""The site's four main places, and which of them a page belongs to."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django import template
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import pgettext_lazy

register = template.Library()


class Section(NamedTuple):
    route: str
    label: Promise


@dataclass(frozen=True)
class Place:
    #: The route of its front page.
    route: str
    label: Promise
    #: An SVG path, stroked on a square of 20.
    icon: str
    #: The routes of its other pages.
    pages: tuple[str, ...]
    #: Pages that link to each other, in a row under the header.
    sections: tuple[Section, ...] = ()


_DAILY = Place(
    "home",
    # Translators: Daily, Puzzles, Live and Boards share one line on a phone: 10 letters at most.
    pgettext_lazy("navigation", "Daily"),
    "M3 4.5h14v13H3zM3 8.5h14M7 2.5v3M13 2.5v3M9.5 12.5h1v1h-1z",
    ("play", "practice", "archive", "history", "review", "table", "restart"),
    (
        Section("home", pgettext_lazy("navigation", "Today")),
        Section("practice", pgettext_lazy("navigation", "Practice")),
        Section("archive", pgettext_lazy("navigation", "Archive")),
    ),
)
_PUZZLES = Place(
    "puzzles",
    # Translators: Daily, Puzzles, Live and Boards share one line on a phone: 10 letters at most.
    pgettext_lazy("navigation", "Puzzles"),
    "M2.5 6h3.8a2.3 2.3 0 1 1 3.9 0H14v3.8a2.3 2.3 0 1 1 0 3.9v3.8H2.5v-3.8a2.3 2.3 0 1 0 0-3.9z",
    (
        *("puzzle", "puzzle_game", "lesson"),
        *("next_puzzle", "next_daily_puzzle", "puzzle_run", "next_mistake"),
    ),
)
_LIVE = Place(
    "races",
    # Translators: Races, showdowns and events. 10 letters at most.
    pgettext_lazy("navigation", "Live"),
    "M11.5 2 4 11.5h5.5l-1 6.5L16 8.5h-5.5z",
    ("room", "race", "race_game", "events", "event", "projector"),
    (
        Section("races", pgettext_lazy("navigation", "Play now")),
        Section("events", pgettext_lazy("navigation", "Events")),
    ),
)
_BOARDS = Place(
    "board",
    # Translators: The leaderboard, standings, leagues and the ladder. 10 letters at most.
    pgettext_lazy("navigation", "Boards"),
    "M7.3 17V3.5h5.4V17M7.3 8.5H2V17h16v-5.5h-5.3",
    (
        *("standings", "ladder", "replay", "report_game"),
        *("leagues", "league", "invitation", "new_league_event"),
    ),
)
PLACES = (_DAILY, _PUZZLES, _LIVE, _BOARDS)
_PLACE_OF = {route: place for place in PLACES for route in (place.route, *place.pages)}


@register.simple_tag(takes_context=True)
def navigation(context: template.Context) -> dict[str, Any]:
    """The header's links. Each has its ``aria-current``, or an empty one."""
    match = getattr(context.get("request"), "resolver_match", None)
    route = match.view_name if match else ""
    here = _PLACE_OF.get(route)
    if route in ("review", "replay", "report_game") and _shows_a_race(context):
        here = _LIVE

    def link(to: Place | Section) -> dict[str, Any]:
        current = "page" if to.route == route else "true" if to is here else ""
        return {"to": to, "url": reverse(to.route), "current": current}

    sections = here.sections if here else ()
    return {
        "route": route,
        "places": [link(place) for place in PLACES],
        "sections": list(map(link, sections)) if route in dict(sections) else [],
    }


def _shows_a_race(context: template.Context) -> bool:
    return getattr(context.get("game"), "is_in_room", False)
