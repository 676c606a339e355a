import logging
from contextlib import suppress

from django.utils import timezone

from game.common.refusals import RefusedError
from game.common.task_queue import lane_task
from game.events.lifecycle import advance_event, is_due
from game.events.models import Event

_logger = logging.getLogger(__name__)


@lane_task("events.advance")
def advance() -> bool:
    """Do what is due in every event. The schedule runs it, and so does whoever watches one."""
    now = timezone.now()
    for event in Event.objects.current().filter(starts_at__lte=now).select_related("race"):
        try:
            with suppress(RefusedError):  # it has just been cancelled
                if is_due(event, now):
                    advance_event(event)
        except Exception:  # the other events must go on
            _logger.exception("Couldn't advance event %s.", event.public_id)
    return False
