"""Finding one player's game. Every visit does it several times, so it bypasses the ORM."""

from uuid import UUID

from django.http import Http404, HttpRequest

from game.common import sql
from game.deals.models import Day
from game.play.models import Game


def players_game(player: int | None, public_id: UUID) -> Game | None:
    return sql.find(Game, public_id=public_id, player=player) if player else None


def visitors_game(request: HttpRequest, public_id: UUID, missing: str) -> Game:
    """The visitor's game of that id, with its day, or else a 404 that says ``missing``.

    A puzzle's game isn't found, since nothing that is done with a whole deal applies to it.
    """
    if (game := players_game(request.user.pk, public_id)) is None or game.policy.judged:
        raise Http404(missing)
    if game.day_id:
        game.day = sql.find(Day, id=game.day_id)
    return game


def players_daily(player: int | None, day: Day | None) -> Game | None:
    """The game that counts, whether or not it has a result."""
    return sql.find(Game, player=player, day=day.pk, set_aside=False) if player and day else None
