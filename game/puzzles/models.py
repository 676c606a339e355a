import base64
import hashlib

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

from game.analysis import Theme
from game.deals.models import RULES_CHOICES
from game.play.models import Game
from game.players.models import Player
from game.puzzles.skills import FIRST_DEVIATION, Skill


class Puzzle(models.Model):
    """A position with a proven win. It is never deleted, only retired."""

    code = models.CharField(max_length=8, unique=True)
    position = models.TextField()
    rules = models.CharField(max_length=16, choices=RULES_CHOICES)
    #: The simplest win, and the themes, each with spaces between.
    moves = models.TextField()
    themes = models.CharField(max_length=80)
    first_rating = models.SmallIntegerField()
    rating = models.FloatField()
    deviation = models.FloatField(default=FIRST_DEVIATION)
    #: Of the tries that were rated.
    tries = models.PositiveIntegerField(default=0)
    solves = models.PositiveIntegerField(default=0)
    #: Nobody has been given it yet.
    fresh = models.BooleanField(default=True)
    retired = models.BooleanField(default=False)
    #: The day whose puzzle it is, and which of that day's, from 0 for the easiest.
    daily_date = models.DateField(null=True)
    daily_slot = models.PositiveSmallIntegerField(null=True)

    class Meta:
        default_permissions = ["view"]
        permissions = [("retire_puzzle", "Can retire and restore puzzles")]
        constraints = [
            models.UniqueConstraint(fields=["daily_date", "daily_slot"], name="one_puzzle_a_slot")
        ]
        indexes = [
            models.Index(
                fields=["rating", "themes", "retired", "daily_date", "id"], name="puzzles_by_rating"
            ),
            models.Index(fields=["rating"], condition=models.Q(fresh=True), name="fresh_puzzles"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.code])

    @staticmethod
    def code_of(position: str, rules: str) -> str:
        """It follows from the puzzle, so that none is stored twice."""
        digest = hashlib.sha256(f"{rules} {position}".encode()).digest()
        return base64.b32encode(digest[:5]).decode().lower()

    @property
    def theme_list(self) -> list[Theme]:
        return list(map(Theme, self.themes.split()))

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.deviation)


class Run(models.Model):
    """Ever harder puzzles, until the first miss."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_runs")
    started_at = models.DateTimeField(default=timezone.now)
    solved = models.PositiveIntegerField(default=0)
    ended = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(ended=False), name="one_run_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Run of {self.solved}"


class Mistake(models.Model):
    """A round of a player's own game that they ended worse than they could have."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="mistakes", db_index=False)
    round = models.PositiveSmallIntegerField()
    #: The round's opening. Past the next deal its stock is sorted, as the deck may be secret.
    position = models.TextField()
    #: The share of their chances that it gave up, in percent.
    cost = models.PositiveSmallIntegerField()
    tried_at = models.DateTimeField(null=True)
    mended = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "round"], name="one_mistake_a_round")
        ]

    def __str__(self) -> str:
        return f"Round {self.round} of game {self.game_id}"


class Sifted(models.Model):
    """Marks a game whose mistakes have been collected, even if it had none."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="sifted")

    class Meta:
        verbose_name = "game searched for mistakes"
        verbose_name_plural = "games searched for mistakes"

    def __str__(self) -> str:
        return f"Game {self.game_id} is sifted"


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def of(self, visitor: AbstractBaseUser | AnonymousUser) -> "AttemptQuerySet":
        return self.filter(player_id=visitor.pk) if visitor.is_authenticated else self.none()

    def undecided(self) -> "AttemptQuerySet":
        return self.filter(outcome="").exclude(puzzle__retired=True)

    def rated(self) -> "AttemptQuerySet":
        """Oldest first."""
        return self.filter(rating__isnull=False).order_by("decided_at", "pk")


class Attempt(models.Model):
    """One player's try at a puzzle, a mistake or a lesson's example. Its moves are its game's."""

    class Outcome(models.TextChoices):
        """Whichever came first. Nothing later changes it."""

        SOLVED = "solved"
        MISSED = "missed"
        HELPED = "helped"

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    #: Null once the game has been cleared away.
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="attempt")
    started_at = models.DateTimeField(default=timezone.now)

    #: Exactly one of these three is set.
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, null=True, related_name="attempts")
    mistake = models.ForeignKey(Mistake, models.CASCADE, null=True, related_name="attempts")
    lesson = models.CharField(max_length=16, blank=True)

    #: It is the player's first try at its puzzle, and so the only one that can be rated.
    is_first = models.BooleanField(default=False)
    #: The site chose the puzzle as the player's next one: of any theme, or of ``theme``.
    is_next = models.BooleanField(default=False)
    theme = models.CharField(max_length=16, blank=True)
    run = models.ForeignKey(Run, models.CASCADE, null=True, related_name="attempts")

    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    decided_at = models.DateTimeField(null=True)
    saw_solution = models.BooleanField(default=False)
    #: It was played to the end, whatever went before.
    finished = models.BooleanField(default=False)

    #: The puzzle's rating as the attempt began.
    puzzle_rating = models.FloatField(null=True)
    puzzle_deviation = models.FloatField(null=True)
    #: Only if it was rated: the player's rating after it, and how many points that moved.
    rating = models.FloatField(null=True)
    deviation = models.FloatField(null=True)
    change = models.SmallIntegerField(null=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "puzzle"], condition=models.Q(is_first=True), name="one_first_try"
            )
        ]
        indexes = [
            models.Index(fields=["player", "puzzle"], name="attempts_of_player"),
            models.Index(fields=["player", "decided_at"], name="attempts_in_order"),
        ]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    def get_absolute_url(self) -> str:
        """A puzzle's own link is its table, so that the address bar always has one to send."""
        if self.puzzle is not None:
            return self.puzzle.get_absolute_url()
        assert self.game is not None
        return reverse("puzzle_game", args=[self.game.public_id])

    @property
    def skill(self) -> Skill | None:
        """The player's, after a rated attempt."""
        if self.rating is None or self.deviation is None:
            return None
        return Skill(self.rating, self.deviation)
