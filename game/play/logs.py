"""Reading games back from their logs."""

import json
from collections import deque
from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from game.common.refusals import RefusedError
from game.common.sql import json_rows, select
from game.engine import IllegalActionError, NotationError
from game.play.lockstep import Mark
from game.play.models import Game, LogEntry
from game.play.progress import Progress

#: The number, action and time of each entry, in order.
Log = list[tuple[int, str, int]]


def log_of(game: Game, after: int = 0) -> Log:
    """The entries past version ``after``."""
    # In SQL, because each socket that opens runs this.
    entries = f"{LogEntry._meta.db_table} WHERE game_id = %s AND number > %s"
    return select(f"SELECT number, action, at_ms FROM {entries} ORDER BY number", game.pk, after)


def logs_of(games: Collection[Game]) -> dict[int, Log]:
    """Each game's log, by the game's key, from one query."""
    logs: dict[int, Log] = {game.pk: [] for game in games}
    entries = LogEntry.objects.filter(game__in=list(logs)).order_by("game_id", "number")
    for game, number, action, at_ms in entries.values_list("game_id", "number", "action", "at_ms"):
        logs[game].append((number, action, at_ms))
    return logs


def tails_of(games: Collection[Progress]) -> dict[int, Log]:
    """What has been stored since each of these, by the game's key, from one query."""
    tails: dict[int, Log] = {each.game.pk: [] for each in games}
    known = json.dumps([(each.game.pk, each.version) for each in games])
    statement = (
        "SELECT game_id, number, action, at_ms"
        f" FROM ({json_rows(game='bigint', version='integer')}) known"
        f" CROSS JOIN {LogEntry._meta.db_table}"  # SQLite keeps this order, and so uses the key
        " WHERE game_id = known.game AND number > known.version ORDER BY game_id, number"
    )
    for game, number, action, at_ms in select(statement, known):
        tails[game].append((number, action, at_ms))
    return tails


def without_marks(log: Log) -> Log:
    """The log as a replay shows it, renumbered. It leads to the same cards at the same times."""
    if not any(action == Mark.READY for _, action, _ in log):
        return log
    kept = (entry for entry in log if entry[1] not in tuple(Mark))
    return [(number, action, at_ms) for number, (_, action, at_ms) in enumerate(kept, 1)]


class DamagedLogError(RefusedError):
    def __init__(self, number: int) -> None:
        reason = _("This game's log doesn't replay at action %(number)s.")
        super().__init__(reason % {"number": number})


def steps_after(progress: Progress, log: Log | None = None) -> Iterator[Progress]:
    """Yield the game after each entry of ``log``, or else of those stored since ``progress``."""
    for number, action, at_ms in log_of(progress.game, progress.version) if log is None else log:
        if number != progress.version + 1:
            raise DamagedLogError(progress.version + 1)
        try:
            progress = progress.replay(action, at_ms)
        except (NotationError, IllegalActionError):
            raise DamagedLogError(number) from None
        yield progress


def catch_up(progress: Progress, tail: Log | None = None) -> Progress:
    """``progress`` with whatever has been stored since: the same object, if nothing has."""
    latest = deque(steps_after(progress, tail), maxlen=1)
    return latest[0] if latest else progress


def load(game: Game) -> Progress:
    return catch_up(Progress.opening(game))


def best_ending(game: Game) -> Progress:
    """The game as it was at the ending that counts, or at its opening if it has none."""
    best = Progress.opening(game)
    for step in steps_after(best):
        if step.best != best.best:
            best = step
    return best
