from django.apps import AppConfig


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        from game.play.writing import ending_submitted
        from leaderboard.tasks import verify_soon

        ending_submitted.connect(verify_soon)
