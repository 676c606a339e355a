from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        from game.play.writing import race_steps_stored
        from game.players.merging import merging
        from game.races._progress import copy_progress
        from game.races.rooms import hand_over

        race_steps_stored.connect(copy_progress)
        merging.connect(hand_over)
