from django.apps import AppConfig
from django.db.models.signals import post_migrate


class PlanningConfig(AppConfig):
    name = "acesup_site.planning"

    def ready(self) -> None:
        from acesup_site.planning import groups

        post_migrate.connect(groups.install, self)
