from datetime import timedelta

import pytest

from game.events import entrants
from game.events.models import EventDeal
from game.play.models import LogEntry
from game.races.models import Racer
from leaderboard.verification.audit import StillOpenError
from leaderboard.verification.event_audit import EventAudit
from tests.support.decks import WINNABLE, best_line
from tests.support.events import advance, draw, new_event, played_event
from tests.support.games import new_player
from tests.support.showdowns import act, play_out

TAMPERINGS = {
    "didn't play the deck": lambda: EventDeal.objects.update(deck=WINNABLE),
    "which you noted": lambda: EventDeal.objects.update(salt="another"),
    "never left 4 cards at 0 ms": lambda: Racer.objects.filter(rank=1).update(time_ms=0),
    "should have rank 1 and 3 points": lambda: Racer.objects.filter(rank=1).update(points=9),
    "runs backwards": lambda: LogEntry.objects.filter(action="d", number__gt=9).update(at_ms=0),
}


def faults(client, event, noted):
    audit = EventAudit(lambda route: client.get(f"/api/v1/{route}").json(), str(event.public_id))
    return " ".join(
        [*audit.faults_of_decks(noted), *(f for g in audit.games for f in audit.faults_of_game(g))]
    )


@pytest.mark.parametrize("words", TAMPERINGS)
def test_an_honest_event_passes_and_a_changed_one_fails(db, noon, client, words):
    event = played_event(noon, [new_player(), new_player()])
    noted = event.drawn.get().hash[:12]
    assert faults(client, event, noted) == ""
    TAMPERINGS[words]()
    assert words in faults(client, event, noted)


def test_an_event_that_hasnt_finished_cant_be_checked(db, noon, client):
    with pytest.raises(StillOpenError, match="upcoming"):
        faults(client, new_event(), None)


def test_a_player_who_is_ready_and_then_leaves_passes(db, noon, client):
    leaver, stayer = new_player(), new_player()
    left, stayed = draw(event := new_event(deals=1), noon, [leaver, stayer])
    noon.move_to(event.race.opens_at + timedelta(seconds=3), tick=False)
    act(left, ["d"])
    entrants.leave(event, leaver)
    play_out(event.race, noon, {stayed: (best_line(stayed.deck), 4)})
    advance(event)
    assert entrants.racer_of(event, leaver.pk).time_ms == 3000
    assert faults(client, event, None) == ""
