from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        import game.races.signals  # noqa: F401
