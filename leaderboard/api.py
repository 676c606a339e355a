"""The API's routes for boards and results."""

import datetime
from uuid import UUID

from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema

from game.bot import Level
from game.common.links import absolute_url, site_name
from game.common.refusals import RefusedError
from game.deals import calendar
from game.deals.days import ensure_day
from game.play.api import own_game
from game.play.logs import best_ending
from game.play.progress import in_tenths
from game.play.secrecy import is_in_live_showdown, is_secret
from leaderboard.boards.daily import Board
from leaderboard.boards.outcomes import Outcome, outcome_of
from leaderboard.boards.pages import BoardSheet, StandingsSheet, board_sheet, standings_sheet
from leaderboard.ghosts import Ghost, ghost_of
from leaderboard.leagues.membership import members_of, own_league
from leaderboard.models import View
from leaderboard.ratings.ladder import Ladder, ladder_page
from leaderboard.share_text import share_text
from leaderboard.summaries import Summary, summary_of
from leaderboard.views.parameters import read_date, read_period
from leaderboard.views.profile import Profile, profile_of, public_player

router = Router(tags=["results"])


class DayFacts(Schema):
    date: datetime.date
    number: int
    title: str
    void_notice: str = Field(description="If not empty, the day is void and gives no points.")
    rules: str
    level: Level | None
    best: int | None
    closes_at: datetime.datetime
    hash: str = Field(description="SHA-256, in hex, of the salt, a colon and the deck.")
    deck: str | None = Field(description="Null, like the salt, until the day has closed.")
    salt: str | None


@router.get("days/{date}", response=DayFacts, operation_id="get_day", url_name="day")
def day(request: HttpRequest, date: str) -> DayFacts:
    """The date is YYYY-MM-DD or `today`."""
    found = ensure_day(read_date(date))
    is_open = is_secret(found)
    return DayFacts(
        date=found.date,
        number=found.number,
        title=found.title,
        void_notice=found.void_notice,
        rules=found.rules,
        level=Level(found.level) if found.level else None,
        best=found.best,
        closes_at=calendar.closes_at(found.date),
        hash=found.hash,
        deck=None if is_open else found.deck,
        salt=None if is_open else found.salt,
    )


@router.get(
    "days/{date}/leaderboard",
    response=BoardSheet,
    operation_id="get_leaderboard",
    url_name="leaderboard",
)
def leaderboard(
    request: HttpRequest, date: str, view: View = View.EVERYONE, page: int = 1, league: str = ""
) -> BoardSheet:
    """A day's verified results, 100 to a page. The date is YYYY-MM-DD or `today`.

    `league` is the id of a league that you are in.
    """
    board = Board(read_date(date), view, _members(request, league))
    return board_sheet(board, page, board.game_of(request.user.pk))


@router.get(
    "standings/{period}",
    response=StandingsSheet,
    operation_id="get_standings",
    url_name="standings",
)
def standings(request: HttpRequest, period: str, page: int = 1, league: str = "") -> StandingsSheet:
    """The period is `week`, `month` or `all`, or an earlier one like `2031-W20` or `2031-05`."""
    return standings_sheet(read_period(period), _members(request, league), page, request.user.pk)


def _members(request: HttpRequest, league: str) -> list[int] | None:
    return members_of(own_league(request, league) if league else None)


@router.get("players/me", response=Profile, operation_id="get_me")
def me(request: HttpRequest) -> Profile:
    if request.user.pk is None:
        raise Http404(_("You have no profile until you start a game or sign in."))
    return player(request, request.user.pk)


@router.get("players/{int:player_id}", response=Profile, operation_id="get_player")
def player(request: HttpRequest, player_id: int) -> Profile:
    return profile_of(public_player(request, player_id))


@router.get(
    "games/{game_id}/result", response=Outcome, operation_id="get_result", url_name="get_result"
)
def result(request: HttpRequest, game_id: UUID) -> Outcome:
    """Where a game of your own stands."""
    return outcome_of(own_game(request, game_id))


@router.get(
    "games/{game_id}/summary", response=Summary, operation_id="get_summary", url_name="summary"
)
def summary(request: HttpRequest, game_id: UUID) -> Summary:
    """What the best ending of a game of your own has earned."""
    return summary_of(own_game(request, game_id))


class Shared(Schema):
    text: str


@router.get("games/{game_id}/share", response=Shared, operation_id="get_share", url_name="share")
def share(request: HttpRequest, game_id: UUID) -> Shared:
    """The best ending of a game of your own, as text that spoils nothing."""
    game = own_game(request, game_id)
    if is_in_live_showdown(game):
        raise RefusedError(_("A showdown's game can be shared once the showdown is over."))
    ending = best_ending(game)
    if ending.best is None:
        raise RefusedError(_("This game has no ending to share yet."))
    path = reverse("home" if game.is_on_board else "races")
    if game.is_private:
        path = f"{game.deal_path}&beat={ending.best.cards_left}&time={in_tenths(ending.best.at_ms)}"
    return Shared(text=share_text(ending, absolute_url(request, path), site_name(request)))


@router.get("days/today/ghosts/{who}", response=Ghost, operation_id="get_ghost")
def ghost(request: HttpRequest, who: str) -> Ghost:
    """The pace of `expert`, `leader`, or the number of a player in one of your leagues."""
    return ghost_of(request, calendar.today(), who)


@router.get(
    "days/{date}/ghosts/{who}", response=Ghost, operation_id="get_days_ghost", url_name="ghost"
)
def days_ghost(request: HttpRequest, date: str, who: str) -> Ghost:
    """The same for any day, such as that of a game which has run past midnight."""
    return ghost_of(request, read_date(date), who)


@router.get("ladder", response=Ladder, operation_id="get_ladder", url_name="ladder")
def ladder(request: HttpRequest, page: int = 1) -> Ladder:
    """The ratings from public showdowns, strongest first."""
    return ladder_page(page, request.user.pk)
