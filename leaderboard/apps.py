from django.apps import AppConfig
from django.db.models.signals import post_save


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        from game.deals.choosing import deal_graded
        from game.play.writing import ending_submitted
        from game.players.models import Player
        from leaderboard._recording import copy_bot_mark
        from leaderboard.tasks import sweep_soon, verify_soon

        ending_submitted.connect(verify_soon)
        deal_graded.connect(sweep_soon)
        post_save.connect(copy_bot_mark, Player)
