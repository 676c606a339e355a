"""The API's routes for boards and results."""

import datetime
from uuid import UUID

from django.http import HttpRequest
from django.urls import reverse
from ninja import Field, Router, Schema
from ninja.errors import HttpError

from game.addresses import absolute_url
from game.bot import Level
from game.deals.models import Day
from game.play.api import own_game
from game.play.reading import DamagedLogError, best_ending
from leaderboard._browsing import count_pages, read_date, read_page
from leaderboard._sharing import share_text
from leaderboard._standing import Standing, standing_of
from leaderboard.board import Board, Entry, View

router = Router(tags=["results"])


class Leaderboard(Schema):
    date: datetime.date
    level: Level | None
    players: int = Field(description="How many people it ranks. Bots have rows, but don't count.")
    pages: int
    entries: list[Entry]
    expert: Entry | None = Field(description="The expert bot's row, whichever page it is on.")


@router.get("days/{date}/leaderboard", response=Leaderboard, operation_id="get_leaderboard")
def leaderboard(
    request: HttpRequest, date: str, view: View = View.EVERYONE, page: int = 1
) -> Leaderboard:
    """A day's verified results, 100 to a page. The date is YYYY-MM-DD or `today`."""
    when = read_date(date)
    board = Board(when, view)
    pages = count_pages(board)
    level = Day.objects.filter(date=when).values_list("level", flat=True).first()
    return Leaderboard(
        date=when,
        level=Level(level) if level else None,
        players=board.count_people(),
        pages=pages,
        entries=read_page(board, page, pages),
        expert=board.experts_entry(),
    )


@router.get(
    "games/{game_id}/result", response=Standing, operation_id="get_result", url_name="get_result"
)
def result(request: HttpRequest, game_id: UUID) -> Standing:
    """Where a game of your own stands."""
    return standing_of(own_game(request, game_id))


class Shared(Schema):
    text: str


@router.get("games/{game_id}/share", response=Shared, operation_id="get_share", url_name="share")
def share(request: HttpRequest, game_id: UUID) -> Shared:
    """The best ending of a game of your own, as text that spoils nothing."""
    game = own_game(request, game_id)
    try:
        ending = best_ending(game)
    except DamagedLogError as error:
        raise HttpError(409, str(error)) from None
    if ending.best is None:
        raise HttpError(409, "This game has no ending to share yet.")
    link = absolute_url(request, reverse("home") if game.is_ranked else game.deal_path)
    return Shared(text=share_text(ending, link))
