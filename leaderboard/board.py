"""A day's ranks. Every page and route takes them from here, so they all agree."""

from datetime import date
from enum import StrEnum

from django.db.models import Q
from ninja import Field, Schema

from game.deals.models import Day
from game.play.models import Game
from game.players.bots import EXPERT_USERNAME
from leaderboard.models import Result


class View(StrEnum):
    EVERYONE = "everyone"
    NO_PEEKING = "no-peeking"


class Entry(Schema):
    rank: int | None = Field(description="Null for a bot, which takes no rank.")
    name: str
    cards_left: int
    time_ms: int
    peeked: bool
    undos: int
    bot: bool


class Board:
    """Each player's best verified result: fewest cards left, then least time.

    Equal results share a rank, and the next rank skips as many: 1, 2, 2, 4. A bot's row stands
    where its result puts it, but has no rank and changes nobody's.
    """

    def __init__(self, when: date, view: View = View.EVERYONE, bots: bool = True) -> None:
        day_id = Day.objects.filter(date=when).values_list("pk", flat=True).first()
        self._date = when
        best = Q(is_best=True) if view is View.EVERYONE else Q(is_best_unpeeked=True)
        best &= Q() if bots else Q(by_bot=False)
        self._results = (
            Result.objects.filter(best, day_id=day_id) if day_id else Result.objects.none()
        )

    def count_rows(self) -> int:
        return self._results.count()

    def count_people(self) -> int:
        return self._results.filter(by_bot=False).count()

    def entries(self, start: int, stop: int) -> list[Entry]:
        """The rows from ``start`` up to ``stop``, counting from 0."""
        ordered = self._results.order_by("cards_left", "time_ms", "id")
        results = list(ordered.select_related("game__player")[start:stop])
        people = [result for result in results if not result.by_bot]
        ranks: dict[int, int] = {}
        if people:
            # The page may start inside a tie.
            rank = self._rank(people[0]) if start else 1
            tied = self._results.filter(by_bot=False, id__lt=people[0].pk, **_score(people[0]))
            first_place = rank + (tied.count() if start else 0)
            for index, result in enumerate(people):
                if index and _score(result) != _score(people[index - 1]):
                    rank = first_place + index
                ranks[result.pk] = rank
        return [_entry(result, ranks.get(result.pk)) for result in results]

    def entry_of(self, game: Game) -> Entry | None:
        result = self._results.filter(game=game).select_related("game__player").first()
        if result is None:
            return None
        return _entry(result, None if result.by_bot else self._rank(result))

    def experts_entry(self) -> Entry | None:
        game = Game.objects.filter(day__date=self._date, player__username=EXPERT_USERNAME).first()
        return self.entry_of(game) if game else None

    def _rank(self, result: Result) -> int:
        # Two counts, because each is one range of the index and their OR is not.
        people = self._results.filter(by_bot=False)
        fewer_cards = people.filter(cards_left__lt=result.cards_left)
        quicker = people.filter(cards_left=result.cards_left, time_ms__lt=result.time_ms)
        return 1 + fewer_cards.count() + quicker.count()


def _score(result: Result) -> dict[str, int]:
    return {"cards_left": result.cards_left, "time_ms": result.time_ms}


def _entry(result: Result, rank: int | None) -> Entry:
    return Entry(
        rank=rank,
        name=result.game.player.name,
        cards_left=result.cards_left,
        time_ms=result.time_ms,
        peeked=result.peeked,
        undos=result.undos,
        bot=result.by_bot,
    )
