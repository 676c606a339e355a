import uuid
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Literal, cast
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop, pgettext_lazy

from game.bot import Level
from game.common.links import site_path
from game.deals.hashes import deck_hash
from game.deals.models import LONGEST_TITLE, RULES_CHOICES
from game.deals.seeds import secret_seed
from game.engine import STANDARD
from game.players.models import Player
from game.races.models import LEAST_ROUND_SECONDS, LEVELS, MOST_ROUND_SECONDS, ROUND_SECONDS, Race

MOST_DEALS = 10
#: Of the event that every site starts with. It is stored in English.
DEFAULT_TITLE = gettext_noop("Daily showdown")

Phase = Literal["upcoming", "off", "playing", "break", "finished", "missed", "empty"]


class EventQuerySet(models.QuerySet["Event"]):
    def open_to(self, player: int | None) -> "EventQuerySet":
        """The public events, and those of the player's leagues."""
        if player is None:
            return self.filter(league=None)
        theirs = Event.objects.filter(
            league__memberships__player=player, league__memberships__removed=False
        )
        return self.filter(Q(league=None) | Q(pk__in=theirs))

    def current(self) -> "EventQuerySet":
        """Those that are under way or still to come, soonest first."""
        return self.filter(Q(is_on=True) | Q(dealt__gt=0), outcome="").order_by("starts_at", "pk")

    def past(self) -> "EventQuerySet":
        return self.exclude(outcome="").order_by("-starts_at")


class Event(models.Model):
    """One occasion. When one that repeats begins, its next occasion becomes a row of its own."""

    class Repeats(models.IntegerChoices):
        """The value is the days between occasions."""

        NEVER = 0, pgettext_lazy("how often an event is held", "Once")
        DAILY = 1, pgettext_lazy("how often an event is held", "Daily")
        WEEKLY = 7, pgettext_lazy("how often an event is held", "Weekly")

    class Outcome(models.TextChoices):
        FINISHED = "finished"
        #: Its time passed while the site was down.
        MISSED = "missed"
        EMPTY = "empty", "Nobody came"

    public_id = models.UUIDField(unique=True, default=uuid.uuid4, editable=False)
    #: The same for every occasion of an event that repeats.
    series = models.UUIDField(default=uuid.uuid4, editable=False)
    title = models.CharField(max_length=LONGEST_TITLE)
    starts_at = models.DateTimeField("start")
    repeats = models.PositiveSmallIntegerField(choices=Repeats, default=Repeats.NEVER.value)
    #: The zone whose clocks a repeating event keeps to. Empty for the site's.
    time_zone = models.CharField(max_length=64, blank=True, editable=False)
    level = models.CharField(max_length=8, choices=LEVELS, default=Level.EASY.value)
    rules = models.CharField(max_length=16, choices=RULES_CHOICES, default=STANDARD.name)
    round_seconds = models.PositiveSmallIntegerField(
        "seconds a round",
        default=ROUND_SECONDS,
        validators=[MinValueValidator(LEAST_ROUND_SECONDS), MaxValueValidator(MOST_ROUND_SECONDS)],
    )
    deals = models.PositiveSmallIntegerField(
        default=3, validators=[MinValueValidator(1), MaxValueValidator(MOST_DEALS)]
    )
    is_on = models.BooleanField(
        "on", default=True, help_text="Turned off, it doesn’t start, or it ends after this deal."
    )
    #: Null for a public event.
    league = models.ForeignKey(
        "leagues.League", models.CASCADE, null=True, editable=False, related_name="events"
    )

    #: How many deals have been drawn, and the race of the latest.
    dealt = models.PositiveSmallIntegerField(default=0, editable=False)
    race = models.ForeignKey(Race, models.SET_NULL, null=True, editable=False, related_name="+")
    #: When the next deal will be drawn, if that isn't ``starts_at``.
    due_at = models.DateTimeField(null=True, editable=False)
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True, editable=False)
    successor = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="+"
    )

    objects = EventQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["starts_at"], condition=Q(outcome=""), name="current_events")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.public_id])

    @property
    def has_default_title(self) -> bool:
        return self.league_id is None and self.title == DEFAULT_TITLE

    @property
    def title_shown(self) -> str:
        """A title that somebody chose is shown as they wrote it."""
        return gettext(DEFAULT_TITLE) if self.has_default_title else self.title

    @property
    def socket_path(self) -> str:
        return site_path(f"/ws/events/{self.public_id}/")

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else timezone.get_default_timezone()

    @property
    def phase(self) -> Phase:
        if self.outcome:
            return cast(Phase, self.outcome)
        if self.race:
            return "break" if self.race.settled else "playing"
        return "upcoming" if self.is_on else "off"

    @property
    def next_deal_at(self) -> datetime | None:
        if self.phase == "upcoming":
            return self.due_at or self.starts_at
        return self.due_at if self.phase == "break" else None

    @property
    def takes_entrants(self) -> bool:
        return not self.outcome and self.is_on and self.dealt < self.deals

    def next_start(self, after: datetime) -> datetime:
        """For an event that repeats. It keeps its time of day when the clocks change.

        A date on which they skip that time is left out, as calendars leave it out.
        """
        start = self.starts_at.astimezone(self.zone)
        while True:
            start += timedelta(days=self.repeats)
            if start > after and start.astimezone(UTC).astimezone(self.zone).time() == start.time():
                return start


class EventDeal(models.Model):
    """One of an event's decks. Only its hash is shown until its race is settled."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="drawn")
    race = models.OneToOneField(Race, models.CASCADE, related_name="event_deal")
    deck = models.CharField(max_length=155)
    salt = models.CharField(max_length=32, default=secret_seed)

    def __str__(self) -> str:
        return f"Deal {self.race.number} of {self.event}"

    @property
    def hash(self) -> str:
        return deck_hash(self.salt, self.deck)


class Entrant(models.Model):
    """A place in an event. It is deleted when the event ends: results are in the racers' rows."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    #: They are dealt in if a deal is drawn before this time. An open page keeps extending it.
    here_until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_place")]

    def __str__(self) -> str:
        return f"{self.player} in {self.event}"
