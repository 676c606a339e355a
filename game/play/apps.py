from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "game.play"

    def ready(self) -> None:
        from game.deals.choosing import deal_withdrawn
        from game.play.expert import forget_day
        from game.play.tasks import expert_plays_soon

        deal_withdrawn.connect(forget_day)
        deal_withdrawn.connect(expert_plays_soon)
