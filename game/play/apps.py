from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "game.play"

    def ready(self) -> None:
        import game.play.signals  # noqa: F401
