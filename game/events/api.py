"""The API's routes for events."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema

from game.common.refusals import RefusedError
from game.events import entrants
from game.events.models import Event, Phase
from game.events.snapshots import advance_and_read
from game.events.standings import ROWS_A_PAGE, standings_of
from game.play.api import GameLinks
from game.players.guests import ensure_player
from game.players.models import Player
from game.races.showdowns.schemas import Kind, Showdown

router = Router(tags=["events"])

_Json = dict[str, Any]
_LISTED = 100


class Listing(Schema):
    id: UUID
    title: str
    phase: Phase
    starts_at: datetime
    level: str
    rules: str
    round_seconds: int
    deals: int


class Listings(Schema):
    events: list[Listing]


class EventStanding(Schema):
    rank: int
    player: int
    name: str
    bot: bool
    bot_kind: Kind | None = Field(description="Null unless it is one of the server's own bots.")
    points: int
    deals: int = Field(description="How many deals gave them a rank.")


class EventState(Listing):
    has_default_title: bool = Field(description="Whether pages show the title translated.")
    url: str
    socket: str
    deal: int = Field(description="How many deals have been drawn.")
    hash: str | None = Field(description="Of the latest deal's salt and deck.")
    present: int = Field(description="How many would be dealt in now.")
    next_deal_at: datetime | None
    next_deal_in_ms: int | None
    opens_in_ms: int | None
    closes_in_ms: int | None
    showdown: Showdown | None = Field(description="Null unless a deal is being played.")
    standings: list[EventStanding] = Field(description="The first ten.")
    joined: bool
    game: GameLinks | None = Field(description="Your own game in the latest deal.")


class EventSheet(Schema):
    entries: list[EventStanding]
    pages: int
    me: EventStanding | None


class DealResult(Schema):
    game: UUID
    player: int
    name: str
    verdict: Literal["verified", "rejected", "held"]
    rank: int | None
    points: int
    cards_left: int
    time_ms: int | None


class DrawnDeal(Schema):
    number: int
    rules: str
    hash: str
    salt: str | None = Field(description="Null until the deal is settled, like the deck.")
    deck: str | None
    results: list[DealResult] = Field(description="Empty until the deal is settled.")


class Joining(Schema):
    model_config = {"extra": "forbid"}

    bot: bool = Field(False, description="Marks the guest that this request makes as a bot.")


@router.get("events", response=Listings, operation_id="list_events")
def listing(request: HttpRequest) -> _Json:
    """Those under way or still to come that you could join, soonest first."""
    events = Event.objects.open_to(request.user.pk).current().select_related("race")[:_LISTED]
    named = [name for name in Listing.model_fields if name != "id"]
    return {"events": [{"id": e.public_id} | {n: getattr(e, n) for n in named} for e in events]}


@router.get("events/{event_id}", response=EventState, operation_id="get_event")
def event(request: HttpRequest, event_id: UUID) -> _Json:
    """The event as it stands. An entrant who asks counts as present for a minute."""
    found = entrants.find_event(request.user, event_id)
    racer = entrants.racer_of(found, request.user.pk)
    return advance_and_read(found).whole() | {
        "url": found.get_absolute_url(),
        "socket": found.socket_path,
        "joined": entrants.has_place(found, request.user.pk),
        "game": racer and GameLinks.of(racer.game),
    }


@router.post("events/{event_id}/join", response=EventState, operation_id="join_event")
def join(request: HttpRequest, event_id: UUID, body: Joining | None = None) -> _Json:
    found, as_bot = entrants.find_event(request.user, event_id), bool(body and body.bot)
    if not isinstance(request.user, Player):
        entrants.check_joinable(found)  # before a guest is made for nothing
    elif as_bot and not request.user.is_bot:
        raise RefusedError(_("These cookies are a person's. A bot starts without a session."))
    entrants.join(found, ensure_player(request, as_bot))
    return event(request, event_id)


@router.post("events/{event_id}/leave", response=EventState, operation_id="leave_event")
def leave(request: HttpRequest, event_id: UUID) -> _Json:
    if isinstance(request.user, Player):
        entrants.leave(entrants.find_event(request.user, event_id), request.user)
    return event(request, event_id)


@router.get(
    "events/{event_id}/standings",
    response=EventSheet,
    operation_id="get_event_standings",
    url_name="event_standings",
)
def standings(request: HttpRequest, event_id: UUID, page: int = 1) -> _Json:
    everyone = standings_of(entrants.find_event(request.user, event_id))
    me = next((each._asdict() for each in everyone if each.player == request.user.pk), None)
    pages = Paginator(everyone, ROWS_A_PAGE)
    rows = pages.page(page).object_list if page in pages.page_range else []
    return {"entries": [each._asdict() for each in rows], "pages": pages.num_pages, "me": me}


@router.get("events/{event_id}/deals/{number}", response=DrawnDeal, operation_id="get_event_deal")
def deal(request: HttpRequest, event_id: UUID, number: int) -> _Json:
    found = entrants.find_event(request.user, event_id)
    drawn = found.drawn.filter(race__number=number).select_related("race").first()
    if drawn is None:
        raise Http404(_("That deal hasn't been drawn."))
    shown = {"number": number, "rules": found.rules, "hash": drawn.hash}
    if not drawn.race.settled:
        return shown | {"salt": None, "deck": None, "results": []}
    lookups = ["game__public_id", "game__player_id", "game__player__name"]
    names = list(DealResult.model_fields)
    rows = drawn.race.racers.order_by("cards_left", "time_ms", "pk").values_list(
        *lookups, *names[len(lookups) :]
    )
    results = [dict(zip(names, row, strict=True)) for row in rows]
    return shown | {"salt": drawn.salt, "deck": drawn.deck, "results": results}
