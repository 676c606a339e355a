"""Starting attempts. Asking twice, by a double click or from a second tab, gives the same one."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection, transaction
from django.utils.translation import gettext as _

from game.common import rate_limits, sql
from game.common.refusals import RefusedError
from game.engine import STANDARD
from game.play.models import LogEntry
from game.play.new_games import start_puzzle_game
from game.play.progress import MOST_ACTIONS
from game.players.models import Player
from game.puzzles.choosing import nearest, unseen_by
from game.puzzles.lessons import LESSONS
from game.puzzles.models import Attempt, AttemptQuerySet, Puzzle
from game.puzzles.ratings import skill_of
from game.puzzles.skills import Skill
from game.puzzles.stock import ensure_stock

#: The next puzzle is aimed this far to either side of the player's rating, at most.
_SPREAD = 75


class NoneLeftError(Exception):
    """There is nothing more to try. The message is for the player."""


def lock_player(player: int) -> bool:
    """Hold the player's row until the transaction ends. Returns whether they still exist."""
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
    return bool(sql.select(f"SELECT 1 FROM {Player._meta.db_table} WHERE id = %s {lock}", player))


@contextmanager
def starting(player: Player) -> Iterator[None]:
    """A transaction in which nothing else starts or decides an attempt of this player."""
    if most := 2 * settings.PRACTICE_GAMES_AN_HOUR:
        refusal = _("You have opened too many puzzles this hour. Try again later.")
        rate_limits.count(f"{most}/hour", "puzzles", player.pk, refusal)
    with transaction.atomic():
        if not lock_player(player.pk):
            raise RefusedError(_("You have just signed in or out elsewhere. Try again."))
        yield


def resume(attempts: AttemptQuerySet) -> Attempt | None:
    """The latest of these that is undecided."""
    attempt = attempts.undecided().order_by("pk").last()
    if attempt and LogEntry.objects.filter(game=attempt.game_id, number=MOST_ACTIONS).exists():
        attempt.game = None  # it can take no more actions
    return ensure_game(attempt) if attempt else None


def begin(player: Player, puzzle: Puzzle | None = None, **fields: object) -> Attempt:
    attempt = Attempt(player=player, puzzle=puzzle, **fields)
    if puzzle is not None:
        attempt.is_first = not player.attempts.filter(puzzle=puzzle).exists()
        attempt.puzzle_rating, attempt.puzzle_deviation = puzzle.skill
        if puzzle.fresh:
            Puzzle.objects.filter(pk=puzzle.pk).update(fresh=False)
    return ensure_game(attempt)


def ensure_game(attempt: Attempt) -> Attempt:
    """An old attempt's game may have been cleared away."""
    if attempt.game_id is None:
        attempt.game = start_puzzle_game(attempt.player, *_position_and_rules(attempt))
        attempt.save()
    return attempt


def _position_and_rules(attempt: Attempt) -> tuple[str, str]:
    if attempt.puzzle is not None:
        return attempt.puzzle.position, attempt.puzzle.rules
    if attempt.mistake is not None:
        return attempt.mistake.position, attempt.mistake.game.rules
    return LESSONS[attempt.lesson].example, STANDARD.name


def start_puzzle(player: Player, puzzle: Puzzle) -> Attempt:
    with starting(player):
        return resume(player.attempts.filter(puzzle=puzzle)) or begin(player, puzzle)


def start_lesson(player: Player, lesson: str) -> Attempt:
    with starting(player):
        return resume(player.attempts.filter(lesson=lesson)) or begin(player, lesson=lesson)


def start_next(player: Player, theme: str = "") -> Attempt:
    """A puzzle near the player's rating that they haven't seen. They can't skip a hard one."""
    ensure_stock()
    with starting(player):
        if attempt := resume(player.attempts.filter(is_next=True, theme=theme)):
            return attempt
        aim = (skill_of(player.pk) or Skill()).rating + random.uniform(-_SPREAD, _SPREAD)
        puzzle = nearest(unseen_by(player).filter(themes__contains=theme), aim)
        if puzzle is None:
            raise seen_them_all()
        return begin(player, puzzle, is_next=True, theme=theme)


def seen_them_all() -> NoneLeftError:
    return NoneLeftError(_("You have seen every such puzzle so far. Come back later for new ones."))
