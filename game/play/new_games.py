"""Starting games."""

from collections.abc import Sequence

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import ngettext

from game.bot import Level
from game.common import rate_limits
from game.common.task_queue import enqueue
from game.deals import calendar, days, spares
from game.deals.models import Day
from game.deals.seeds import secret_seed
from game.deals.tasks import keep_ahead
from game.engine import SHUFFLE_VERSION, Action, Deck, Rules, format_deck, shuffle
from game.play.lookups import players_daily
from game.play.models import Game
from game.play.modes import Mode
from game.play.progress import Progress
from game.play.write_path import store
from game.players.models import Player

_KEPT_IN_A_RETRY = ["seed", "shuffle_version", "cards_to_beat", "ms_to_beat", "test_play"]


def start_daily(player: Player) -> Game:
    """Resume the player's game of today's deal, or start it and its clock."""
    day = days.ensure_day(calendar.today())
    if game := players_daily(player.pk, day):
        return game
    try:
        with transaction.atomic():
            days.begin(day)
            return _start(Game.of_day(player, day))
    except IntegrityError:  # they pressed Play twice
        return Game.objects.dailies().get(player=player, day=day)


def start_practice(
    player: Player, rules: Rules, deal: Deck | Level | str = Level.RANDOM, **fields: object
) -> Game:
    """An unranked game of a deck, a level or a seed."""
    _count_practice(player)
    game = Game(mode=Mode.PRACTICE, player=player, rules=rules.name, **fields)
    if isinstance(deal, Level):
        game.level, deal = deal, _take_seed(deal, rules)
    if isinstance(deal, str):
        game.seed, game.shuffle_version = deal, SHUFFLE_VERSION
        deal = shuffle(deal, SHUFFLE_VERSION)
    game.deck = format_deck(deal)
    return _start(game)


def start_retry(original: Game, played: Sequence[Action] = ()) -> Game:
    """A practice game of the same deal, with ``played`` already in its log."""
    _count_practice(original.player)
    origin = {name: getattr(original, name) for name in _KEPT_IN_A_RETRY}
    game = Game(player=original.player, **original.deal_fields(), **origin)
    game.past_day = original.day or original.past_day
    game.mode = Mode.ARCHIVE if game.past_day else Mode.PRACTICE
    return _start(game, played)


def start_past_daily(player: Player, day: Day) -> Game:
    """An unranked game of a daily. The caller makes sure that it is no longer secret."""
    _count_practice(player)
    return _start(Game(mode=Mode.ARCHIVE, player=player, past_day=day, **day.deal_fields()))


def start_puzzle_game(player: Player, position: str, rules: str) -> Game:
    # Without the spaces round its slashes, it fits where a deck goes, unless all 52 are dealt.
    deck = position.replace(" / ", "/")
    return _start(Game(mode=Mode.PUZZLE, player=player, deck=deck, rules=rules))


def _count_practice(player: Player) -> None:
    if most := settings.PRACTICE_GAMES_AN_HOUR:
        refusal = ngettext(
            "You may start %(count)s practice game an hour. Try again later.",
            "You may start %(count)s practice games an hour. Try again later.",
            most,
        ) % {"count": most}
        rate_limits.count(f"{most}/hour", "practice", player.pk, refusal)


def _take_seed(level: Level, rules: Rules) -> str:
    if level is Level.RANDOM:
        return secret_seed()
    seed = spares.take_seed(level, rules)
    enqueue(keep_ahead)
    return seed


@transaction.atomic
def _start(game: Game, played: Sequence[Action] = ()) -> Game:
    game.started_at = timezone.now()
    game.save()
    steps = [Progress.opening(game)]
    for action in played:
        steps.append(steps[-1].play(action, game.started_at))
    if played or steps[0].ending is not None:
        store(steps)
    return game
