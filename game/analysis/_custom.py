"""Someone's own bot, named as ``module:Class``. This imports code, so only commands use it."""

import pkgutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.bot import Playthrough, View
from game.engine import (
    DEAL,
    Action,
    History,
    IllegalActionError,
    NotationError,
    Position,
    Rules,
    Status,
    parse_action,
)

_MOST_ACTIONS = 5000


class BotError(Exception):
    """A custom bot can't be loaded, or went wrong. The message names the cause."""


def is_custom(name: str) -> bool:
    return ":" in name


class CustomBot:
    """A class with a ``plan(view)`` method, made with no arguments. It never sees the stock."""

    sees_stock = False

    def __init__(self, name: str) -> None:
        self.name = name
        if (here := str(Path.cwd())) not in sys.path:  # an installed command doesn't look there
            sys.path.append(here)
        with self._blamed("couldn't be loaded:"):
            self._planner = pkgutil.resolve_name(name)()
        if not callable(getattr(self._planner, "plan", None)):
            raise BotError(f"{name} has no plan(view) method.")

    def plan(self, view: View) -> list[Action]:
        """The bot's plan, checked against the rules. It may give actions or their notation."""
        with self._blamed("raised"):
            planned = self._planner.plan(view)
            words = [str(each) for each in planned] if isinstance(planned, list | tuple) else []
        table = " / ".join(" ".join(map(str, column)) or "-" for column in view.columns)
        if not words:
            raise BotError(f"{self.name} gave {planned!r} on {table}, not a list of actions.")
        position = Position(view.columns, tuple(sorted(view.unseen)))
        actions: list[Action] = []
        for word in words:
            try:
                if DEAL in actions[-1:]:
                    raise IllegalActionError("Only a plan's last action may be a deal.")
                actions.append(parse_action(word))
                position = view.rules.apply(position, actions[-1])
            except (IllegalActionError, NotationError) as error:
                plan = f"{word} in its plan {' '.join(words)} on {table}"
                raise BotError(f"{self.name} made an illegal move, {plan}. {error}") from None
        return actions

    def play(self, position: Position, rules: Rules) -> Playthrough:
        history, played = History.start(position, rules), 0
        while history.status is Status.PLAYING:
            plan = self.plan(View.of(history.position, rules))
            history, played = history.replay(history.until_ending(plan)), played + len(plan)
            if played > _MOST_ACTIONS:
                raise BotError(f"{self.name} played {_MOST_ACTIONS:,} actions without an ending.")
        return Playthrough(history.cards_left, tuple(history.line()))

    @contextmanager
    def _blamed(self, what: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            is_theirs = place.filename not in (__file__, pkgutil.__file__)
            where = f" ({place.filename}, line {place.lineno})"
            where *= is_theirs and Path(place.filename).exists()
            raise BotError(f"{self.name} {what} {type(error).__name__}: {error}{where}") from None
