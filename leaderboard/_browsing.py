"""Choosing a day and a page of its board, for the page and the API alike."""

from datetime import date

from django.http import Http404

from game.deals import calendar
from game.deals.models import Day
from leaderboard.board import Board, Entry

PAGE_SIZE = 100


def read_date(text: str) -> date:
    """The day that a URL names: "today", or a date that has had a challenge."""
    today = calendar.today()
    try:
        when = today if text == "today" else date.fromisoformat(text)
        if text not in ("today", when.isoformat()):  # 2031-W20-3, say
            raise ValueError
    except ValueError:
        raise Http404(f"That is not a date. Write it like {today}, or use today.") from None
    if when > today:
        raise Http404(f"{when} hasn't come yet.")
    if when < today and not Day.objects.filter(date=when).exists():
        raise Http404(f"There was no challenge on {when}.")
    return when


def count_pages(board: Board) -> int:
    return max(1, -(-board.count_rows() // PAGE_SIZE))


def read_page(board: Board, page: int, pages: int) -> list[Entry]:
    if not 1 <= page <= pages:
        raise Http404(f"There is no such page. The board's last page is {pages}.")
    return board.entries((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
