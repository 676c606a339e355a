"""How far a game has got: the engine's history, plus the version, the clock and closing.

Playing and verifying both step through ``Progress``, so they can't disagree. It reads
the ``Game`` it is given and never touches the database.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from game.engine import UNDO, Action, History, IllegalActionError, Status, parse_action
from game.play.models import Ending, Game

MOST_ACTIONS = 5000


class Closing(StrEnum):
    """The last entry of a closed game's log. It doesn't count as one of the actions."""

    FINISH = "finish"
    EXPIRE = "expire"


class GameClosedError(IllegalActionError):
    pass


class NotStartedError(IllegalActionError):
    pass


class GameFullError(IllegalActionError):
    pass


def in_tenths(time_ms: int) -> int:
    """A time as it is shown and ranked."""
    return time_ms - time_ms % 100


class Score(NamedTuple):
    """Lower is better."""

    cards_left: int
    at_ms: int


@dataclass(frozen=True, slots=True)
class Progress:
    game: Game
    history: History
    version: int = 0
    #: The log's latest entry, and its time on the game's clock.
    action: Action | Closing | None = None
    at_ms: int = 0
    #: The ending that this very version reached, if any.
    ending: Ending.Kind | None = None
    #: The version of the latest ending, and the best score of any ending.
    ended_version: int | None = None
    best: Score | None = None

    @classmethod
    def opening(cls, game: Game) -> "Progress":
        history = game.opening()
        return cls(game, history)._reaching(_ending_of(history))  # four aces may come first

    @property
    def closed(self) -> bool:
        return isinstance(self.action, Closing)

    @property
    def is_playing(self) -> bool:
        return not self.closed and self.history.status is Status.PLAYING

    def is_overdue(self, now: datetime) -> bool:
        return not self.closed and self.game.closes_at is not None and now >= self.game.closes_at

    def is_early(self, now: datetime) -> bool:
        return self.game.is_in_room and now < self.game.started_at

    def legal_actions(self) -> list[Action]:
        if self.closed or self.version >= MOST_ACTIONS:
            return []
        legal = self.history.legal_actions()
        return legal if self.game.policy.undo else [each for each in legal if each != UNDO]

    def clock_ms(self, now: datetime) -> int:
        """The game's clock, which never runs back even if the system's does."""
        return max(self.at_ms, (now - self.game.started_at) // timedelta(milliseconds=1))

    def play(self, action: Action | Closing, now: datetime) -> "Progress":
        """What the player's action leads to, or an ``IllegalActionError`` that says why not."""
        if self.is_early(now):
            raise NotStartedError("The race hasn't started.")
        if self.is_overdue(now):
            what = "race" if self.game.is_in_room else "day"
            raise GameClosedError(f"This game's {what} is over.")
        return self._after(action, self.clock_ms(now))

    def expire(self) -> "Progress":
        """Close the game as it stands, at the time of its last action."""
        return self._after(Closing.EXPIRE, self.at_ms)

    def replay(self, action: str, at_ms: int) -> "Progress":
        """What a stored log entry leads to."""
        is_closing = action in (Closing.FINISH, Closing.EXPIRE)
        return self._after(Closing(action) if is_closing else parse_action(action), at_ms)

    def _after(self, action: Action | Closing, at_ms: int) -> "Progress":
        if self.closed:
            raise GameClosedError("This game is closed.")
        history = self.history
        if action is Closing.FINISH:
            # A won or stuck game already has its ending, at an earlier and so better time.
            ending = Ending.Kind.FINISHED if history.status is Status.PLAYING else None
        elif action is Closing.EXPIRE:
            ending = None if self.best else Ending.Kind.EXPIRED
        elif self.version >= MOST_ACTIONS:
            raise GameFullError(f"A game holds at most {MOST_ACTIONS:,} actions. Finish this one.")
        elif action == UNDO and not self.game.policy.undo:
            raise IllegalActionError("There is no undo in this game.")
        else:
            history = history.play(action)
            ending = _ending_of(history)
        return Progress(
            self.game, history, self.version + 1, action, at_ms, None, self.ended_version, self.best
        )._reaching(ending)

    def _reaching(self, ending: Ending.Kind | None) -> "Progress":
        if ending is None:
            return self
        score = Score(self.history.cards_left, self.at_ms)
        return replace(
            self, ending=ending, ended_version=self.version, best=min(score, self.best or score)
        )


def _ending_of(history: History) -> Ending.Kind | None:
    return None if history.status is Status.PLAYING else Ending.Kind(history.status.value)
