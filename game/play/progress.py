"""How far a game has got: the engine's history, plus the version, the clock and closing.

Playing and verifying both step through ``Progress``, so they can't disagree. It reads
the ``Game`` it is given and never touches the database.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import get_language

from game.engine import (
    COLUMNS,
    DEAL,
    UNDO,
    Action,
    History,
    IllegalActionError,
    Phrase,
    Status,
    parse_action,
)
from game.play.lockstep import Mark, Turn
from game.play.models import Ending, Game

MOST_ACTIONS = 5000
LAST_ROUND = 13


class Closing(StrEnum):
    """The last entry of a closed game's log. It doesn't count as one of the actions."""

    FINISH = "finish"
    EXPIRE = "expire"


Entry = Action | Closing | Mark
#: The entries that aren't in the engine's notation.
_WORDS: dict[str, Entry] = {each.value: each for each in (*Closing, *Mark)}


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
    action: Entry | None = None
    at_ms: int = 0
    #: The ending that this very version reached, if any.
    ending: Ending.Kind | None = None
    #: The version of the latest ending, and the best score of any ending.
    ended_version: int | None = None
    best: Score | None = None
    #: Only in lockstep: the player's part in this round, and the game as the last round left it.
    turn: Turn | None = None
    before_deal: "Progress | None" = None

    @classmethod
    def opening(cls, game: Game) -> "Progress":
        history = game.opening()
        start = cls(game, history, turn=Turn(history.position) if game.policy.lockstep else None)
        return start._reaching(_ending_of(history))  # four aces may come first

    @property
    def round(self) -> int:
        return LAST_ROUND - len(self.history.position.stock) // COLUMNS

    @property
    def closed(self) -> bool:
        return isinstance(self.action, Closing)

    @property
    def is_playing(self) -> bool:
        return not self.closed and self.history.status is Status.PLAYING

    @property
    def is_done(self) -> bool:
        """Whether no action can change the score. In lockstep, a win can't be undone."""
        return not (self.is_playing or self.legal_actions())

    def is_overdue(self, now: datetime) -> bool:
        return not self.closed and self.game.closes_at is not None and now >= self.game.closes_at

    def is_early(self, now: datetime) -> bool:
        return self.game.is_in_room and now < self.game.started_at

    def legal_actions(self) -> list[Action]:
        if self.closed or self.version >= MOST_ACTIONS:
            return []
        legal = self.history.legal_actions()
        if self.turn:
            return [] if self.history.status is Status.WON else self.turn.legal_among(legal)
        return legal if self.game.policy.undo else [each for each in legal if each != UNDO]

    def clock_ms(self, now: datetime) -> int:
        """The game's clock, which never runs back even if the system's does."""
        return max(self.at_ms, (now - self.game.started_at) // timedelta(milliseconds=1))

    def play(self, action: Action | Closing, now: datetime, thought_ms: int = 0) -> "Progress":
        """What the player's action leads to, or an ``IllegalActionError`` that says why not.

        In lockstep, ``thought_ms`` is how long they have had this round's cards.
        """
        if self.is_early(now):
            raise NotStartedError(Phrase("The race hasn't started."))
        if self.is_overdue(now):
            if self.game.is_in_room:
                raise GameClosedError(Phrase("This game's race is over."))
            raise GameClosedError(Phrase("This game's day is over."))
        if self.turn is None:
            return self._after(action, self.clock_ms(now))
        if isinstance(action, Closing):
            return self._after(action, self.thinking_ms(thought_ms))
        if self.history.status is Status.WON:
            raise IllegalActionError(Phrase("The game is won."))
        # Taking back "ready" makes all of the round so far count.
        at_ms = max(self.at_ms, self.turn.began_ms + thought_ms)
        return self._after(self.turn.meaning_of(action), at_ms)

    def thinking_ms(self, thought_ms: int) -> int:
        """The clock of a game in lockstep, ``thought_ms`` into the round."""
        assert self.turn is not None
        if self.turn.ready or self.is_done:
            return self.at_ms
        return max(self.at_ms, self.turn.began_ms + thought_ms)

    def end_round(self, lasted_ms: int) -> "Progress":
        """The server's step when a round of lockstep closes: a deal, or after the last, Finish."""
        entry = DEAL if self.history.position.stock else Closing.FINISH
        return self._after(entry, self.thinking_ms(lasted_ms))

    def expire(self) -> "Progress":
        """Close the game as it stands, at the time of its last action."""
        return self._after(Closing.EXPIRE, self.at_ms)

    def replay(self, action: str, at_ms: int) -> "Progress":
        """What a stored log entry leads to."""
        return self._after(_WORDS.get(action) or parse_action(action), at_ms)

    def _after(self, action: Entry, at_ms: int) -> "Progress":
        if self.closed:
            raise GameClosedError(Phrase("This game is closed."))
        history, turn, before_deal = self.history, self.turn, self.before_deal
        if action is Closing.FINISH:
            # A won or stuck game already has its ending, at an earlier and so better time.
            ending = Ending.Kind.FINISHED if history.status is Status.PLAYING else None
        elif action is Closing.EXPIRE:
            ending = None if self.best else Ending.Kind.EXPIRED
        elif turn and action == DEAL:  # the server's, so a full log doesn't stop it
            history = history.play(DEAL)
            ending, turn, before_deal = _ending_of(history), Turn(history.position, at_ms), self
        elif self.version >= MOST_ACTIONS:
            # "5,000" would read as five where the comma is the decimal point.
            most = f"{MOST_ACTIONS:,}" if get_language() == "en" else MOST_ACTIONS
            raise GameFullError(
                Phrase("A game holds at most %(most)s actions. Finish this one.", most=most)
            )
        elif action == UNDO and not self.game.policy.undo:
            raise IllegalActionError(Phrase("There is no undo in this game."))
        elif isinstance(action, Mark):
            if turn is None:
                raise IllegalActionError(Phrase("Only a showdown has rounds to be ready for."))
            ending, turn = None, turn.after(action)
        else:
            turn = turn and turn.after(action)
            history = history.play(action)
            ending = _ending_of(history)
        version, so_far = self.version + 1, (self.ended_version, self.best, turn, before_deal)
        return Progress(self.game, history, version, action, at_ms, None, *so_far)._reaching(ending)

    def _reaching(self, ending: Ending.Kind | None) -> "Progress":
        if ending is None:
            return self
        score = Score(self.history.cards_left, self.at_ms)
        return replace(
            self, ending=ending, ended_version=self.version, best=min(score, self.best or score)
        )


def _ending_of(history: History) -> Ending.Kind | None:
    return None if history.status is Status.PLAYING else Ending.Kind(history.status.value)
