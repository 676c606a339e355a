"""A day's ranks. Every page and route takes them from here, so they all agree."""

from datetime import date
from enum import StrEnum

from django.db.models import Q
from ninja import Schema

from game.deals.models import Day
from game.play.models import Game
from leaderboard.models import Result


class View(StrEnum):
    EVERYONE = "everyone"
    NO_PEEKING = "no-peeking"


class Entry(Schema):
    rank: int
    name: str
    cards_left: int
    time_ms: int
    peeked: bool
    undos: int
    bot: bool


class Board:
    """Each player's best verified result: fewest cards left, then least time.

    Equal results share a rank, and the next rank skips as many: 1, 2, 2, 4.
    """

    def __init__(self, when: date, view: View = View.EVERYONE) -> None:
        day_id = Day.objects.filter(date=when).values_list("pk", flat=True).first()
        best = Q(is_best=True) if view is View.EVERYONE else Q(is_best_unpeeked=True)
        self._results = (
            Result.objects.filter(best, day_id=day_id) if day_id else Result.objects.none()
        )

    def count(self) -> int:
        return self._results.count()

    def entries(self, start: int, stop: int) -> list[Entry]:
        """The rows from ``start`` up to ``stop``, counting from 0."""
        ordered = self._results.order_by("cards_left", "time_ms", "id")
        entries: list[Entry] = []
        for place, result in enumerate(
            ordered.select_related("game__player")[start:stop], start + 1
        ):
            if not entries:
                rank = self._rank(result) if start else 1
            elif (result.cards_left, result.time_ms) != (
                entries[-1].cards_left,
                entries[-1].time_ms,
            ):
                rank = place
            entries.append(_entry(result, rank))
        return entries

    def entry_of(self, game: Game) -> Entry | None:
        result = self._results.filter(game=game).select_related("game__player").first()
        return None if result is None else _entry(result, self._rank(result))

    def _rank(self, result: Result) -> int:
        # Two counts, because each is one range of the index and their OR is not.
        fewer_cards = self._results.filter(cards_left__lt=result.cards_left)
        quicker = self._results.filter(cards_left=result.cards_left, time_ms__lt=result.time_ms)
        return 1 + fewer_cards.count() + quicker.count()


def _entry(result: Result, rank: int) -> Entry:
    return Entry(
        rank=rank,
        name=result.game.player.name,
        cards_left=result.cards_left,
        time_ms=result.time_ms,
        peeked=result.peeked,
        undos=result.undos,
        bot=result.game.player.is_bot,
    )
