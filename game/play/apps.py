from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "game.play"

    def ready(self) -> None:
        from game.deals.changing import deal_graded, deal_withdrawn
        from game.play.expert import forget_day
        from game.play.starting import copy_level
        from game.play.tasks import expert_plays_soon

        deal_withdrawn.connect(forget_day)
        deal_graded.connect(copy_level)
        deal_graded.connect(expert_plays_soon)
