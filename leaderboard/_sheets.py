"""One page of a board or of the standings, as a visitor sees it. The API sends it as it is."""

import datetime

from django.http import HttpRequest
from ninja import Field, Schema

from game.bot import Level
from game.play.models import Game
from game.play.presence import playing_now
from leaderboard._browsing import read_page
from leaderboard.board import Bar, Board, Entry
from leaderboard.periods import Period
from leaderboard.standings import Standing, Standings


class BoardSheet(Schema):
    date: datetime.date
    level: Level | None
    best: int | None = Field(description="The fewest cards that can be left, as proved.")
    players: int = Field(description="How many people it ranks. Bots have rows, but don't count.")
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


def own_daily(request: HttpRequest, board: Board) -> Game | None:
    return Game.objects.of(request.user).dailies().filter(day=board.day or 0).first()


def board_sheet(board: Board, number: int, own: Game | None) -> BoardSheet:
    page = read_page(number, board.count_rows())
    entries, around = board.entries(page.start, page.stop), []
    if own and not any(entry.game == own.public_id for entry in entries):
        around = board.around(own)
    day = board.day
    return BoardSheet.model_construct(
        date=board.date,
        level=Level(day.level) if day and day.level else None,
        best=day and day.best,
        players=board.count_people(),
        playing=playing_now(),
        pages=page.of,
        histogram=board.histogram(),
        entries=entries,
        expert=board.experts_entry(),
        me=next((each for each in entries + around if own and each.game == own.public_id), None),
        around=around,
    )


def standings_sheet(
    period: Period, among: list[int] | None, number: int, player: int | None
) -> StandingsSheet:
    standings = Standings(period, among)
    rows = standings.count_rows()
    page = read_page(number, rows)
    return StandingsSheet.model_construct(
        period=period.key,
        players=rows,
        pages=page.of,
        entries=standings.entries(page.start, page.stop),
        me=standings.entry_of(player),
    )
