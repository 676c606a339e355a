from django.apps import AppConfig


class DealsConfig(AppConfig):
    name = "game.deals"
