from django.db import models

from game.play.models import Game
from game.players.models import Player


class Advice(models.Model):
    """One use of help in a practice game: the record of it, and its answer."""

    class Kind(models.TextChoices):
        HINT = "hint"
        CAN_WIN = "can-win", "Can I still win?"
        WATCH = "watch", "Watch a bot"
        #: The game began at `version`, from a review.
        RETRY = "retry", "Retry from here"

    class Status(models.TextChoices):
        WAITING = "waiting"
        WORKING = "working"
        ANSWERED = "answered"
        UNPROVED = "unproved"

    game = models.ForeignKey(Game, models.CASCADE, related_name="advice")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    #: The bot that answers. The oracle needs the solver, so a worker answers for it.
    bot = models.CharField(max_length=8, blank=True)
    #: The game's version that was asked about.
    version = models.PositiveIntegerField()
    asked_at = models.DateTimeField()
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    answer = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "advice"
        indexes = [
            models.Index(fields=["player", "asked_at"], name="advice_of_player"),
            models.Index(
                fields=["asked_at"], condition=models.Q(status="waiting"), name="waiting_advice"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} at version {self.version}"


class Review(models.Model):
    """What the solver and the expert make of a game's best ending. Lines are in notation."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        FAILED = "failed"

    game = models.OneToOneField(Game, models.CASCADE, related_name="review")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    #: When its player first asked to see it. Reviews that have been asked for are made first.
    wanted_at = models.DateTimeField(null=True)
    #: When a worker last took it on.
    begun_at = models.DateTimeField(null=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    cards_left = models.PositiveSmallIntegerField(null=True)
    expert_cards_left = models.PositiveSmallIntegerField(null=True)
    line = models.TextField(blank=True)
    #: The fewest cards that could still be left, at the start and after each action of the line.
    reachable = models.JSONField(default=list)
    #: The steps after the turning point that cost more cards, and were mistakes.
    later_mistakes = models.JSONField(default=list)
    #: This field and those below are empty if the player reached the best possible score.
    turning_step = models.PositiveIntegerField(null=True)
    turning_round = models.PositiveSmallIntegerField(null=True)
    verdict = models.CharField(max_length=8, blank=True)
    expert_plan = models.TextField(blank=True)
    expert_keeps_best = models.BooleanField(default=False)
    better_line = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(status="waiting"), name="waiting_reviews"
            )
        ]

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"


class Assessment(models.Model):
    """How well a game was played up to its first ending. Nothing later changes it."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="assessment")
    ready = models.BooleanField(default=False)
    #: Null for a game that was given up early.
    accuracy = models.PositiveSmallIntegerField(null=True)
    #: In a daily, the actions played at each key decision, by ``assessments.situation``.
    choices = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(fields=["game"], condition=models.Q(ready=False), name="unassessed_games")
        ]

    def __str__(self) -> str:
        return f"Accuracy of game {self.game_id}"
