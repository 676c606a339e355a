from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "game.coach"

    def ready(self) -> None:
        import game.coach.signals  # noqa: F401
