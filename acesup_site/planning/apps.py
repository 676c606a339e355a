from django.apps import AppConfig
from django.db.models.signals import post_migrate


class PlanningConfig(AppConfig):
    name = "acesup_site.planning"

    def ready(self) -> None:
        from acesup_site.planning import _groups
        from acesup_site.planning._deeds import record_displacement
        from game.deals.choosing import deal_displaced

        post_migrate.connect(_groups.install, self)
        deal_displaced.connect(record_displacement)
