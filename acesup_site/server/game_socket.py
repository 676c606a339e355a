"""The game socket, for a game of any mode."""

from game.play.consumers import GameConsumer
from game.play.logs import load
from game.play.models import Game
from game.play.progress import Progress
from game.puzzles.tables import puzzle_maker
from game.races.showdowns.tables import lockstep_maker


class TableConsumer(GameConsumer):
    """A game in a showdown follows its rounds, and a puzzle's has its actions judged."""

    def load_game(self, game: Game) -> Progress | None:
        make = lockstep_maker(game) if game.policy.lockstep else self.make_live
        progress = load(game)
        if game.policy.judged:
            make = puzzle_maker(progress)
        if make is None:
            return None
        self.make_live = make
        return progress
