"""Someone's pace through a day's deal, to play beside."""

from bisect import bisect_right
from datetime import date

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Schema

from game.play.models import Game
from game.play.verification import Replay
from leaderboard.boards.daily import Board, Entry
from leaderboard.leagues.membership import mates_of

#: With shorter steps, the gaps between discards would give the moves away.
_STEP_MS = 5000
_MOST_STEPS = 720


class Ghost(Schema):
    name: str
    bot: bool
    cards_left: int
    time_ms: int
    step_ms: int
    pace: list[int] = Field(description="Cards left at the start, and after each `step_ms`.")


def ghost_of(request: HttpRequest, when: date, who: str) -> Ghost:
    entry = _entry(request, when, who)
    track = Replay(Game.objects.get(public_id=entry.game), []).track
    times = [at_ms for at_ms, _cards_left in track]
    step = _STEP_MS * (1 + entry.time_ms // (_STEP_MS * _MOST_STEPS))
    return Ghost(
        **entry.model_dump(include={"name", "bot", "cards_left", "time_ms"}),
        step_ms=step,
        pace=[track[bisect_right(times, at) - 1][1] for at in range(0, entry.time_ms + 1, step)],
    )


def _entry(request: HttpRequest, when: date, who: str) -> Entry:
    board = Board(when)
    if who == "expert":
        name, entry = _("The expert bot"), board.experts_entry()
    elif who == "leader":
        name, entry = "", next(iter(board.leaders(1)), None)
    else:
        mate = (
            mates_of(request).filter(pk=who).first() if who.isdecimal() and len(who) < 19 else None
        )
        if mate is None:
            raise Http404(_("A ghost is the expert, the leader, or someone in a league of yours."))
        game = board.game_of(mate.pk)
        name, entry = mate.name, board.entry_of(game) if game else None
    if entry is None and who == "leader":
        raise Http404(_("Nobody is ranked yet."))
    if entry is None:
        raise Http404(_("%(name)s has no result yet.") % {"name": name})
    return entry
