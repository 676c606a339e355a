from django.apps import AppConfig


class PlayersConfig(AppConfig):
    name = "game.players"

    def ready(self) -> None:
        import game.players.signals  # noqa: F401
