"""The game socket, for a game of any mode."""

from functools import partial

from game.play.consumers import GameConsumer
from game.play.models import Game
from game.play.progress import Progress
from game.races.models import Racer
from game.races.showdowns.rounds import read_rounds
from game.races.showdowns.tables import LockstepGame, Seat


class TableConsumer(GameConsumer):
    """A game in a showdown follows its rounds."""

    def load_game(self, game: Game) -> Progress | None:
        if game.policy.lockstep:
            racer = Racer.objects.filter(game=game).values_list("race_id", "place").first()
            if racer is None:
                return None
            race, place = racer
            self.make_live = partial(LockstepGame, seat=Seat(read_rounds([race])[race], place))
        return super().load_game(game)
