from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_delete, pre_save


class DealsConfig(AppConfig):
    name = "game.deals"

    def ready(self) -> None:
        from game.deals import ramp
        from game.deals.choosing import keep_begun_deal
        from game.deals.models import Day

        pre_save.connect(keep_begun_deal, Day)
        pre_delete.connect(keep_begun_deal, Day)
        post_migrate.connect(ramp.install, self)
