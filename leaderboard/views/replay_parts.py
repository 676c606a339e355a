"""A replay, a part at a time. Any ordinary game fits in one part."""

from typing import Any, NamedTuple

from game.coach.frames import frames_of
from game.engine import Action
from game.play.logs import DamagedLogError, log_of, steps_after, without_marks
from game.play.models import Game
from game.play.progress import Closing, Progress

ACTIONS_A_PART = 300


class Part(NamedTuple):
    number: int
    #: The versions at which each of the game's parts begins and ends.
    spans: list[tuple[int, int]]
    #: What the page's script steps through.
    moves: dict[str, Any]
    #: Why the log doesn't replay to the end of this part. Empty if it does.
    damage: str


def part_of(game: Game, number: int) -> Part:
    """The part of that number, counting from 1, or else the nearest."""
    log = without_marks(log_of(game))
    total = sum(action not in (Closing.FINISH, Closing.EXPIRE) for _, action, _ in log)
    starts = range(0, max(total, 1), ACTIONS_A_PART)
    spans = [(start, min(start + ACTIONS_A_PART, total)) for start in starts]
    number = min(max(number, 1), len(spans))
    first, last = spans[number - 1]

    steps, damage = [Progress.opening(game)], ""
    try:
        # One entry more, since a frame names the action that is played from it.
        for step in steps_after(steps[0], log[: last + 1]):
            steps += [] if step.closed else [step]
    except DamagedLogError as error:
        damage, total = str(error), steps[-1].version
    first = min(first, steps[-1].version)
    shown = steps[first : last + 1]
    actions = [s.action for s in steps[first + 1 :] if isinstance(s.action, Action)]
    frames = frames_of(actions, [step.history for step in shown])
    moves = {
        "frames": [frame.model_dump() for frame in frames],
        "times_ms": [step.at_ms for step in shown],
        "first": first,
        "total": total,
    }
    return Part(number, spans, moves, damage)
