from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class PlayersConfig(AppConfig):
    name = "game.players"

    def ready(self) -> None:
        from game.players.merging import merge_guest

        user_logged_in.connect(merge_guest)
