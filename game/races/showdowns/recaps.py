"""What everyone may see of a round once it has closed: the choices, the places and the leader."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

from game.common import sql
from game.play.progress import Progress, in_tenths
from game.races.models import Racer
from game.races.racer_rows import Shown

_CHOICES_SHOWN = 3
_AS_PRINTED = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"})


class _Standing(NamedTuple):
    #: The game as the round left it, without the cards that have been dealt since.
    end: Progress
    shown: Shown
    thought_ms: int

    @property
    def score(self) -> tuple[int, int]:
        return self.shown.cards_left, self.thought_ms


class Choice(NamedTuple):
    """What a round came to. Tables differ, so it names cards and not columns."""

    moved: tuple[str, ...]
    discards: int

    @property
    def text(self) -> str:
        """Always English, since it is stored and shared. wording.js words it for a page."""
        names, gone = " ".join(self.moved).translate(_AS_PRINTED), self.discards
        discards = {0: "no discard", 1: "1 discard"}.get(gone, f"{gone} discards")
        return f"Moved {names}, {discards}" if names else discards.capitalize()


def choice_of(end: Progress) -> Choice:
    assert end.turn is not None
    before, after = end.turn.opening, end.history.position
    columns = zip(before.columns, after.columns, strict=True)
    moved = sorted((card for was, now in columns for card in now if card not in was), reverse=True)
    return Choice(tuple(map(str, moved)), before.on_table - after.on_table)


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
                {"text": choice.text, "players": count, **choice._asdict()}
                for choice, count in chosen.most_common(_CHOICES_SHOWN)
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
