"""New guests with a row of games each, made straight in the database."""

from collections.abc import Callable
from functools import cache
from random import Random

from django.db import transaction
from django.utils import timezone

from benchmarks._site import Seat, guests, seats_at
from game.bot import Casual
from game.deals import calendar, days
from game.engine import UNDO, Action, History, format_deck, parse_action, shuffle
from game.play.models import Game
from game.players.models import Player
from game.puzzles.attempts import begin
from game.puzzles.models import Puzzle
from game.puzzles.stock import ensure_stock
from game.puzzles.verdicts import Verdict, verdict_with_sight

#: The share of puzzles in which the player misses, takes that back, and goes on to win.
_MISSES = 0.5

#: Starts a game for a new guest, and gives the actions to play in it.
Starter = Callable[[Player, Random], tuple[Game, list[Action]]]


@transaction.atomic
def rows_of_seats(start: Starter, rows: int, actions: int) -> list[list[Seat]]:
    """Each row has games for so many actions. Its first is under way, so endings come evenly."""
    chance, made = Random(start.__name__), [[] for _ in range(rows)]
    for row in made:
        while sum(len(seat.line) for seat in row) < actions:
            (player,) = cookies = guests(1)
            game, line = start(player, chance)
            played = 0 if row else chance.randrange(len(line))
            row += seats_at([game], [(list(map(str, line)), played)], cookies)
    return made


def daily(player: Player, chance: Random) -> tuple[Game, list[Action]]:
    days.begin(day := days.ensure_day(calendar.today()))
    return _played_casually(Game.of_day(player, day), chance)


def practice(player: Player, chance: Random) -> tuple[Game, list[Action]]:
    deck = format_deck(shuffle(str(chance.random())))
    return _played_casually(Game(mode="practice", player=player, deck=deck), chance)


def puzzle(player: Player, chance: Random) -> tuple[Game, list[Action]]:
    """A first try, so it is rated."""
    chosen = chance.choice(_puzzles())
    game = begin(player, chosen).game
    history = game.opening()
    line = history.until_ending(map(parse_action, chosen.moves.split()))
    if chance.random() < _MISSES:
        for at in chance.sample(range(len(line)), len(line)):
            if misses := _misses(history.replay(line[:at])):
                return game, [*line[:at], chance.choice(misses), UNDO, *line[at:]]
    return game, line


@cache
def _puzzles() -> list[Puzzle]:
    ensure_stock()
    return list(Puzzle.objects.order_by("pk"))


def _misses(history: History) -> list[Action]:
    actions = history.rules.legal_actions(history.position)
    return [each for each in actions if verdict_with_sight(history.play(each)) is Verdict.MISSED]


def _played_casually(game: Game, chance: Random) -> tuple[Game, list[Action]]:
    game.started_at = timezone.now()
    game.save()
    start = game.opening()
    moves = Casual(str(chance.random())).play(start.position, start.rules).moves
    return game, start.until_ending(moves)
