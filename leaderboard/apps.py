from django.apps import AppConfig
from django.db.models.signals import post_save


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        from game.play.writing import ending_submitted
        from game.players.models import Player
        from leaderboard._recording import copy_bot_mark
        from leaderboard.tasks import verify_soon

        ending_submitted.connect(verify_soon)
        post_save.connect(copy_bot_mark, Player)
