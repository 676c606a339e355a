"""Asking for advice, and answering it. Fair bots answer at once; the solver answers in a worker."""

import math
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from game.analysis import NotProvedError, Oracle, make_bot, outlook
from game.bot import View, hint
from game.coach.models import Advice
from game.common.phrases import worded
from game.common.refusals import RefusedError
from game.engine import WIN, History, Phrase, Status, parse_start
from game.play.logs import DamagedLogError, load, steps_after
from game.play.models import Game
from game.play.progress import Progress
from game.play.secrecy import resembles_open_daily
from game.players.models import Player
from game.solver import Budget

#: How many questions a player may ask in a minute: of any kind, and of the solver.
MOST_A_MINUTE = 120
MOST_SOLVES_A_MINUTE = 20
#: Workers skip a question older than this, because its player has stopped waiting.
PATIENCE = timedelta(seconds=6)
BUDGET = Budget(seconds=15, megabytes=128)
TOO_LIKE_THE_DAILY = gettext_lazy(
    "This deal is today's daily, or very like it. Help opens when the day closes."
)

_MINUTE = timedelta(minutes=1)


def ask_for_advice(game: Game, kind: Advice.Kind, bot: str, version: int | None) -> Advice:
    """Record the question, with its answer unless that needs the solver."""
    _check_pace(game.player_id, bot)  # before the replay, so that a refusal is cheap
    if resembles_open_daily(game):
        raise RefusedError(TOO_LIKE_THE_DAILY, 403)
    progress = load(game)
    # A stuck player may want to know how far to undo.
    open_to = (Status.PLAYING, Status.STUCK) if kind is Advice.Kind.CAN_WIN else (Status.PLAYING,)
    if progress.closed or progress.history.status not in open_to:
        raise RefusedError(_("The game has ended, so there is nothing to play."))
    if version not in (None, progress.version):
        reason = _("The game has moved on, to version %(version)s.")
        raise RefusedError(reason % {"version": progress.version})

    advice = Advice(
        game=game, player_id=game.player_id, kind=kind, bot=bot, version=progress.version
    )
    if bot != Oracle.name:
        advice.status, advice.answer = Advice.Status.ANSWERED, _answer(advice, progress.history)
    with transaction.atomic():
        # Lock the player, or many questions at once would all pass the limit.
        Player.objects.select_for_update(no_key=True).get(pk=game.player_id)
        _check_pace(game.player_id, bot)
        advice.asked_at = timezone.now()
        advice.save()
    return advice


def answer_one() -> bool:
    """Answer the oldest question that waits for the solver. Returns whether there was one."""
    waiting = Advice.objects.filter(
        status=Advice.Status.WAITING, asked_at__gt=timezone.now() - PATIENCE
    )
    advice = waiting.order_by("asked_at").select_related("game").first()
    if advice is None:
        return False
    if waiting.filter(pk=advice.pk).update(status=Advice.Status.WORKING):
        try:
            status, answer = Advice.Status.ANSWERED, _answer(advice, _history_asked_about(advice))
        except (NotProvedError, DamagedLogError):
            status, answer = Advice.Status.UNPROVED, {}
        Advice.objects.filter(pk=advice.pk).update(status=status, answer=answer)
    return True


def is_unanswered(advice: Advice) -> bool:
    """Whether no worker took the question in time, or the one that did has died."""
    waited = timezone.now() - advice.asked_at
    if advice.status == Advice.Status.WORKING:
        return waited > 2 * PATIENCE + timedelta(seconds=BUDGET.seconds)
    return advice.status == Advice.Status.WAITING and waited > PATIENCE


def worded_answer(advice: Advice) -> dict[str, Any]:
    """The answer, with a hint's reason in the active language."""
    answer: dict[str, Any] = advice.answer
    if "reason" not in answer or get_language() == settings.LANGUAGE_CODE:
        return answer
    reason = answer["reason"]
    if not isinstance(reason, Phrase):
        # Only the English is stored, but the expert says the same of the same table.
        again = _answer(advice, _history_asked_about(advice))["reason"]
        reason = again if again == reason else reason
    return {**answer, "reason": worded(reason)}


def _check_pace(player_id: int, bot: str) -> None:
    now = timezone.now()
    recent = Advice.objects.filter(player_id=player_id, asked_at__gt=now - _MINUTE)
    limits = [(recent, MOST_A_MINUTE)]
    if bot == Oracle.name:
        limits.append((recent.filter(bot=bot), MOST_SOLVES_A_MINUTE))
    for asked, most in limits:
        times = asked.order_by("-asked_at").values_list("asked_at", flat=True)
        for oldest in times[most - 1 : most]:
            seconds = max(1, math.ceil((oldest + _MINUTE - now).total_seconds()))
            reason = _("That is a lot of questions. Ask again in %(seconds)s s.")
            raise RefusedError(reason % {"seconds": seconds}, 429, seconds)


def _history_asked_about(advice: Advice) -> History:
    progress = Progress.opening(advice.game)
    steps = steps_after(progress)
    while progress.version < advice.version:
        progress = next(steps)
    return progress.history


def _answer(advice: Advice, history: History) -> dict[str, Any]:
    position, rules = history.position, history.rules
    if advice.kind == Advice.Kind.HINT:
        given = hint(View.of(position, rules))
        return {"move": str(given.action), "reason": given.reason}
    if advice.kind == Advice.Kind.WATCH:
        bot = make_bot(advice.bot, budget=BUDGET)
        moves = history.until_ending(bot.play(position, rules).moves)
        return {"moves": [str(move) for move in moves], "sees_stock": bot.sees_stock}
    seen = outlook(parse_start(advice.game.deck), rules, history.line(), BUDGET)
    return {
        "can_win": seen.cards_left == WIN,
        "cards_left": seen.cards_left,
        "undos_to_win": seen.undos_to_win,
    }
