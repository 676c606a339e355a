"""What everyone may see of a round once it has closed: the choices, the places and the leader."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection
from itertools import takewhile
from typing import Any, NamedTuple

from game.coach.wording import describe_round
from game.common import sql
from game.engine import DEAL
from game.play.progress import Progress, in_tenths
from game.races.models import Racer
from game.races.racer_rows import Shown

_CHOICES_SHOWN = 3


class _Standing(NamedTuple):
    #: The game as the round left it, without the cards that have been dealt since.
    end: Progress
    shown: Shown
    thought_ms: int

    @property
    def score(self) -> tuple[int, int]:
        return self.shown.cards_left, self.thought_ms


def choice_of(end: Progress) -> str:
    """What the player has done in the round that their game has reached, in words."""
    assert end.turn is not None
    backwards = takewhile(lambda action: action != DEAL, reversed(end.history.line()))
    return describe_round(list(backwards)[::-1], end.turn.opening, end.history.rules)


def as_of(game: Progress, number: int) -> Progress:
    """The game without its latest deal, if that began a round after ``number``."""
    return game.before_deal if game.round > number and game.before_deal else game


class Recap:
    def __init__(self, number: int, games: Collection[Progress]) -> None:
        """``games`` are all of a showdown's, with round ``number`` ended in each."""
        self._standings = sorted((_standing(g, number) for g in games), key=lambda s: s.score)
        ends = [each.end for each in self._standings]
        chosen = Counter(choice_of(end) for end in ends if end.round == number)
        #: For ``Race.recap``.
        self.fields: dict[str, Any] = {
            "round": number,
            "players": chosen.total(),
            "choices": [
                {"text": text, "players": count}
                for text, count in chosen.most_common(_CHOICES_SHOWN)
            ],
            "leaders_table": [list(map(str, cards)) for cards in ends[0].history.position.columns]
            if ends
            else [],
        }

    def store_places(self) -> None:
        scores = [each.score for each in self._standings]
        rows = [
            (each.end.game.pk, *each.shown, each.thought_ms, 1 + bisect_left(scores, each.score))
            for each in self._standings
        ]
        sql.update(Racer, "game", [*Shown._fields, "thought_ms", "place"], rows)


def _standing(game: Progress, number: int) -> _Standing:
    shown = Shown.of(end := as_of(game, number))
    return _Standing(end, shown, in_tenths(game.at_ms) if shown.time_ms is None else shown.time_ms)
