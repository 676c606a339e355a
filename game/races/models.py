import secrets
import uuid
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop, pgettext_lazy

from game.bot import BANDS, Level
from game.deals.models import LEVEL_CHOICES, RULES_CHOICES
from game.engine import STANDARD
from game.play.models import Game
from game.play.reasons import code_of
from game.play.verification import Verdict
from game.players.models import Player

#: No two look alike, and with no vowels they spell nothing.
CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 8
#: The levels that are proven winnable.
LEVELS = {str(level): LEVEL_CHOICES[level] for level in BANDS}
#: In English, for the feeds and the API. ``bot_names.py`` words them for a page.
BOTS = {
    "novice": gettext_noop("Novice bot"),
    "casual": gettext_noop("Casual bot"),
    "expert": gettext_noop("Expert bot"),
}
#: The limit on a showdown's round.
ROUND_SECONDS, LEAST_ROUND_SECONDS, MOST_ROUND_SECONDS = 15, 5, 120
_VERDICTS = {each.value: each.label for each in Verdict if each is not Verdict.DISQUALIFIED}


class Format(models.TextChoices):
    RACE = "race", pgettext_lazy("a room's format", "Race")
    #: A race in lockstep.
    SHOWDOWN = "showdown", pgettext_lazy("a room's format", "Showdown")


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Room(models.Model):
    """Where people gather for one race after another. Its phase is never stored."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    level = models.CharField(max_length=8, choices=LEVELS, default=Level.EASY.value)
    rules = models.CharField(max_length=16, choices=RULES_CHOICES, default=STANDARD.name)
    format = models.CharField(max_length=8, choices=Format, default=Format.RACE.value)
    round_seconds = models.PositiveSmallIntegerField(default=ROUND_SECONDS)
    #: The race under way, or the last one.
    race = models.ForeignKey("Race", models.SET_NULL, null=True, related_name="+")
    #: When its members were last known to be there.
    used_at = models.DateTimeField(db_index=True)
    #: While a quick race gathers players: when bots will fill it, and the seed of its deal.
    fills_at = models.DateTimeField(null=True)
    quick_seed = models.CharField(max_length=200, blank=True)
    #: Whether the next quick racer of its format is sent here.
    gathering = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["format"], condition=models.Q(gathering=True), name="one_gathering_a_format"
            )
        ]

    def __str__(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])


class Member(models.Model):
    """One of a room's seats. The host is the earliest to join of the people who are present."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    #: Null for the server's own bots.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    bot = models.CharField(max_length=8, choices=BOTS, blank=True)
    #: The member counts as connected until this time. An open socket keeps extending it.
    here_until = models.DateTimeField()
    #: How many rivals they have finished ahead of, in this room.
    score = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat")]

    def __str__(self) -> str:
        return BOTS.get(self.bot) or str(self.player)


class Race(models.Model):
    """One deal, raced. It is kept after its room is deleted, for its racers' profiles."""

    public_id = models.UUIDField(unique=True, default=uuid.uuid4)
    room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="races")
    number = models.PositiveIntegerField()
    starts_at = models.DateTimeField()
    #: The time limit. The race ends sooner if everyone finishes.
    ends_at = models.DateTimeField()
    #: Whether its games have been closed, verified and ranked.
    settled = models.BooleanField(default=False)

    #: The rest is for a showdown. The limit on each round is null in any other race.
    round_seconds = models.PositiveSmallIntegerField(null=True)
    #: The round that is open, or is about to be. ``opens_at`` is null after the last one.
    round = models.PositiveSmallIntegerField(default=1)
    opens_at = models.DateTimeField(null=True)
    #: When the round closed, and for how long one process has the job of dealing the next.
    closed_at = models.DateTimeField(null=True)
    dealing_until = models.DateTimeField(null=True)
    #: What the last closed round showed. See ``showdowns/recaps.py``.
    recap = models.JSONField(default=dict)
    #: Anyone could have joined it, so it counts for ratings.
    is_rated = models.BooleanField(default=False)
    #: Its ranks, or its players' earlier ratings, have changed since it was last rated.
    ratings_due = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(settled=False), name="unsettled_races"),
            models.Index(fields=["id"], condition=models.Q(ratings_due=True), name="ratings_due"),
        ]

    def __str__(self) -> str:
        if self.round_seconds:
            return gettext("Showdown %(number)s") % {"number": self.number}
        return gettext("Race %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.public_id])

    @property
    def venue(self) -> Any:
        """Its room or its event, if that still exists. An event's app is above this one."""
        drawn = getattr(self, "event_deal", None)
        return drawn.event if drawn else self.room

    @property
    def format(self) -> Format:
        return Format.SHOWDOWN if self.round_seconds else Format.RACE


class RacerQuerySet(models.QuerySet["Racer"]):
    def held(self) -> "RacerQuerySet":
        """The moderators' queue. No ruling would rank a banned player."""
        return self.filter(verdict=Verdict.HELD, game__player__is_active=True)


class Racer(models.Model):
    class State(models.TextChoices):
        PLAYING = "playing"
        STUCK = "stuck"
        WON = "won"
        FINISHED = "finished"

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    game = models.OneToOneField(Game, models.CASCADE, related_name="racer")

    #: For a bot: its kind, its game as [action, clock] pairs, and when its next action is due.
    bot = models.CharField(max_length=8, choices=BOTS, blank=True)
    script = models.JSONField(default=list)
    next_ms = models.PositiveIntegerField(null=True)

    #: Copied from each action in the transaction that stores it, so that rivals need no replay.
    #: In a showdown they are copied only as each round closes.
    version = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=8, choices=State, default=State.PLAYING)
    cards_left = models.PositiveSmallIntegerField(default=52)
    round = models.PositiveSmallIntegerField(default=1)
    undos = models.PositiveIntegerField(default=0)
    peeked = models.BooleanField(default=False)
    #: Set once they have won or finished.
    time_ms = models.PositiveIntegerField(null=True)
    #: When that was. Their time is that of their best ending, which may have come long before.
    done_at = models.DateTimeField(null=True)

    #: In a showdown: the latest round in which they acted, and the last that needn't wait for them.
    acted_in = models.PositiveSmallIntegerField(default=0)
    ready_to = models.PositiveSmallIntegerField(default=0)
    #: Their thinking time and place, as the last closed round left them.
    thought_ms = models.PositiveIntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True)

    #: Set when the race is settled.
    verdict = models.CharField(max_length=8, choices=_VERDICTS, blank=True)
    #: Why they have no rank, in English and as a code. An old row has no code. See ``reasons.py``.
    reason = models.CharField(max_length=250, blank=True)
    reason_code = models.TextField(blank=True, default="", db_default="")
    rank = models.PositiveSmallIntegerField(null=True)
    #: What this race has added to their member's score.
    points = models.PositiveSmallIntegerField(default=0)
    #: Cards left over time, as [clock, cards] pairs.
    track = models.JSONField(default=list)

    objects = RacerQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{BOTS.get(self.bot) or self.game.player} in {self.race}"

    @property
    def player(self) -> Player:
        return self.game.player

    def set_verdict(self, verdict: Verdict, reason: str) -> None:
        self.verdict, self.reason, self.reason_code = verdict, reason, code_of(reason)
