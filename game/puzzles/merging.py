"""Giving a guest's attempts and runs to an account. Their mistakes go with their games."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from game.play.models import Game
from game.players.models import Player
from game.puzzles.models import Attempt, Run
from game.puzzles.ratings import move_rating
from game.puzzles.skills import Skill

_RATING = ["rating", "deviation", "change"]


def transfer_puzzles(guest: Player, account: Player) -> None:
    """Both players must be locked."""
    _transfer_runs(guest, account)
    # The moments from which a stored rating no longer follows from the attempts before it.
    outdated = []
    beginnings = [each.attempts.rated().first() for each in (guest, account)]
    if all(beginnings):
        outdated.append(max(each.decided_at for each in beginnings if each and each.decided_at))
    outdated += _keep_one_first_try(guest, account)
    guest.attempts.update(player=account)
    if outdated:
        _rate_again(account, min(outdated))


def _transfer_runs(guest: Player, account: Player) -> None:
    """If both have a run under way, the longer goes on."""
    under_way = Run.objects.filter(player__in=[guest, account], ended=False)
    for run in under_way.order_by("-solved", "pk")[1:]:
        run.attempts.filter(outcome="").update(run=None)
        Run.objects.filter(pk=run.pk).update(ended=True)
    guest.puzzle_runs.update(player=account)


def _keep_one_first_try(guest: Player, account: Player) -> list[datetime]:
    """Returns when each attempt that loses its rating was decided."""
    replays, unwanted = [], []
    for attempts in _tried_by_both(guest, account):
        first, *others = sorted((each for each in attempts if each.is_first), key=_precedence)
        replays += others
        if first.outcome not in ("", Attempt.Outcome.SOLVED):  # a run can't outlive that try
            runs = [each.run_id for each in others if each.run_id and not each.outcome]
            Run.objects.filter(pk__in=runs).update(ended=True)
        # A puzzle's page shows the latest attempt, so no other may wait to be played. Nor may a
        # replay stay open beside an open first try, since its help would cost nothing.
        playable = attempts[-1] if first.outcome else first
        unwanted += [each for each in attempts if not each.outcome and each != playable]

    demoted = Attempt.objects.filter(pk__in=[each.pk for each in replays])
    demoted.filter(outcome="").update(run=None)
    demoted.update(is_first=False, **dict.fromkeys(_RATING))
    Attempt.objects.filter(pk__in=[each.pk for each in unwanted]).delete()
    Game.objects.filter(pk__in=[each.game_id for each in unwanted if each.game_id]).delete()
    return [each.decided_at for each in replays if each.skill and each.decided_at]


def _tried_by_both(guest: Player, account: Player) -> Iterator[Sequence[Attempt]]:
    """For each such puzzle, both players' attempts, oldest first."""
    attempts = Attempt.objects.filter(player__in=[guest, account])
    for each in (guest, account):
        attempts = attempts.filter(puzzle__in=each.attempts.filter(is_first=True).values("puzzle"))
    for _, group in groupby(attempts.order_by("puzzle_id", "pk"), lambda each: each.puzzle_id):
        yield list(group)


def _precedence(attempt: Attempt) -> tuple[bool, datetime, int]:
    """The try that was decided first, or else begun first."""
    return not attempt.outcome, attempt.decided_at or attempt.started_at, attempt.pk


def _rate_again(player: Player, since: datetime) -> None:
    rated = player.attempts.rated()
    before = rated.filter(decided_at__lt=since).last()
    skill = (before and before.skill) or Skill()
    later = list(rated.filter(decided_at__gte=since))
    for attempt in later:
        skill = move_rating(attempt, skill)
    # An upsert, since bulk_update is several times slower, and moves wait for this transaction.
    Attempt.objects.bulk_create(
        later, update_conflicts=True, unique_fields=["pk"], update_fields=_RATING
    )
