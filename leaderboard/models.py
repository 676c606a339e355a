from enum import StrEnum

from django.db import models

from game.deals.models import Day
from game.play.models import Ending, Game
from game.play.verification import Verdict
from game.players.models import Player


class View(StrEnum):
    EVERYONE = "everyone"
    NO_PEEKING = "no-peeking"
    #: The rows of EVERYONE that have no rank there, ranked among themselves.
    BOTS = "bots"


class ResultQuerySet(models.QuerySet["Result"]):
    """The moderators' queues. They leave out results that no ruling would put on a board."""

    def held(self) -> "ResultQuerySet":
        return self._could_rank().filter(status=Verdict.HELD)

    def flagged(self) -> "ResultQuerySet":
        return self._could_rank().exclude(flag="")

    def _could_rank(self) -> "ResultQuerySet":
        return self.filter(game__player__is_active=True, game__set_aside=False)


class Result(models.Model):
    """The verdict on one ending of a daily game.

    No rank is stored. It is counted from an index when asked for, so recording a result
    never rewrites another player's row.
    """

    ending = models.OneToOneField(Ending, models.CASCADE, related_name="result")
    game = models.ForeignKey(Game, models.CASCADE, related_name="results")
    day = models.ForeignKey(Day, models.PROTECT, related_name="results")
    status = models.CharField(max_length=12, choices=Verdict)
    reason = models.CharField(max_length=200, blank=True, help_text="Why it isn't verified.")
    #: For wording ``reason`` in any language. Empty for a moderator's words, and in old rows.
    reason_code = models.TextField(blank=True, default="", db_default="", editable=False)
    flag = models.CharField(
        max_length=200, blank=True, help_text="Why it is worth a look. Only moderators see this."
    )
    cards_left = models.PositiveSmallIntegerField()
    #: Cut to tenths of a second, the precision that is shown and ranked.
    time_ms = models.PositiveBigIntegerField()
    peeked = models.BooleanField(default=False)
    undos = models.PositiveIntegerField(default=0)
    #: A copy of whether its player takes no rank, so that ranks are counted from an index alone.
    by_bot = models.BooleanField(default=False)
    #: The game's best verified result, and its best from before any peeking.
    is_best = models.BooleanField(default=False)
    is_best_unpeeked = models.BooleanField(default=False)
    #: The game's points, kept on its best result. A void day gives 0, and then counts in the
    #: standings as neither a day played nor a win.
    points = models.PositiveSmallIntegerField(default=0)
    checked_at = models.DateTimeField(auto_now_add=True)

    objects = ResultQuerySet.as_manager()

    class Meta:
        permissions = [("moderate", "Can watch, approve and disqualify games, and ban players")]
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
            models.Index(
                fields=["day", "cards_left", "time_ms", "id", "by_bot"],
                condition=models.Q(is_best=True, by_bot=True),
                name="board_bots",
            ),
            models.Index(fields=["id"], condition=models.Q(status="held"), name="held_results"),
            models.Index(fields=["id"], condition=~models.Q(flag=""), name="flagged_results"),
        ]

    def __str__(self) -> str:
        return f"{self.game.player}, {self.day}: {self.cards_left} cards left, {self.status}"

    @property
    def player(self) -> Player:
        return self.game.player


class Tally(models.Model):
    """How many rows of a day's board share one score and band of time. Derived from results."""

    pk = models.CompositePrimaryKey("day_id", "view", "cards_left", "from_ms")
    day = models.ForeignKey(Day, models.CASCADE, related_name="+", db_index=False)
    view = models.CharField(max_length=10)
    cards_left = models.SmallIntegerField()
    #: The start of a band of time.
    from_ms = models.IntegerField()
    people = models.IntegerField()
    bots = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.people} with {self.cards_left} cards left"


class Total(models.Model):
    """One player's points over a week, a month or all time. It follows from their results."""

    pk = models.CompositePrimaryKey("player_id", "period")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    #: A ``Period``'s key.
    period = models.CharField(max_length=8)
    points = models.IntegerField()
    days = models.IntegerField()
    wins = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["period", "-points", "player"], name="standings")]

    def __str__(self) -> str:
        return f"{self.points} points in {self.period}"


class Ruling(models.Model):
    """A moderator's decision on a game. It is applied every time the game is verified."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="ruling")
    #: Actions up to this version are accepted as a person's.
    approved_to = models.PositiveIntegerField(default=0)
    #: If not empty, no ending of the game counts. Its player is shown this.
    disqualified_for = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.disqualified_for or "Approved"


class Sighting(models.Model):
    """A member of staff saw a deck while it was secret. Their later endings of it don't count.

    It names the deck and not the day, so it follows a deal that is moved or pinned again.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    deck = models.CharField(max_length=155)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deck"], name="one_sighting")]

    def __str__(self) -> str:
        return f"{self.player} saw a deck"
