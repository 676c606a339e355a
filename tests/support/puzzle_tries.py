"""Puzzles played in the test's own process, without a socket."""

from django.utils import timezone

from game.analysis import LineFinder
from game.engine import STANDARD, parse_action, parse_position
from game.play.logs import load
from game.play.write_path import store
from game.puzzles.attempts import start_puzzle
from game.puzzles.outcomes import note_help, store_with_verdict
from game.puzzles.stock import new_puzzle
from game.puzzles.tables import verdict_on
from game.puzzles.verdicts import solution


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
    progress = load(attempt.game)
    if outcome == "helped":
        note_help(attempt.game, is_solution=False)
    lines = {"solved": solution(progress.history, True), "missed": [parse_action("d")]}
    for action in lines.get(outcome, []):
        progress = progress.play(action, timezone.now())
        verdict = verdict_on(progress, attempt)
        assert store_with_verdict(progress, verdict) if verdict else store([progress])[0]
    attempt.refresh_from_db()
    assert attempt.outcome == outcome
    return attempt


def tried(player, puzzle, outcome):
    return decide(start_puzzle(player, puzzle), outcome)
