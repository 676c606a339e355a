"""Moving events on in time: drawing each deal, settling it, and ending or repeating the event."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from game.bot import Level
from game.common.task_queue import enqueue
from game.deals import spares
from game.deals.tasks import keep_ahead
from game.engine import RULE_SETS
from game.events import entrants
from game.events.models import Event, EventDeal
from game.races import results
from game.races.starting_lines import Starter, create_race, disguised_deck, fillers_for

#: From one deal's results to the drawing of the next.
BREAK = timedelta(seconds=12)
#: From the drawing to the first cards. Every player's page loads the table in that time.
COUNTDOWN, _COUNTDOWN_A_PLAYER = timedelta(seconds=5), timedelta(milliseconds=50)
#: How long an event waits for its first player, or for a server that is down.
PATIENCE = timedelta(minutes=5)
#: The schedule looks every 15 seconds, so a deal that is found later than this met an outage.
_LATE = timedelta(seconds=20)
#: After an outage, or while nobody is there, a deal is put off by this much at a time.
_GATHERING = timedelta(seconds=15)
_SEARCH_SECONDS = 10
_SCHEDULE = ["series", "title", "repeats", "time_zone", "level", "rules", "round_seconds", "deals"]


def is_due(event: Event, now: datetime) -> bool:
    """Whether ``advance_event`` has more to do than close a round."""
    if event.phase == "playing" and event.race:
        return event.race.opens_at is None or now >= event.race.ends_at
    return event.phase in ("upcoming", "break") and now >= (event.next_deal_at or now)


def advance_event(event: Event) -> None:
    if event.race and not event.race.settled:
        results.settle(event.race)
    with transaction.atomic():
        event = entrants.lock(event.pk)
        if not _prepare_for_deal(event):
            return
    # Finding a deal can take a while, so no lock is held for it.
    seed = spares.take_fresh_seed(Level(event.level), RULE_SETS[event.rules], _SEARCH_SECONDS)
    enqueue(keep_ahead)
    with transaction.atomic():
        latest = entrants.lock(event.pk)
        is_same = (latest.level, latest.rules) == (event.level, event.rules)
        if is_same and _prepare_for_deal(latest):
            _draw(latest, seed)


def _prepare_for_deal(event: Event) -> bool:
    """Whether a deal is to be drawn now. If not, store whatever is due in its place."""
    now = timezone.now()
    if event.phase == "playing" or not is_due(event, now):
        return False
    due_at = event.next_deal_at
    if not event.takes_entrants:
        _end(event, Event.Outcome.FINISHED)
    elif now > (due_at or _waiting_since(event)) + PATIENCE:
        _end(event, Event.Outcome.MISSED)
    elif due_at is None:
        _put_off(event, now + BREAK)
    elif now > due_at + _LATE:
        _put_off(event, now + _GATHERING)
    elif entrants.present(event).exists():
        return True
    elif now < _waiting_since(event) + PATIENCE:
        _put_off(event, now + _GATHERING)
    else:
        _end(event, Event.Outcome.EMPTY)
    return False


def _waiting_since(event: Event) -> datetime:
    race = event.race
    return (race.closed_at or race.opens_at or race.ends_at) if race else event.starts_at


def _put_off(event: Event, until: datetime) -> None:
    event.due_at = until
    event.save(update_fields=["due_at"])


def _end(event: Event, outcome: Event.Outcome) -> None:
    """An event with results is finished, however it ended. An empty one that repeats only moves."""
    event.entrants.all().delete()
    event.due_at = None
    if outcome is Event.Outcome.EMPTY and event.repeats:
        event.starts_at = event.next_start(timezone.now())
    else:
        event.outcome = Event.Outcome.FINISHED if event.dealt else outcome
        _schedule_successor(event)
    event.save()


def _schedule_successor(event: Event) -> None:
    if event.repeats:
        event.successor = Event.objects.create(
            starts_at=event.next_start(timezone.now()),
            league_id=event.league_id,
            **{name: getattr(event, name) for name in _SCHEDULE},
        )
        event.repeats = Event.Repeats.NEVER


def _draw(event: Event, seed: str) -> None:
    people = list(entrants.present(event).order_by("pk").values_list("player_id", flat=True))
    # A bot that has played stays, since its points do.
    earlier = event.race.racers.exclude(bot="").values_list("bot", flat=True) if event.race else []
    bots = sorted({*earlier, *fillers_for(len(people))})
    deck = disguised_deck(seed)
    event.race = create_race(
        [*map(Starter, people), *(Starter(None, kind) for kind in bots)],
        {"deck": deck, "rules": event.rules, "level": event.level},
        timezone.now() + COUNTDOWN + _COUNTDOWN_A_PLAYER * len(people),
        event.round_seconds,
        number=event.dealt + 1,
        is_rated=event.league_id is None,
    )
    EventDeal.objects.create(event=event, race=event.race, deck=deck)
    event.dealt, event.due_at = event.dealt + 1, None
    _schedule_successor(event)
    event.save()
