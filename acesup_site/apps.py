from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class SiteConfig(AppConfig):
    name = "acesup_site"

    def ready(self) -> None:
        # Tasks are sent through whichever Celery app exists, so ours must come first.
        import acesup_site.celery  # noqa: F401
        from acesup_site.player_data.merging import merge_on_sign_in

        user_logged_in.connect(merge_on_sign_in)
