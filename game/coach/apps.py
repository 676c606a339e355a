from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "game.coach"

    def ready(self) -> None:
        from game.coach.tasks import review_soon
        from game.play.writing import games_decided

        games_decided.connect(review_soon)
