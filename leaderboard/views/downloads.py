"""A league's boards as CSV."""

from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify

from game.common.spreadsheets import csv_download
from game.common.views import read_only_page
from leaderboard.boards.daily import Board
from leaderboard.boards.standings import Standings
from leaderboard.leagues.membership import members_of, own_league
from leaderboard.leagues.models import League
from leaderboard.views.parameters import read_date, read_period


@read_only_page
def board(request: HttpRequest, league_id: str, date: str) -> HttpResponse:
    league = own_league(request, league_id)
    shown = Board(read_date(date), among=members_of(league))
    header = ["rank", "name", "cards_left", "seconds", "undos", "peeked", "bot", "accuracy"]
    entries = shown.entries(0, shown.count_rows())
    cells = ({**dict(entry), "seconds": entry.time_ms / 1000} for entry in entries)
    rows = [[each[name] for name in header] for each in cells]
    return csv_download(_file_name(league, shown.date), [header, *rows])


@read_only_page
def standings(request: HttpRequest, league_id: str, period: str) -> HttpResponse:
    league, chosen = own_league(request, league_id), read_period(period)
    shown = Standings(chosen, members_of(league))
    header = ["rank", "name", "points", "days", "wins"]
    rows = [[getattr(row, name) for name in header] for row in shown.entries(0, shown.count_rows())]
    return csv_download(_file_name(league, chosen.key), [header, *rows])


def _file_name(league: League, when: object) -> str:
    return f"{slugify(league.name, allow_unicode=True) or 'league'}-{when}.csv"
