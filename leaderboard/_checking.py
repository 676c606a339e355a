"""The verdict on each ending of a daily game. Nothing here writes."""

from collections.abc import Sequence
from datetime import timedelta

from game.analysis import LEAST_PRUDENCE, prudence
from game.deals.models import Day
from game.engine import Status, parse_start
from game.play.checking import Replay, first_burst
from game.play.models import Ending, Game
from game.play.progress import Progress
from leaderboard.models import Result, Ruling, Sighting

_PRECISION_MS = 100


def judge(game: Game, day: Day, endings: Sequence[Ending]) -> list[Result]:
    """An unsaved result for each ending, from one replay."""
    ruling = Ruling.objects.filter(game=game).first() or Ruling()
    sighting = Sighting.objects.filter(player_id=game.player_id, deck=day.deck).first()
    replay = Replay(game, [ending.version for ending in endings])
    burst = first_burst(replay.times_ms, ruling.approved_to) if game.player.takes_rank else None
    results = []
    for ending in endings:
        replayed, reason = replay.reached.get(ending.version), replay.fault(ending, day.best)
        if (game.deck, game.rules) != (day.deck, day.rules):
            reason = "The game was not played with its day's deck and rules."
        if sighting and game.started_at + timedelta(milliseconds=ending.at_ms) >= sighting.at:
            reason = reason or "You have seen this deal as staff, so you play it unranked."
        status, flag = Result.Status.VERIFIED, ""
        if ruling.disqualified_for:
            status, reason = Result.Status.DISQUALIFIED, ruling.disqualified_for
        elif reason or replayed is None:
            status = Result.Status.REJECTED
        elif burst and burst.last <= ending.version:
            status, reason = Result.Status.HELD, burst.reason
        elif game.player.takes_rank and ending.version > ruling.approved_to:
            flag = _doubt_about(replayed)
        results.append(
            Result(
                ending=ending,
                game=game,
                day=day,
                status=status,
                reason=reason,
                flag=flag,
                cards_left=ending.cards_left,
                time_ms=ending.at_ms - ending.at_ms % _PRECISION_MS,
                peeked=replayed is not None and replayed.history.peeked,
                undos=0 if replayed is None else replayed.history.undos,
            )
        )
    return results


def _doubt_about(ending: Progress) -> str:
    """Why a win without peeking looks as if it knew the stock. Empty if it doesn't."""
    history = ending.history
    if history.status is not Status.WON or history.peeked:
        return ""
    kept = prudence(parse_start(ending.game.deck), history.rules, history.line())
    if kept >= LEAST_PRUDENCE:
        return ""
    return f"It won without peeking, by choices that the expert rates at {kept:.1%} of its own."
