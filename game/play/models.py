import uuid

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone

from game.common.links import site_path
from game.deals import calendar
from game.deals.models import Day, StoredDeal
from game.play.deck_codes import code_of_deck
from game.play.modes import POLICIES, Mode, Policy, Ranking, Secrecy, modes_with
from game.players.models import Player


class GameQuerySet(models.QuerySet["Game"]):
    def of(self, visitor: AbstractBaseUser | AnonymousUser) -> "GameQuerySet":
        return self.filter(player_id=visitor.pk) if visitor.is_authenticated else self.none()

    def dailies(self) -> "GameQuerySet":
        """The games that count: at most one a day for each player."""
        # The mode implies the day, but the database needs both to use its indexes.
        return self.filter(mode=Mode.DAILY, day__isnull=False, set_aside=False)

    def whole_deals(self) -> "GameQuerySet":
        """All but puzzles."""
        return self.exclude(mode__in=modes_with(judged=True))

    def practice(self) -> "GameQuerySet":
        return self.filter(mode__in=[Mode.PRACTICE, Mode.ARCHIVE])

    def still_open(self) -> "GameQuerySet":
        """The daily and race games that can be played now."""
        return self.filter(closed=False, closes_at__gt=timezone.now())

    def unfinished(self) -> "GameQuerySet":
        """The games that are open, and that don't stand at a win."""
        later = LogEntry.objects.filter(game=OuterRef("game"), number__gt=OuterRef("version"))
        won = Ending.objects.filter(~Exists(later), game=OuterRef("pk"), kind=Ending.Kind.WON)
        return self.filter(~Exists(won), closed=False)

    def find(self, public_id: uuid.UUID) -> "Game | None":
        return self.whole_deals().filter(public_id=public_id).select_related("day").first()


class Game(StoredDeal):
    """A deck in one player's hands. With its log, that is the whole game."""

    public_id = models.UUIDField(unique=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    mode = models.CharField(max_length=16, choices=Mode)
    #: The day of a daily, and the day that an archive game replays.
    day = models.ForeignKey(Day, models.PROTECT, null=True, related_name="games")
    past_day = models.ForeignKey(Day, models.SET_NULL, null=True, related_name="+")
    #: During a race's countdown, this is in the future.
    started_at = models.DateTimeField()
    #: Null for a game with no time limit.
    closes_at = models.DateTimeField(null=True)
    #: Whether the log ends in a closing entry. Kept here so that open games can be found.
    closed = models.BooleanField(default=False)
    #: A merge gave its player two games of this day, and the other began first.
    set_aside = models.BooleanField(default=False)
    #: The score of whoever sent the link to this deal. The link may leave out their time.
    cards_to_beat = models.PositiveSmallIntegerField(null=True)
    ms_to_beat = models.PositiveBigIntegerField(null=True)
    #: Staff began it from a day's page in the admin, so it has advice while that day is open.
    test_play = models.BooleanField(default=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "day"],
                condition=models.Q(set_aside=False, day__isnull=False),
                name="one_game_a_day",
            ),
            models.CheckConstraint(
                condition=models.Q(mode=Mode.DAILY, day__isnull=False)
                | (models.Q(day=None) & ~models.Q(mode__in=[Mode.DAILY, ""])),
                name="mode_fits_day",
            ),
        ]
        indexes = [
            models.Index(fields=["player", "day"], name="games_of_player"),
            models.Index(
                fields=["started_at"],
                condition=models.Q(mode__in=modes_with(kept_for_ever=False)),
                name="practice_by_age",
            ),
            models.Index(
                fields=["closes_at"],
                condition=models.Q(closed=False, closes_at__isnull=False),
                name="open_games",
            ),
        ]

    def __str__(self) -> str:
        return str(self.public_id)

    def get_absolute_url(self) -> str:
        return reverse("puzzle_game" if self.policy.judged else "table", args=[self.public_id])

    @classmethod
    def of_day(cls, player: Player, day: Day, **fields: object) -> "Game":
        """An unsaved daily game."""
        fields |= day.deal_fields() | {"closes_at": calendar.closes_at(day.date)}
        return cls(mode=Mode.DAILY, player=player, day=day, **fields)

    @property
    def socket_path(self) -> str:
        return site_path(f"/ws/games/{self.public_id}/")

    @property
    def deal_path(self) -> str:
        """A page where anyone can start a game of this deal. It gives the deck away."""
        # The form trims spaces from a seed, so a seed that has them is sent as its deck.
        by_seed = self.seed and self.seed == self.seed.strip()
        deal = {"seed": self.seed} if by_seed else {"code": code_of_deck(self.deck)}
        level = {"level": self.level} if self.level else {}
        return reverse("practice", query={"rules": self.rules, **deal, **level})

    @property
    def policy(self) -> Policy:
        return POLICIES[self.mode]

    @property
    def is_on_board(self) -> bool:
        return self.policy.ranking is Ranking.BOARD

    @property
    def is_in_room(self) -> bool:
        return self.policy.ranking is Ranking.ROOM

    @property
    def is_private(self) -> bool:
        return self.policy.secrecy is Secrecy.PRIVATE


class LogEntry(models.Model):
    """One action of a game. Rows are only ever added.

    The primary key makes an action count once: if two processes store the same number, one fails.
    """

    pk = models.CompositePrimaryKey("game_id", "number")
    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    #: From 1. It is the game's version after this action.
    number = models.PositiveIntegerField()
    #: An action in notation, or "finish" or "expire" as the last entry.
    action = models.CharField(max_length=8)
    #: The server's clock, in milliseconds from the start of the game.
    at_ms = models.PositiveBigIntegerField()

    class Meta:
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return f"Entry {self.number}"


class Ending(models.Model):
    """A score as it was when reached, stored with the action that reached it."""

    class Kind(models.TextChoices):
        WON = "won"
        STUCK = "stuck"
        FINISHED = "finished"
        EXPIRED = "expired"

    game = models.ForeignKey(Game, models.CASCADE, related_name="endings", db_index=False)
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    cards_left = models.PositiveSmallIntegerField()
    at_ms = models.PositiveBigIntegerField()
    #: Submitted for ranking, and not yet verified or rejected.
    pending = models.BooleanField()
    #: When it was stored, for measuring how long verification takes.
    stored_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "version"], name="one_ending_a_version")
        ]
        indexes = [
            models.Index(fields=["game"], condition=models.Q(pending=True), name="pending_endings")
        ]

    def __str__(self) -> str:
        return f"{self.kind} with {self.cards_left} cards left"


class Presence(models.Model):
    """One server process's latest count of the daily games being played on it."""

    process = models.UUIDField(primary_key=True)
    playing = models.PositiveIntegerField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.playing} playing"
