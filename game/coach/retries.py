"""Starting a practice game from a point in a review."""

from django.db import transaction
from django.utils.translation import gettext as _

from game.coach.advice import TOO_LIKE_THE_DAILY
from game.coach.models import Advice, Review
from game.coach.reports import Line, actions_of
from game.common.refusals import RefusedError
from game.engine import Status
from game.play.models import Game
from game.play.new_games import start_retry
from game.play.secrecy import holds_secret, resembles_open_daily

#: A retry copies its earlier actions into a new log. No real game needs this many.
LATEST_STEP = 500


def retry(game: Game, line: Line, step: int) -> Game:
    if holds_secret(game):
        raise RefusedError(
            _("This deal can't be practised until its day closes or its race ends."), 403
        )
    if resembles_open_daily(game):
        raise RefusedError(TOO_LIKE_THE_DAILY, 403)
    review = Review.objects.filter(game=game, status=Review.Status.READY).first()
    if review is None:
        raise RefusedError(_("This game has no review yet."))
    actions = actions_of(review, line)
    last = min(len(actions), LATEST_STEP)
    if not 0 <= step <= last:
        # Translators: Keep "step:", which is the name of a field.
        raise RefusedError(_("step: Choose one from 0 to %(last)s.") % {"last": last}, 422)
    if game.opening().replay(actions[:step]).status is not Status.PLAYING:
        # Translators: Keep "step:", which is the name of a field.
        raise RefusedError(_("step: The game is over there. Choose an earlier one."), 422)
    with transaction.atomic():
        retried = start_retry(game, actions[:step])
        Advice.objects.create(
            game=retried,
            player_id=game.player_id,
            kind=Advice.Kind.RETRY,
            version=step,
            asked_at=retried.started_at,
            status=Advice.Status.ANSWERED,
            answer={"line": line},
        )
    return retried
