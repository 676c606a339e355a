from django.apps import AppConfig
from django.db.models.signals import post_save, pre_delete


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        from game.deals.changing import deal_graded
        from game.play.models import Game
        from game.play.writing import endings_submitted
        from game.players.merging import merging
        from game.players.models import Player
        from leaderboard import placing
        from leaderboard.recording import hand_over
        from leaderboard.tasks import verify_soon

        endings_submitted.connect(verify_soon)
        deal_graded.connect(verify_soon)
        post_save.connect(placing.follow_player, Player)
        pre_delete.connect(placing.follow_deletion, Player)
        pre_delete.connect(placing.follow_deletion, Game)
        merging.connect(hand_over)
