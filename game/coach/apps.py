from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "game.coach"

    def ready(self) -> None:
        from game.coach.models import hand_over
        from game.coach.tasks import review_soon
        from game.play.writing import games_decided
        from game.players.merging import merging

        games_decided.connect(review_soon)
        merging.connect(hand_over)
