from celery import shared_task

from game.background import enqueue
from game.deals.models import Day
from game.play.models import Ending, Game
from leaderboard.outcome import tell_player
from leaderboard.recording import record_results

_MOST_A_SWEEP = 2000


@shared_task(name="leaderboard.verify")
def verify(game_id: int, version: int | None = None) -> None:
    """Verify and rank a game's pending endings, and tell its player.

    With ``version``, only if the ending there is among them. So however many endings a
    game queues, other games wait behind one replay of it at most.
    """
    waiting = Ending.objects.filter(game_id=game_id, pending=True)
    if version is not None and not waiting.filter(version=version).exists():
        return
    game = Game.objects.filter(pk=game_id).select_related("day", "player").first()
    if game is not None and record_results(game):
        tell_player(game)


@shared_task(name="leaderboard.sweep")
def sweep() -> None:
    """Queue the endings whose task was lost, or never sent."""
    waiting = Ending.objects.filter(pending=True).values_list("game_id", flat=True)
    for game_id in waiting.order_by("game_id").distinct()[:_MOST_A_SWEEP]:
        verify.delay(game_id)


def verify_soon(ending: Ending, **_: object) -> None:
    enqueue(verify, ending.game_id, ending.version)


def sweep_soon(day: Day, **_: object) -> None:
    """Endings of a pinned day wait for its grade."""
    if day.pinned:
        enqueue(sweep)
