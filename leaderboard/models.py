from django.db import models

from game.deals.models import Day
from game.play.models import Ending, Game


class Result(models.Model):
    """The verdict on one ending of a daily game.

    No rank is stored. It is counted from an index when asked for, so recording a result
    never rewrites another player's row.
    """

    class Status(models.TextChoices):
        VERIFIED = "verified"
        REJECTED = "rejected"

    ending = models.OneToOneField(Ending, models.CASCADE, related_name="result")
    game = models.ForeignKey(Game, models.CASCADE, related_name="results")
    day = models.ForeignKey(Day, models.PROTECT, related_name="results")
    status = models.CharField(max_length=8, choices=Status)
    reason = models.CharField(max_length=200, blank=True, help_text="Why it was rejected.")
    cards_left = models.PositiveSmallIntegerField()
    #: Cut to tenths of a second, the precision that is shown and ranked.
    time_ms = models.PositiveBigIntegerField()
    peeked = models.BooleanField(default=False)
    undos = models.PositiveIntegerField(default=0)
    #: A copy of the player's mark, so that ranks can be counted from an index alone.
    by_bot = models.BooleanField(default=False)
    #: The game's best verified result, and its best from before any peeking.
    is_best = models.BooleanField(default=False)
    is_best_unpeeked = models.BooleanField(default=False)
    checked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(is_best=True), name="one_best_a_game"
            ),
            models.UniqueConstraint(
                fields=["game"],
                condition=models.Q(is_best_unpeeked=True),
                name="one_best_unpeeked_a_game",
            ),
        ]
        indexes = [
            models.Index(
                fields=["day", "cards_left", "time_ms", "id", "by_bot"],
                condition=models.Q(is_best=True),
                name="board_everyone",
            ),
            models.Index(
                fields=["day", "cards_left", "time_ms", "id", "by_bot"],
                condition=models.Q(is_best_unpeeked=True),
                name="board_no_peeking",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.cards_left} cards left, {self.status}"
