"""Making jobs and stepping through them.

A step commits its effect with the job's progress, and only if no other worker has taken that step.
So a job needs no lock, and carries on from where it was after a crash.
"""

import logging
from collections.abc import Iterable
from datetime import date

from django.contrib.admin.models import ADDITION, CHANGE
from django.db import IntegrityError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from acesup_site.planning.models import Job
from game.bot import Level
from game.deals import calendar, changes, ramp
from game.deals.days import generated_day
from game.deals.grades import grade
from game.deals.history import record
from game.deals.models import Day
from game.engine import RULE_SETS
from game.play.models import Game
from game.players.models import Player
from leaderboard.boards.tallies import update_boards
from leaderboard.verification.rechecks import verify_again

MOST_DAYS = 366

_logger = logging.getLogger(__name__)
_GAMES_A_STEP = {Job.Kind.REVERIFY.value: 25, Job.Kind.RECOUNT.value: 200}


def create(by: Player | None, kind: Job.Kind, dates: Iterable[date], **wanted: str | None) -> Job:
    job = Job(by=by, kind=kind, dates=sorted(map(str, dates)), **wanted)
    job.total = _games_of(job).count() if kind in _GAMES_A_STEP else len(job.dates)
    days = Day.objects.filter(date__in=job.dates)
    job.before = {str(day): {"salt": day.salt, "best": day.best} for day in days}
    job.save()
    return job


def step_one() -> bool:
    """Take a step of the job that has waited longest. Returns whether there was a job."""
    job = Job.objects.filter(finished=False).order_by("stepped_at", "id").first()
    if job is None:
        return False
    Job.objects.filter(pk=job.pk).update(stepped_at=timezone.now())
    try:
        step(job)
    except (OperationalError, IntegrityError):  # an outage or a clash: try again later
        raise
    except Exception:  # a broken job must not block the others
        _logger.exception("Job %d failed.", job.pk)
        Job.objects.filter(pk=job.pk).update(finished=True, failed=True)
    return True


def step(job: Job) -> None:
    if job.kind in _GAMES_A_STEP:
        _step_through_games(job)
    elif job.kind == Job.Kind.REGRADE:
        _regrade(job, date.fromisoformat(job.dates[job.done]))
    else:
        _find(job, date.fromisoformat(job.dates[job.done]))


def _find(job: Job, when: date) -> None:
    level, rules = ramp.kind_for(when)
    fresh = generated_day(when, Level(job.level or level), RULE_SETS.get(job.rules, rules))
    with transaction.atomic():
        old = Day.objects.filter(date=when).select_for_update().first()
        if why := _reason_to_leave(job, when, old):
            _store_progress(job, 1, f"Left {when} as it is: {why}.")
            return
        if not _store_progress(job, 1):
            return
        fresh.title = (old.title if old else "") if job.title is None else job.title
        day = changes.replace(fresh)
        summary = f"Generated a deal: {day.level}, {day.rules} rules."
        summary += f" Set the title to “{day.title}”." * (day.title != (old.title if old else ""))
        record(job.by, [day], summary, CHANGE if old else ADDITION)
    grade(day)


def _reason_to_leave(job: Job, when: date, old: Day | None) -> str:
    if old and old.started:
        return "someone has begun it"
    if when < calendar.today():
        return "it is over"
    is_another = old is not None and old.salt != job.before.get(str(when), {}).get("salt")
    # A deal that the schedule generated meanwhile is still replaced, unless this job fills gaps.
    if old and is_another and (old.pinned or job.kind == Job.Kind.FILL):
        return "it has been given another deal"
    return ""


def _regrade(job: Job, when: date) -> None:
    if (day := Day.objects.filter(date=when).first()) is None:
        _store_progress(job, 1, f"{when} has no deal any more.")
        return
    grade(day)
    with transaction.atomic():
        changed = day.started and day.best != job.before.get(str(when), {}).get("best")
        note = f"{when} has another proven best, so its results are being verified again."
        if _store_progress(job, 1, note if changed else ""):
            record(job.by, [day], "Graded again.")
            if changed:
                create(job.by, Job.Kind.REVERIFY, [when])


def _step_through_games(job: Job) -> None:
    """These steps do no harm if they are done twice."""
    onward = _games_of(job).filter(pk__gt=job.last_game).order_by("pk")
    games = list(onward.select_related("day", "player")[: _GAMES_A_STEP[job.kind]])
    if job.kind == Job.Kind.REVERIFY:
        for game in games:
            verify_again(game)
    elif games:
        update_boards(*(game.player_id for game in games), games=games)
    job.last_game = games[-1].pk if games else job.last_game
    job.total = job.done + len(games) + onward.filter(pk__gt=job.last_game).count()
    _store_progress(job, len(games))


def _games_of(job: Job) -> QuerySet[Game]:
    return Game.objects.filter(day__date__in=job.dates)


def _store_progress(job: Job, steps: int, note: str = "") -> bool:
    """Returns False if another worker has already taken these steps."""
    unchanged = Job.objects.filter(pk=job.pk, done=job.done, finished=False)
    job.done += steps
    job.finished = job.done >= job.total
    job.notes = f"{job.notes}\n{note}".strip()
    fields = ["done", "total", "last_game", "finished", "notes"]
    return bool(unchanged.update(**{name: getattr(job, name) for name in fields}))
