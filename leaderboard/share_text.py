"""A result as text to pass on. It names no card and no move."""

from collections.abc import Iterator
from itertools import accumulate

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine import DEAL, WIN, parse_start
from game.play.models import Game
from game.play.modes import Mode
from game.play.progress import Progress
from leaderboard.boards.outcomes import outcome_of
from leaderboard.templatetags.boards import clock

#: A round's square, by the cards on the table at its end: up to 4, 8, 12, and more.
_SQUARES = "🟩🟨🟧🟥"


def share_text(ending: Progress, link: str, site: str) -> str:
    game = ending.game
    labels = [game.get_level_display()] if game.level else []
    labels += [game.get_rules_display()] if game.rules != "standard" else []
    heading = " · ".join([_title(game, site), *labels])
    return "\n".join([heading, " · ".join(_facts(ending)), _picture(ending), link])


def _title(game: Game, site: str) -> str:
    if day := game.day or game.past_day:
        values = {"site": site, "number": day.number}
        if game.is_on_board:
            # Translators: The site's name, and the number of the day's deal.
            return _("%(site)s #%(number)s") % values
        return _("%(site)s #%(number)s, unranked") % values
    titles: dict[str, str] = {
        # Translators: The first line of a shared result: the site's name and the kind of game.
        Mode.RACE: _("%(site)s race"),
        Mode.SHOWDOWN: _("%(site)s showdown"),
    }
    return titles.get(game.mode, _("%(site)s practice")) % {"site": site}


def _facts(ending: Progress) -> Iterator[str]:
    history, outcome = ending.history, outcome_of(ending.game)
    score = {"count": history.cards_left, "time": clock(ending.at_ms)}
    if history.cards_left == WIN:
        yield "🏆 " + _("Won in %(time)s") % score
    else:
        left = ngettext(
            "%(count)s card left in %(time)s",
            "%(count)s cards left in %(time)s",
            history.cards_left,
        )
        yield left % score
    if (row := outcome.best) and row.rank and row.cards_left == history.cards_left:
        yield _("rank %(rank)s of %(players)s") % {"rank": row.rank, "players": outcome.players}
    if outcome.accuracy is not None:
        yield "🎯 " + _("%(accuracy)s%% accuracy") % {"accuracy": outcome.accuracy}
    if outcome.streak > 1:
        days = ngettext("%(count)s day", "%(count)s days", outcome.streak)
        yield "🔥 " + days % {"count": outcome.streak}
    if history.peeked:
        yield _("peeked")
    if ending.game.advice.exists():
        yield _("with help")


def _picture(ending: Progress) -> str:
    history = ending.history
    line = history.line()
    positions = list(accumulate(line, history.rules.apply, initial=parse_start(ending.game.deck)))
    ends = [before for before, action in zip(positions, line, strict=False) if action == DEAL]
    counts = [position.on_table for position in [*ends, positions[-1]]]
    return "".join(_SQUARES[min(max(count - 1, 0) // 4, 3)] for count in counts)
