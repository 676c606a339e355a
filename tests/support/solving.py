"""Small puzzles, and playing them in the test's own process as their socket would."""

from itertools import count

from django.utils import timezone

from game.engine import parse_action
from game.play.logs import load
from game.play.write_path import store
from game.puzzles.models import Puzzle
from game.puzzles.outcomes import store_with_verdict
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
    progress = load(attempt.game)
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
