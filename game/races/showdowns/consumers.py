"""The game socket, for a game of any mode."""

from functools import partial

from game.common import sql
from game.play.consumers import GameConsumer
from game.play.models import Game
from game.play.progress import Progress
from game.races.models import Racer
from game.races.showdowns.rounds import read_times
from game.races.showdowns.tables import LockstepGame, Seat


class TableConsumer(GameConsumer):
    """A game in a showdown follows its rounds."""

    def load_game(self, game: Game) -> Progress | None:
        if game.policy.lockstep:
            racer = sql.find(Racer, game=game.pk)
            if not (racer and (times := read_times(racer.race_id))):
                return None
            self.make_live = partial(LockstepGame, seat=Seat(times, racer.place))
        return super().load_game(game)
