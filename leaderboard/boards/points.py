"""What one daily adds to the standings. templates/leaderboard/points.html explains it."""

from game.engine import WIN

FOR_TURNING_UP = 5
FOR_THE_BEST_SCORE = 10


def points_for(cards_left: int, best: int | None, peeked: bool) -> int:
    """Points depend on no other player's result, so a new result never changes another's."""
    for_the_score = max(0, FOR_THE_BEST_SCORE - (cards_left - (best or WIN)))
    return FOR_TURNING_UP + for_the_score * (1 if peeked else 2)
