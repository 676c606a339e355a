"""What becomes of a player's puzzles when they sign in, download their data, or stay away."""

from datetime import timedelta

import pytest

from acesup_site.operations.cleaning import delete_batch
from acesup_site.player_data.merging import merge
from game.engine import STANDARD
from game.play.models import Game
from game.play.new_games import start_practice
from game.players.models import Player
from game.puzzles.attempts import start_lesson, start_next, start_puzzle
from game.puzzles.models import Attempt, Mistake, Puzzle, Run
from game.puzzles.ratings import move_rating, skill_of
from game.puzzles.runs import best_run, continue_run
from game.puzzles.skills import Skill
from tests.support.games import PASSWORD, new_account, new_player, signed_in
from tests.support.solving import decide, make_puzzle, tried


@pytest.fixture
def guest(day):
    return new_player(is_guest=True)


@pytest.fixture
def account(day):
    return new_account("Ann")


def in_turn(clock, *tries):
    """Each is a player, a puzzle's code and an outcome."""
    attempts = []
    for player, code, outcome in tries:
        clock.shift(1)
        puzzle = Puzzle.objects.filter(code=code).first() or make_puzzle(code)
        attempts.append(tried(player, puzzle, outcome))
    return attempts


def history(player):
    """Their rated attempts, once each is seen to follow from the one before."""
    skill, attempts = Skill(), list(player.attempts.rated())
    for attempt in attempts:
        stored = attempt.skill, attempt.change
        assert (skill := move_rating(attempt, skill), attempt.change) == stored
    return attempts


@pytest.mark.parametrize("way", ["signup", "login"])
def test_a_guest_keeps_their_rating(guest, account, way):
    skill, client = tried(guest, make_puzzle("a"), "solved").skill, signed_in(guest)
    said = {"signup": "You keep your puzzle rating", "login": "only the earlier try counts"}[way]
    assert said in client.get(f"/accounts/{way}/").text
    assert said not in signed_in(new_player(is_guest=True)).get(f"/accounts/{way}/").text
    form = {"username": "Bea", "password1": PASSWORD, "login": "Ann", "password": PASSWORD}
    assert client.post(f"/accounts/{way}/", form).status_code == 302
    player = Player.objects.get(is_guest=False, attempts__isnull=False)
    assert skill_of(player.pk) == skill != Skill()


def test_two_histories_become_one_in_the_order_that_they_were_played(guest, account, noon):
    *attempts, second_try, last = in_turn(
        noon,
        (account, "a", "solved"),
        (account, "b", "solved"),
        (guest, "c", "missed"),
        (account, "d", "solved"),
        (account, "c", "solved"),
        (guest, "e", "solved"),
    )
    merge(guest, account)
    assert history(account) == [*attempts, last]
    second_try.refresh_from_db()
    assert (second_try.is_first, second_try.skill, second_try.change) == (False, None, None)


def test_help_taken_as_a_guest_unrates_the_accounts_later_try(guest, account, noon):
    tries = (guest, "a", "helped"), (account, "a", "solved"), (account, "b", "solved")
    helped, _, other = in_turn(noon, *tries)
    merge(guest, account)
    assert history(account) == [other]
    assert list(account.attempts.filter(is_first=True).order_by("pk")) == [helped, other]


@pytest.mark.parametrize("guest_began", [True, False])
@pytest.mark.parametrize(
    ("earlier", "later", "left"),
    [
        ("missed", "solved", [("missed", True), ("solved", False)]),
        ("missed", "", [("missed", True), ("", False)]),
        ("", "missed", [("missed", True)]),
        ("", "", [("", True)]),
    ],
)
def test_one_first_try_is_left_and_any_open_attempt_is_on_the_puzzles_page(
    guest, account, noon, guest_began, earlier, later, left
):
    one, other = (guest, account) if guest_began else (account, guest)
    in_turn(noon, (one, "a", earlier), (other, "a", later))
    merge(guest, account)
    attempts = list(account.attempts.order_by("pk"))
    assert [(each.outcome, each.is_first) for each in attempts] == left
    assert Game.objects.count() == len(left)
    assert signed_in(account).get("/puzzles/a/").context["attempt"] == attempts[-1]
    decide(start_puzzle(account, Puzzle.objects.get()), "solved")
    assert len(history(account)) == 1


def test_the_try_that_was_decided_first_counts_though_begun_later(guest, account, noon):
    slow, quick = in_turn(noon, (account, "a", ""), (guest, "a", "missed"))
    noon.shift(1)
    decide(slow, "solved")
    merge(guest, account)
    assert history(account) == [quick]


def test_the_longer_of_two_runs_goes_on(guest, account):
    make_puzzle("easy", 920), make_puzzle("hard", 1500)
    stopped = continue_run(account)
    decide(continue_run(guest), "solved")
    going_on = continue_run(guest)
    merge(guest, account)
    assert sorted(account.puzzle_runs.values_list("solved", "ended")) == [(0, True), (1, False)]
    assert continue_run(account) == going_on
    assert not Attempt.objects.filter(pk=stopped.pk, run__isnull=False)


def test_the_download_has_puzzles_apart_from_games_and_hints_at_no_answer(account, noon):
    game = start_practice(account, STANDARD)
    Mistake.objects.create(game=game, round=2, position="the next four cards", cost=40)
    missed, _ = in_turn(noon, (account, "a", "missed"), (account, "b", ""))
    decide(start_lesson(account, "discard"), "solved")
    data = signed_in(account).get("/accounts/data.json").json()
    assert [each["id"] for each in data["games"]] == [str(game.public_id)]

    decided, undecided, lesson = data["puzzle_attempts"]
    assert (decided["puzzle"], decided["position"]) == ("a", missed.puzzle.position)
    assert (decided["outcome"], decided["rating"]) == ("missed", missed.rating)
    assert (decided["themes"], decided["puzzle_rating"]) == (["lone-card"], 1200)
    assert decided["log"] == [{"number": 1, "action": "d", "at_ms": 0}]
    told = {name for name, value in undecided.items() if value}
    assert told == {"puzzle", "position", "rules", "started_at", "is_first"}
    assert (lesson["lesson"], lesson["finished"], lesson["puzzle"]) == ("discard", True, None)
    (mistake,) = data["mistakes"]
    assert (mistake["game"], mistake["round"], mistake["cost"]) == (str(game.public_id), 2, 40)
    assert "position" not in mistake


def test_cleaning_takes_the_moves_and_leaves_what_they_earned(guest, noon):
    easy, hard = make_puzzle("easy", 920), make_puzzle("hard", 1500)
    first = decide(continue_run(guest), "solved")
    tried(guest, easy, "solved")
    waiting = start_next(guest)
    learned = decide(start_lesson(guest, "discard"), "solved")
    start_lesson(guest, "move")
    tried(new_player(is_guest=True), hard, "helped")

    noon.shift(timedelta(days=91))
    while delete_batch():
        pass
    assert (list(Player.objects.all()), Game.objects.count()) == ([guest], 0)
    assert set(Attempt.objects.all()) == {first, waiting, learned}
    assert (skill_of(guest.pk), best_run(guest.pk), Run.objects.count()) == (first.skill, 1, 1)
    data = signed_in(guest).get("/accounts/data.json").json()
    assert [each["log"] for each in data["puzzle_attempts"]] == [None] * 3
    assert not start_puzzle(guest, easy).is_first
    assert decide(start_next(guest), "solved") == waiting == history(guest)[-1]
