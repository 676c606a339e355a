from functools import partial

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import Signal, receiver

from game.common.task_queue import enqueue
from game.deals import calendar
from game.deals.models import Day
from game.deals.signals import deal_graded, deal_withdrawn
from game.play import notices
from game.play.models import Game
from game.play.modes import Mode
from game.players.bots import EXPERT_USERNAME
from game.players.models import Player

#: Sent with ``steps``, in the transaction that stores them. It may be skipped if none ends or
#: closes a game or is played in a room. Receivers must be quick: the next moves are waiting.
steps_stored = Signal()


@receiver(deal_withdrawn)
def forget_deal(day: Day, **_: object) -> None:
    """Delete the expert's game of the old deal, and make its archive games plain practice."""
    Game.objects.filter(day=day, player__username=EXPERT_USERNAME).delete()
    Game.objects.filter(past_day=day).update(past_day=None, mode=Mode.PRACTICE)


@receiver(deal_graded)
def apply_grade(day: Day, **_: object) -> None:
    """Give the level to games that began before the grade, and have the expert play today."""
    from game.play.tasks import expert_plays  # it imports the write path, which imports this

    Game.objects.filter(day=day).exclude(level=day.level).update(level=day.level)
    if day.date == calendar.today():
        enqueue(expert_plays)


@receiver(post_save, sender=Player)
def doubt_sessions_after_change(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **_: object
) -> None:
    """A new password or a ban ends a player's sessions."""
    if not created and (update_fields is None or update_fields & {"password", "is_active"}):
        transaction.on_commit(partial(notices.doubt_sessions, instance.pk))


@receiver(user_logged_out)
def doubt_sessions_after_sign_out(user: Player | None, **_: object) -> None:
    if user is not None:
        transaction.on_commit(partial(notices.doubt_sessions, user.pk))
