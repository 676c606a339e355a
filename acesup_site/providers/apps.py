from django.apps import AppConfig


class ProvidersConfig(AppConfig):
    name = "acesup_site.providers"
    verbose_name = "Sign-in"

    def ready(self) -> None:
        import acesup_site.providers.signals  # noqa: F401
