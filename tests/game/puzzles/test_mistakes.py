import random

import pytest
from channels.db import database_sync_to_async as in_thread

from game.analysis import AS_GOOD, judge_play
from game.bot import Careless
from game.coach.models import Advice
from game.coach.reviews import make_some
from game.engine import DEAL, RULE_SETS, STANDARD, History, Position, parse_deck, shuffle
from game.play.new_games import start_daily, start_practice
from game.puzzles.attempts import NoneLeftError
from game.puzzles.mistakes import collect_mistakes, start_mistake
from game.puzzles.models import Mistake
from game.puzzles.ratings import skill_of
from game.puzzles.verdicts import solution, verdict_without_sight
from tests.support.decks import WINNABLE, line_of
from tests.support.games import new_player, play
from tests.support.solving import act, solve

#: Two deals on a table with a discard and an empty column to be had.
SLIPS = ["d", "d", "finish"]


def reviewed(game, actions=SLIPS):
    play(game, actions)
    make_some()
    return game


def practice(player):
    return start_practice(player, STANDARD, parse_deck(WINNABLE))


def test_a_mistake_comes_back_until_it_is_right_at_the_first_try(client, player):
    assert "#mistakes" in client.get(f"/games/{reviewed(practice(player)).public_id}/review/").text
    assert client.get("/puzzles/").context["to_mend"] == 2
    missed = start_mistake(player)
    assert f"round {missed.mistake.round} cost you" in client.get(missed.get_absolute_url()).text
    assert start_mistake(player) == missed
    assert act(missed, ["d"]) == "missed"
    act(missed, ["u"])
    solve(missed)

    assert solve(start_mistake(player)).mistake != missed.mistake
    assert solve(start_mistake(player)).mistake == missed.mistake
    with pytest.raises(NoneLeftError):
        start_mistake(player)
    assert skill_of(player.pk) is None


def test_a_mistake_holds_nothing_of_a_daily_that_its_player_has_not_seen(player, day):
    reviewed(start_daily(player), ["d", "finish"])
    stock = start_mistake(player).game.opening().position.stock
    deck = parse_deck(WINNABLE)
    assert stock == (*deck[4:8], *sorted(deck[8:]))


async def test_its_stock_stays_face_down(transactional_db, noon, connect):
    attempt = await in_thread(lambda: start_mistake(reviewed(practice(new_player())).player))()
    socket = await connect(attempt.game)
    assert socket.state["puzzle"]["stock"] is None
    for action in solution(attempt.game.opening(), with_sight=False):
        state = await socket.act(str(action))
    assert (state["status"], state["legal"], state["last"]) == ("won", [], "d")


def test_only_your_own_finished_play_gives_mistakes_and_each_only_once(player):
    reviewed(practice(player), line_of(WINNABLE))
    reviewed(practice(player), SLIPS[:-1])
    watched = reviewed(practice(player))
    when = watched.started_at
    Advice.objects.create(game=watched, player=player, kind="watch", version=0, asked_at=when)
    collect_mistakes(player.pk)
    assert not Mistake.objects.exists()
    for _ in range(2):
        reviewed(practice(player))
        collect_mistakes(player.pk)
    assert Mistake.objects.count() == 2


def test_a_deal_like_an_open_daily_gives_none_yet(player, day):
    reviewed(practice(player))
    collect_mistakes(player.pk)
    assert not Mistake.objects.exists()


def test_such_deals_hold_up_no_older_game(player, day):
    reviewed(start_practice(player, STANDARD, "2"), ["d"] * 4 + ["finish"])
    for _ in range(10):
        reviewed(practice(player))
    collect_mistakes(player.pk)
    assert Mistake.objects.exists()


def test_every_mistake_of_a_game_dealt_straight_through_can_be_stored(player):
    reviewed(start_practice(player, STANDARD, "2"), ["d"] * 12 + ["finish"])
    for _ in range(3):
        assert len(solve(start_mistake(player)).game.deck) <= 155


def test_a_mistake_goes_with_its_game(client, player):
    game = reviewed(practice(player))
    url = start_mistake(player).get_absolute_url()
    game.delete()
    assert "old ones are cleared away" in client.get(url).text


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=str)
def test_the_verdict_agrees_with_accuracy_and_ignores_the_stocks_order(rules):
    chance, verdicts = random.Random(1), set()
    for seed in map(str, range(4)):
        history = History.start(Position.from_deck(shuffle(seed)), rules)
        steps = [history]
        for action in history.until_ending(Careless(seed).play(history.position, rules).moves):
            steps.append(steps[-1].play(action))
        for played in judge_play(steps).rounds:
            stock = chance.sample(played.opening.stock, len(played.opening.stock))
            opening = Position(played.opening.columns, tuple(stock))
            start = History.start(opening, rules)
            line = start.until_ending([*played.actions, *([DEAL] if stock else [])])
            said = {
                verdict_without_sight(opening, start.replay(line[:n]))
                for n in range(1, len(line) + 1)
            }
            assert ("missed" in said) == (played.kept < AS_GOOD), opening
            if line:
                assert (
                    verdict_without_sight(opening, start.replay(solution(start, False))) == "solved"
                )
            verdicts |= said
    assert verdicts == {None, "missed", "solved"}
