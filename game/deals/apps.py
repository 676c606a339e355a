from django.apps import AppConfig
from django.db.models.signals import post_migrate


class DealsConfig(AppConfig):
    name = "game.deals"

    def ready(self) -> None:
        from game.deals import ramp, signals  # noqa: F401

        post_migrate.connect(ramp.install, self)
