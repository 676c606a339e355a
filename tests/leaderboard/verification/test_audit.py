"""The audit passes an honest server, and catches each way that one could lie."""

import hashlib
from datetime import timedelta

import pytest

from game.deals.models import Day
from game.engine import STANDARD
from game.play.new_games import start_daily
from game.play.tasks import close_overdue, expert_plays
from leaderboard.boards import pages
from leaderboard.tasks import verify
from leaderboard.verification.audit import Audit, StillOpenError
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.games import new_player, pin, play, ranked_game, signed_in


@pytest.fixture
def audit(client, day, noon, eager_tasks, monkeypatch):
    """Audits a closed day that has every kind of ending, as told by a server that may lie."""
    monkeypatch.setattr(pages, "PAGE_SIZE", 2)
    ranked_game(noon, [*losing_line(WINNABLE), *["u"] * 12, *best_line(WINNABLE)], 60.05)
    ranked_game(noon, ["x4", "finish"], 9)
    ranked_game(noon, ["x4", "finish"], 9)
    play(start_daily(new_player()), ["d"])
    expert_plays()
    noted = client.get("/api/v1/days/today").json()["hash"]
    noon.shift(timedelta(days=1))
    close_overdue()
    verify()

    def audit(route="no route", lie=None):
        def get(path):
            reply = client.get(f"/api/v1/{path}").json()
            if path.endswith(route):
                lie(reply)
            return reply

        checks = Audit(get, str(day.date))
        assert len(checks.games) == 5
        faults = [fault for game in checks.games for fault in checks.faults_of_game(game)]
        return " ".join([*checks.faults_of_decks(noted), *faults])

    return audit


def first(**changes):
    return lambda board: board["entries"][0].update(changes)


def test_an_honest_day_passes_and_each_lie_is_named(audit, day):
    assert audit() == ""
    for route, lie, fault in [
        ("-14", lambda day: day.update(salt="0"), "but the server shows"),
        ("everyone&page=1", first(time_ms=100), "never reached the ending"),
        ("everyone&page=1", first(peeked=False), "never reached the ending"),
        ("everyone&page=1", first(accuracy=100), "but its row shows 100"),
        ("everyone&page=2", first(cards_left=4, time_ms=0), "not in order"),
        ("everyone&page=2", first(rank=3), "has rank 3, and should have 2"),
        ("everyone&page=2", first(rank=None), "has rank None"),
        ("no-peeking&page=2", first(peeked=True), "on the no-peeking board"),
        ("replay", lambda replay: replay.update(rules="aces-only"), "the day's deck and rules"),
        ("replay", lambda replay: replay["moves"].__setitem__(0, "x2"), "doesn't replay"),
    ]:
        assert fault in audit(route, lie)
    assert audit("everyone&page=1", lambda board: board["entries"][0].pop("accuracy")) == ""
    Day.objects.update(salt="swapped")
    assert "but you noted" in audit()


def test_the_hash_shows_all_day_and_the_deck_and_salt_only_after(client, day, noon):
    expected = hashlib.sha256(f"{day.salt}:{WINNABLE}".encode()).hexdigest()
    assert [expected in client.get(page).text for page in ("/", "/leaderboard/")] == [False, True]
    assert expected in signed_in(start_daily(new_player()).player).get("/").text
    with pytest.raises(StillOpenError, match=expected):
        Audit(lambda path: client.get(f"/api/v1/{path}").json(), "today")
    noon.shift(timedelta(days=1))
    page = client.get(f"/leaderboard/{day.date}/").text
    assert all(text in page for text in (expected, day.salt, WINNABLE))


def test_a_replaced_deal_gets_a_new_salt(day):
    assert pin(day.date, "another", STANDARD).salt != day.salt
