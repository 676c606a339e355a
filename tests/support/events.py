"""Events in the test's own process."""

from datetime import timedelta

from django.utils import timezone

from game.bot import Level, known_seeds
from game.deals.models import Spare
from game.engine import STANDARD
from game.events import entrants, tasks
from game.events.models import Event
from tests.support.decks import best_line
from tests.support.showdowns import play_out


def new_event(title="Friday", **fields):
    """It starts in an hour."""
    return Event.objects.create(
        title=title, starts_at=timezone.now() + timedelta(hours=1), **fields
    )


def advance(event):
    Spare.objects.get_or_create(
        level="easy", rules="standard", seed=known_seeds(Level.EASY, STANDARD)[0]
    )
    tasks.advance()
    event.refresh_from_db()
    return event.phase


def draw(event, clock, players):
    """Move on to the event's next deal, with these players in it. Returns their games."""
    clock.move_to(event.next_deal_at, tick=False)
    for player in players:
        entrants.join(event, player)
    assert advance(event) == "playing"
    return [entrants.racer_of(event, player.pk).game for player in players]


def play_deal(event, clock, players):
    """They all win it, in this order, and ahead of any bots."""
    games = draw(event, clock, players)
    line = best_line(games[0].deck)
    play_out(event.race, clock, {game: (line, 1 + at / 10) for at, game in enumerate(games)})
    advance(event)
    return games


def played_event(clock, players, **fields):
    play_deal(event := new_event(deals=1, **fields), clock, players)
    return event
