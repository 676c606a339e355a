"""A long replay, in parts."""

from datetime import timedelta

import pytest

from game.play.progress import Progress
from tests.support.costs import watch_calls
from tests.support.games import ranked_game


@pytest.fixture
def replay(client, day, noon):
    def replay(actions):
        game = ranked_game(noon, actions, 1)
        noon.shift(timedelta(days=1))
        return game, lambda **query: client.get(f"/replays/{game.public_id}/", query)

    return replay


LONG = ["d", "d", *["d", "u"] * 349]


def test_each_action_of_a_long_game_is_in_one_part(replay):
    _, get = replay([*LONG, "finish"])
    assert all(f'href="?page={number}"' in get().text for number in (1, 2, 3))
    parts = [get(page=number).context["moves"] for number in (1, 2, 3)]
    assert [(each["first"], len(each["frames"]), each["total"]) for each in parts] == [
        (0, 301, 700),
        (300, 301, 700),
        (600, 101, 700),
    ]
    assert [frame["move"] for each in parts for frame in each["frames"][:-1]] == LONG
    assert parts[0]["frames"][-1] == parts[1]["frames"][0]
    assert (parts[1]["frames"][0]["round"], parts[2]["frames"][-1]["move"]) == (3, None)
    assert (get(page=99).context["moves"], get(page=-1).context["moves"]) == (parts[2], parts[0])
    assert get(page="x").status_code == 404


def test_the_first_part_replays_no_further_than_it_shows(replay, monkeypatch):
    _, get = replay(LONG)
    steps = watch_calls(monkeypatch, Progress, "replay")
    get()
    assert len(steps) == 301


@pytest.mark.parametrize("actions", [[], LONG[:300]], ids=["no action", "one full part"])
def test_a_shorter_game_has_no_parts(replay, actions):
    page = replay([*actions, "finish"])[1]()
    assert (len(page.context["moves"]["frames"]), "?page=" in page.text) == (
        len(actions) + 1,
        False,
    )


def test_parts_after_a_fault_in_the_log_show_where_it_stops(replay):
    game, get = replay(LONG)
    game.log.filter(number=350).update(action="?")
    for number, frames in [(2, 50), (3, 1)]:
        page = get(page=number)
        assert (len(page.context["moves"]["frames"]), "at action 350" in page.text) == (
            frames,
            True,
        )
