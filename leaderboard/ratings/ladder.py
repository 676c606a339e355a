"""The players whose ratings are no longer provisional, strongest first."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from ninja import Field, Schema

from leaderboard.ratings.models import Rating
from leaderboard.ratings.skills import SETTLED_AFTER

_ROWS_A_PAGE = 50


class Rung(Schema):
    rank: int | None = Field(description="Null while the rating is provisional.")
    player: int
    name: str
    rating: int
    deals: int = Field(description="How many showdowns the rating rests on.")


class Ladder(Schema):
    entries: list[Rung]
    pages: int
    provisional: int = Field(description="How many players are not on it yet.")
    me: Rung | None


def ladder_page(number: int, visitor: int | None) -> Ladder:
    pages = Paginator(_settled().order_by("-mu", "pk"), _ROWS_A_PAGE)
    rows = list(pages.page(number)) if number in pages.page_range else []
    # Equals share a rank, and the first row may equal some on the page before.
    ranks = {row.mu: _rank(row) for row in rows[:1]}
    places = enumerate(rows, (number - 1) * _ROWS_A_PAGE + 1)
    return Ladder(
        entries=[_rung(row, ranks.setdefault(row.mu, place)) for place, row in places],
        pages=pages.num_pages,
        provisional=_latest().filter(deals__lt=SETTLED_AFTER).count(),
        me=rung_of(visitor) if visitor else None,
    )


def rung_of(player: int) -> Rung | None:
    row = _latest().filter(player=player).first()
    return _rung(row, None if row.is_provisional else _rank(row)) if row else None


def _rank(row: Rating) -> int:
    return 1 + _settled().filter(mu__gt=row.mu).count()


def _rung(row: Rating, rank: int | None) -> Rung:
    name = row.player.name
    return Rung(rank=rank, player=row.player_id, name=name, rating=row.value, deals=row.deals)


def _latest() -> QuerySet[Rating]:
    return Rating.objects.filter(is_latest=True, player__is_active=True).select_related("player")


def _settled() -> QuerySet[Rating]:
    return _latest().filter(deals__gte=SETTLED_AFTER)
