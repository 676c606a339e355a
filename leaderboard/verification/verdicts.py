"""The verdict on each ending of a daily game. Nothing here writes."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from game.analysis import LEAST_PRUDENCE, Judgement, judge_play, prudence_of
from game.coach.assessments import assessment_from
from game.coach.models import Assessment
from game.engine import Status
from game.play.logs import Log, logs_of
from game.play.models import Ending, Game
from game.play.progress import Progress, in_tenths
from game.play.reasons import code_of
from game.play.verification import Replay, Verdict
from leaderboard.boards.reasons import REASONS
from leaderboard.models import Result, Ruling, Sighting


class Case(NamedTuple):
    """All that a game's verdicts depend on. ``game`` comes with its day and its player."""

    game: Game
    endings: list[Ending]
    log: Log
    ruling: Ruling
    #: When its player saw the deck as staff.
    seen_at: datetime | None


def cases_of(games: Collection[Game], endings: QuerySet[Ending]) -> list[Case]:
    """A case for each game that has any of ``endings``, in a fixed number of queries."""
    by_game: defaultdict[int, list[Ending]] = defaultdict(list)
    for ending in endings.filter(game__in=games):
        by_game[ending.game_id].append(ending)
    logs = logs_of(games)  # read after the endings, so that each log reaches them all
    rulings = {ruling.game_id: ruling for ruling in Ruling.objects.filter(game__in=games)}
    sightings = Sighting.objects.filter(
        player__in=[game.player_id for game in games], deck__in={game.deck for game in games}
    )
    seen = {(each.player_id, each.deck): each.at for each in sightings}
    return [
        Case(
            game,
            by_game[game.pk],
            logs[game.pk],
            rulings.get(game.pk) or Ruling(),
            seen.get((game.player_id, game.deck)),
        )
        for game in games
        if game.pk in by_game
    ]


def judge(case: Case) -> tuple[list[Result], Assessment]:
    """A result for each ending, and the game's accuracy, from one replay. All are unsaved."""
    game, endings, log, ruling, seen_at = case
    day = game.day
    assert day is not None
    replay = Replay(game, [ending.version for ending in endings], log)
    judgement, results = judge_play(replay.until_ending), []
    for ending in endings:
        objection = ""
        if (game.deck, game.rules) != (day.deck, day.rules):
            objection = REASONS("wrong_deal")
        elif seen_at and game.started_at + timedelta(milliseconds=ending.at_ms) >= seen_at:
            objection = replay.fault(ending, day.best) or REASONS("seen_as_staff")
        status, reason = replay.verdict(
            ending,
            best=day.best,
            objection=objection,
            disqualified_for=ruling.disqualified_for,
            approved_to=ruling.approved_to,
        )
        replayed, flag = replay.reached.get(ending.version), ""
        is_unapproved = game.player.takes_rank and ending.version > ruling.approved_to
        if replayed and status is Verdict.VERIFIED and is_unapproved:
            flag = _flag_for(replayed, judgement)
        results.append(
            Result(
                ending=ending,
                game=game,
                day=day,
                status=status,
                reason=str(reason),
                reason_code=code_of(reason),
                flag=flag,
                cards_left=ending.cards_left,
                time_ms=in_tenths(ending.at_ms),
                peeked=replayed is not None and replayed.history.peeked,
                undos=0 if replayed is None else replayed.history.undos,
            )
        )
    return results, assessment_from(game, judgement)


def _flag_for(ending: Progress, judgement: Judgement) -> str:
    """Why a win without peeking looks as if its player knew the stock. Empty if it doesn't."""
    history = ending.history
    if history.status is not Status.WON or history.peeked:
        return ""
    kept = prudence_of(judgement)
    if kept >= LEAST_PRUDENCE:
        return ""
    return f"It won without peeking, by choices that the expert rates at {kept:.1%} of its own."
