"""A position together with the way back from it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from game.engine._actions import UNDO, Action, Deal, Discard, Undo
from game.engine._cards import Card
from game.engine._errors import IllegalActionError
from game.engine._phrases import Phrase
from game.engine._position import Position
from game.engine._rules import Rules, Status


@dataclass(frozen=True, slots=True, eq=False)
class History:
    """A game in progress: ``Rules`` plus undo, auto-finish and endings.

    ``play`` returns a new history that shares the earlier positions, so an action
    costs the same however long the game has been.
    """

    rules: Rules
    position: Position
    status: Status
    #: The discards that auto-finish played on reaching this position, each with its card.
    auto_finished: tuple[tuple[Discard, Card], ...] = ()
    #: The top of the discard pile.
    last_discard: Card | None = None
    undos: int = 0
    #: Whether a deal has ever been undone, which shows cards of the stock.
    peeked: bool = False
    _action: Action | None = field(default=None, repr=False)
    _previous: "History | None" = field(default=None, repr=False)

    @classmethod
    def start(cls, position: Position, rules: Rules) -> "History":
        return cls(rules, position, rules.status(position))

    @property
    def cards_left(self) -> int:
        return self.rules.cards_left(self.position)

    def legal_actions(self) -> list[Action]:
        """Everything ``play`` accepts. After an ending, that is only undo."""
        playing = self.status is Status.PLAYING
        actions = self.rules.legal_actions(self.position) if playing else []
        return actions if self._previous is None else [*actions, UNDO]

    def play(self, action: Action) -> "History":
        """The history after ``action``, or an ``IllegalActionError`` that says why not."""
        if isinstance(action, Undo):
            return self._undo()
        if self.status is Status.WON:
            raise IllegalActionError(Phrase("The game is won."))
        if self.status is Status.STUCK:
            raise IllegalActionError(Phrase("No discard can be reached. Undo to try another way."))

        position = self.rules.apply(self.position, action)
        last_discard = self.last_discard
        if isinstance(action, Discard):
            last_discard = self.position.columns[action.column][-1]
        auto_finished = []
        for discard in self.rules.auto_finish(position):
            last_discard = position.columns[discard.column][-1]
            auto_finished.append((discard, last_discard))
            position = self.rules.apply(position, discard)
        return History(
            self.rules,
            position,
            self.rules.status(position),
            tuple(auto_finished),
            last_discard,
            self.undos,
            self.peeked,
            action,
            self,
        )

    def replay(self, actions: Iterable[Action]) -> "History":
        history = self
        for action in actions:
            history = history.play(action)
        return history

    def until_ending(self, actions: Iterable[Action]) -> list[Action]:
        """The ``actions`` up to the game's first ending, which are those that a player would send.

        That drops the last discards of a solver's or bot's line, which auto-finish plays.
        """
        history, sent = self, []
        for action in actions:
            if history.status is not Status.PLAYING:
                break
            history = history.play(action)
            sent.append(action)
        return sent

    def line(self) -> list[Action]:
        """The actions that stand, with auto-finish's discards and without anything undone."""
        backwards: list[Action] = []
        step: History | None = self
        while step is not None and step._action is not None:
            backwards += [discard for discard, _ in reversed(step.auto_finished)]
            backwards.append(step._action)
            step = step._previous
        return backwards[::-1]

    def _undo(self) -> "History":
        if self._previous is None:
            raise IllegalActionError(Phrase("There is nothing to undo."))
        peeked = self.peeked or isinstance(self._action, Deal)
        return replace(self._previous, undos=self.undos + 1, peeked=peeked)
