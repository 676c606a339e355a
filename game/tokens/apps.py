from django.apps import AppConfig


class TokensConfig(AppConfig):
    name = "game.tokens"

    def ready(self) -> None:
        import game.tokens.signals  # noqa: F401
