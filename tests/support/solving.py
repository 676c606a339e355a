"""Small puzzles, and playing them in the test's own process as their socket would."""

from itertools import count

from django.utils import timezone

from game.analysis import LineFinder
from game.engine import STANDARD, parse_action, parse_position
from game.play.logs import load
from game.play.write_path import store
from game.puzzles.attempts import start_puzzle
from game.puzzles.models import Puzzle
from game.puzzles.outcomes import note_help, store_with_verdict
from game.puzzles.stock import new_puzzle
from game.puzzles.tables import verdict_on
from game.puzzles.verdicts import solution

#: Moving the ace of hearts wins, and moving the 6 of diamonds loses.
EASY = "AC 6D / AS 3C / AD AH / KH 7H / -"
WIN, MISS = ["x4", "x4", "m34"], ["x4", "x4", "m14"]
#: The expert loses it.
SIGHTED = "KH AS / 8H / KS 4H / JH 9D AC AD 9C / AH QH KC TH"

_numbers = count()


def add_puzzle(rating=1000, position=EASY, themes="free-an-ace", **fields):
    return Puzzle.objects.create(
        code=f"p{next(_numbers)}",
        position=position,
        rules="standard",
        themes=themes,
        first_rating=rating,
        rating=rating,
        **fields,
    )


def act(attempt, actions):
    """Returns the verdict on the last action."""
    progress, verdict = load(attempt.game), None
    for action in actions:
        progress = progress.play(parse_action(str(action)), timezone.now())
        verdict = verdict_on(progress, attempt)
        assert store_with_verdict(progress, verdict) if verdict else store([progress])[0]
    attempt.refresh_from_db()
    return verdict


def solve(attempt):
    history = load(attempt.game).history
    assert act(attempt, solution(history, attempt.mistake_id is None)) == "solved"
    return attempt


def make_puzzle(code, rating=1200):
    """They share a position, which dealing at once loses."""
    position = "- / AD / 8S / AH / AS 3C 7H AC"
    moves = LineFinder(STANDARD).simplest(parse_position(position))
    puzzle = new_puzzle(position, STANDARD.name, map(str, moves), ["lone-card"], rating)
    puzzle.code = code
    puzzle.save()
    return puzzle


def decide(attempt, outcome):
    """An empty ``outcome`` leaves it undecided."""
    if outcome == "helped":
        note_help(attempt.game, is_solution=False)
    if outcome == "solved":
        solve(attempt)
    else:
        act(attempt, ["d"] if outcome == "missed" else [])
    assert attempt.outcome == outcome
    return attempt


def tried(player, puzzle, outcome):
    return decide(start_puzzle(player, puzzle), outcome)
