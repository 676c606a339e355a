from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "acesup_site"

    def ready(self) -> None:
        # Tasks are sent through whichever Celery app exists, so ours must come first.
        import acesup_site.celery  # noqa: F401
