"""Deleting a player who may be playing at that moment."""

from django.db import transaction

from game.players.models import Player


@transaction.atomic
def delete_player(player: Player) -> None:
    # Lock the player first, as a worker that is ranking them does, to avoid a deadlock.
    list(Player.objects.filter(pk=player.pk).select_for_update(no_key=True))
    # Lock their games too, or a move stored meanwhile would be left without its game.
    list(player.games.select_for_update().values_list("pk"))
    Player.objects.filter(pk=player.pk).delete()
