"""One page of a board or of the standings. The templates and the API show the same data."""

import datetime

from django.http import Http404
from django.utils.translation import gettext as _
from ninja import Field, Schema

from game.bot import Level
from game.common.sharing import Shared
from game.play.models import Game
from game.play.presence import playing_now
from leaderboard.boards.daily import Bar, Board, Entry
from leaderboard.boards.periods import Period
from leaderboard.boards.standings import Standing, Standings

PAGE_SIZE = 100

_sheets = Shared()


class BoardSheet(Schema):
    date: datetime.date
    level: Level | None
    best: int | None = Field(description="The fewest cards that can be left, as proved.")
    players: int = Field(description="How many it ranks: people, or bots in the view `bots`.")
    playing: int = Field(description="How many are at the daily's table now.")
    pages: int
    histogram: list[Bar]
    entries: list[Entry]
    expert: Entry | None = Field(description="The expert bot's row, whichever page it is on.")
    me: Entry | None = Field(description="Your own row, whichever page it is on.")
    around: list[Entry] = Field(description="Your row and its neighbours, if not on this page.")


class StandingsSheet(Schema):
    period: str
    players: int
    pages: int
    entries: list[Standing]
    me: Standing | None = Field(description="Your own row, whichever page it is on.")


def board_sheet(board: Board, number: int, own: Game | None) -> BoardSheet:
    sheet = _sheets.get((board.fingerprint(), number), lambda: _everyones_sheet(board, number))
    if own is None:
        return sheet
    is_listed = any(entry.game == own.public_id for entry in sheet.entries)
    around = [] if is_listed else board.around(own)
    me = next((each for each in sheet.entries + around if each.game == own.public_id), None)
    return sheet.model_copy(update={"me": me, "around": around})


def _everyones_sheet(board: Board, number: int) -> BoardSheet:
    start, pages = _locate(number, board.count_rows())
    day = board.day
    return BoardSheet.model_construct(
        date=board.date,
        level=Level(day.level) if day and day.level else None,
        best=day and day.best,
        players=board.count_people(),
        playing=playing_now(),
        pages=pages,
        histogram=board.histogram(),
        entries=board.entries(start, start + PAGE_SIZE),
        expert=board.experts_entry(),
        me=None,
        around=[],
    )


def standings_sheet(
    period: Period, among: list[int] | None, number: int, player: int | None
) -> StandingsSheet:
    standings = Standings(period, among)
    rows = standings.count_rows()
    start, pages = _locate(number, rows)
    return StandingsSheet.model_construct(
        period=period.key,
        players=rows,
        pages=pages,
        entries=standings.entries(start, start + PAGE_SIZE),
        me=standings.entry_of(player),
    )


def _locate(number: int, rows: int) -> tuple[int, int]:
    """The index of page ``number``'s first row, and how many pages there are."""
    pages = max(1, -(-rows // PAGE_SIZE))
    if not 1 <= number <= pages:
        raise Http404(_("There is no such page. The last page is %(last)s.") % {"last": pages})
    return (number - 1) * PAGE_SIZE, pages
