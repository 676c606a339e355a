from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "game.events"

    def ready(self) -> None:
        from game.events import signals  # noqa: F401
