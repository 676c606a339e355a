from django.apps import AppConfig
from django.db.models.signals import pre_delete


class LeaguesConfig(AppConfig):
    name = "leaderboard.leagues"

    def ready(self) -> None:
        from game.players.models import Player
        from leaderboard.leagues.membership import leave_all

        pre_delete.connect(leave_all, Player)
