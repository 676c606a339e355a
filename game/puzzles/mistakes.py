"""Decisions from a player's reviewed games, which come back until they get them right."""

from contextlib import suppress
from itertools import islice

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.analysis import AS_GOOD, Round
from game.coach.assessments import judgement_of
from game.coach.models import Advice, Review
from game.engine import ALL_CARDS, COLUMNS, Position
from game.play.logs import logs_of
from game.play.models import Game
from game.play.secrecy import resembles_open_daily
from game.players.models import Player
from game.puzzles.attempts import NoneLeftError, begin, resume, starting
from game.puzzles.models import Attempt, Mistake, Sifted

#: A game dealt straight through would otherwise give a dozen.
_MOST_A_GAME = 3
#: A request sifts this many games, newest first, and leaves older ones to the next.
_BATCH = 10


def mistakes_of(player: int | None) -> QuerySet[Mistake]:
    return Mistake.objects.filter(game__player=player)


def collect_mistakes(player: int | None) -> None:
    reviewed = Game.objects.filter(player=player, review__status=Review.Status.READY, sifted=None)
    own_play = reviewed.exclude(advice__kind=Advice.Kind.WATCH).order_by("-pk")
    # Like its review, a game that is too like an open daily waits for the day to close.
    ready = (game for game in own_play[: 10 * _BATCH] if not resembles_open_daily(game))
    if not (games := list(islice(ready, _BATCH))):
        return
    logs = logs_of(games)
    found = {}  # by position, since a deal may have been played more than once
    for game in games:
        slips = filter(_is_mistake, judgement_of(game, logs[game.pk]).rounds)
        for each in sorted(slips, key=lambda each: each.kept)[:_MOST_A_GAME]:
            mistake = _mistake_in(game, each)
            found[mistake.position] = mistake
    waiting = mistakes_of(player).filter(mended=False, position__in=list(found))
    for position in waiting.values_list("position", flat=True):
        found.pop(position, None)
    # Another tab may have been quicker, or a game may have just been deleted.
    with suppress(IntegrityError), transaction.atomic():
        Sifted.objects.bulk_create(Sifted(game=game) for game in games)
        Mistake.objects.bulk_create(found.values())


def _is_mistake(played: Round) -> bool:
    # A table that holds the whole deck is too long for a game to store as its position.
    return played.kept < AS_GOOD and played.opening.on_table < len(ALL_CARDS)


def _mistake_in(game: Game, played: Round) -> Mistake:
    columns, stock = played.opening.columns, played.opening.stock
    # A round with a stock is judged as it is dealt on, so its player has seen the next four cards.
    position = Position(columns, (*stock[:COLUMNS], *sorted(stock[COLUMNS:])))
    cost = int(100 * (1 - played.kept))
    return Mistake(game=game, round=played.number, position=str(position), cost=cost)


def start_mistake(player: Player) -> Attempt:
    """New ones come first, and then whichever has waited longest."""
    collect_mistakes(player.pk)
    with starting(player):
        if attempt := resume(player.attempts.filter(mistake__mended=False)):
            return attempt
        waiting = mistakes_of(player.pk).filter(mended=False)
        mistake = waiting.order_by(F("tried_at").asc(nulls_first=True), "-game_id", "-cost").first()
        if mistake is None:
            raise NoneLeftError(_("You have no mistakes left to put right."))
        Mistake.objects.filter(pk=mistake.pk).update(tried_at=timezone.now())
        return begin(player, mistake=mistake)
