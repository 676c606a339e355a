from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "leaderboard.ratings"

    def ready(self) -> None:
        from leaderboard.ratings import signals  # noqa: F401
