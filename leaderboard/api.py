"""The API's routes for boards and results."""

import datetime
from uuid import UUID

from django.http import Http404, HttpRequest
from ninja import Router, Schema

from game.play.models import Game
from leaderboard._browsing import count_pages, read_date, read_page
from leaderboard._standing import Standing, standing_of
from leaderboard.board import Board, Entry, View

router = Router(tags=["results"])


class Leaderboard(Schema):
    date: datetime.date
    players: int
    pages: int
    entries: list[Entry]


@router.get("days/{date}/leaderboard", response=Leaderboard, operation_id="get_leaderboard")
def leaderboard(
    request: HttpRequest, date: str, view: View = View.EVERYONE, page: int = 1
) -> Leaderboard:
    """A day's verified results, 100 to a page. The date is YYYY-MM-DD or `today`."""
    when = read_date(date)
    board = Board(when, view)
    players = board.count()
    pages = count_pages(players)
    return Leaderboard(
        date=when, players=players, pages=pages, entries=read_page(board, page, pages)
    )


@router.get(
    "games/{game_id}/result", response=Standing, operation_id="get_result", url_name="get_result"
)
def result(request: HttpRequest, game_id: UUID) -> Standing:
    """Where a game of your own stands."""
    game = Game.objects.of(request.user).find(game_id)
    if game is None:
        raise Http404("You have no such game.")
    return standing_of(game)
