from django.apps import AppConfig


class CommunityConfig(AppConfig):
    name = "acesup_site.community"

    def ready(self) -> None:
        from acesup_site.community import signals  # noqa: F401
