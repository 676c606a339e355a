"""Starting games."""

from django.db import IntegrityError, transaction
from django.utils import timezone

from game.deals import calendar, choosing
from game.deals.seeds import secret_seed
from game.engine import SHUFFLE_VERSION, Deck, Rules, format_deck, shuffle
from game.play.models import Game
from game.play.progress import Progress
from game.play.writing import store
from game.players.models import Player


def start_daily(player: Player) -> Game:
    """The player's game of today's deal: the one they have, or a new one on a new clock."""
    day = choosing.day_for(calendar.today())
    existing = Game.objects.filter(player=player, day=day)
    if game := existing.first():
        return game
    try:
        with transaction.atomic():
            choosing.begin(day)
            closes_at = calendar.closes_at(day.date)
            return _start(
                Game(player=player, day=day, deck=day.deck, rules=day.rules, closes_at=closes_at)
            )
    except IntegrityError:  # they pressed Play twice
        return existing.get()


def start_practice(player: Player, rules: Rules, deal: Deck | str | None = None) -> Game:
    """An unranked game of a deck, of a seed, or else of a random shuffle."""
    game = Game(player=player, rules=rules.name)
    if not isinstance(deal, tuple):
        game.seed, game.shuffle_version = deal or secret_seed(), SHUFFLE_VERSION
        deal = shuffle(game.seed, SHUFFLE_VERSION)
    game.deck = format_deck(deal)
    return _start(game)


@transaction.atomic
def _start(game: Game) -> Game:
    game.started_at = timezone.now()
    game.save()
    opening = Progress.opening(game)
    if opening.ending is not None:
        store([opening])
    return game
