from datetime import date
from functools import cached_property, lru_cache

from django.db import models
from django.utils.translation import pgettext_lazy

from game.analysis import Bot
from game.bot import BANDS, Level
from game.common import sql
from game.common.refusals import RefusedError
from game.deals import calendar
from game.deals.hashes import deck_hash
from game.deals.seeds import LONGEST_SEED, secret_seed
from game.engine import (
    ACES_ONLY,
    FULL_STOCK,
    RULE_SETS,
    STANDARD,
    WIN,
    Action,
    History,
    parse_start,
)

RULES_CHOICES = {
    STANDARD.name: pgettext_lazy("rule set", "Standard"),
    FULL_STOCK.name: pgettext_lazy("rule set", "Full stock"),
    ACES_ONLY.name: pgettext_lazy("rule set", "Aces only"),
}
LEVEL_CHOICES = {
    Level.EASY.value: pgettext_lazy("level", "Easy"),
    Level.MEDIUM.value: pgettext_lazy("level", "Medium"),
    Level.HARD.value: pgettext_lazy("level", "Hard"),
    Level.RANDOM.value: pgettext_lazy("level", "Random"),
}
MEASURED_CHOICES = {level.value: LEVEL_CHOICES[level] for level in BANDS}
LONGEST_TITLE = 80

_WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


@lru_cache(maxsize=64)  # everyone plays the day's deal
def _opening(deck: str, rules: str) -> History:
    return History.start(parse_start(deck), RULE_SETS[rules])


class StoredDeal(models.Model):
    """A deck and its rules. The 52 cards are the truth; the seed says where they came from."""

    rules = models.CharField(max_length=16, choices=RULES_CHOICES, default=STANDARD.name)
    deck = models.CharField(max_length=155)
    seed = models.CharField(max_length=LONGEST_SEED, blank=True)
    #: The version of the shuffle that made the deck. A pasted deck has no seed and no version.
    shuffle_version = models.PositiveSmallIntegerField(null=True)
    #: Empty if the deal was chosen by hand, and hasn't been measured into a level.
    level = models.CharField(max_length=8, choices=LEVEL_CHOICES, blank=True)

    class Meta:
        abstract = True

    def deal_fields(self) -> dict[str, str]:
        return {"deck": self.deck, "rules": self.rules, "level": self.level}

    def opening(self) -> History:
        return _opening(self.deck, self.rules)

    def line_of(self, bot: Bot) -> list[Action]:
        """The actions that ``bot`` would send, playing this deal to an ending."""
        opening = self.opening()
        return opening.until_ending(bot.play(opening.position, opening.rules).moves)


class Day(StoredDeal):
    """The daily challenge of one date. Its seed and deck are secret until it closes."""

    date = models.DateField(unique=True)
    #: Secret until the day closes, so that nobody can test a guess at the deck against the hash.
    salt = models.CharField(max_length=32, default=secret_seed)
    title = models.CharField(max_length=LONGEST_TITLE, blank=True, help_text="Players see it.")
    pinned = models.BooleanField(default=False, help_text="Staff chose this seed or deck.")
    started = models.BooleanField(
        default=False, help_text="Someone has begun this deal, so it can no longer change."
    )
    graded = models.BooleanField(default=False, help_text="The solver has had its go.")
    best = models.PositiveSmallIntegerField(
        null=True, help_text="The fewest cards that can be left, if the solver proved it."
    )

    #: The solver's line, what the expert leaves, the share of tries that each kind of player wins,
    #: and the expert's key decisions. A generated day plays before it has them.
    line = models.TextField(blank=True)
    expert_leaves = models.PositiveSmallIntegerField(null=True)
    casual_share = models.FloatField(null=True)
    novice_share = models.FloatField(null=True)
    sound_share = models.FloatField(null=True)
    key_decisions = models.PositiveSmallIntegerField(null=True)
    #: Generated for levels that have since been redefined. It is replaced unless it has begun.
    outdated = models.BooleanField(default=False)
    #: Staff have said that it is to be played even if it can't be won.
    may_be_unwinnable = models.BooleanField(default=False)
    #: It proved unwinnable before its date, and staff haven't set ``may_be_unwinnable``.
    unconfirmed = models.BooleanField(default=False)
    #: The pinned deck that a generated one replaced, because nobody had confirmed it.
    displaced_deck = models.CharField(max_length=155, blank=True)
    #: If not empty, the day is void: it gives no points and breaks no streak.
    void_notice = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-date"]
        permissions = [("see_deck", "Can see the deck of a day that hasn't closed")]

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def hash(self) -> str:
        return deck_hash(self.salt, self.deck)

    @property
    def is_unwinnable(self) -> bool:
        return self.best is not None and self.best > WIN

    @property
    def is_changeable(self) -> bool:
        return not self.started and self.date >= calendar.today()

    @cached_property
    def number(self) -> int:
        """The day's number, counting the site's first day as 1."""
        return (self.date - (first_day() or self.date)).days + 1


def first_day() -> date | None:
    found = sql.select("SELECT date FROM deals_day ORDER BY date LIMIT 1")
    return found[0][0] if found else None


class DayStartedError(RefusedError):
    def __init__(self, when: date) -> None:
        super().__init__(
            f"Someone has begun the deal of {when}, so it can no longer change. It can be voided."
        )


class Weekday(models.Model):
    """One step of the weekly ramp: the kind of deal that is generated for a day of the week."""

    number = models.PositiveSmallIntegerField(
        "weekday", primary_key=True, choices=list(enumerate(_WEEKDAYS))
    )
    level = models.CharField(max_length=8, choices=MEASURED_CHOICES)
    rules = models.CharField(max_length=16, choices=RULES_CHOICES, default=STANDARD.name)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "weekly ramp"

    def __str__(self) -> str:
        return self.get_number_display()


class Spare(models.Model):
    """The seed of a practice deal whose level has been measured."""

    rules = models.CharField(max_length=16, choices=RULES_CHOICES)
    level = models.CharField(max_length=8, choices=LEVEL_CHOICES)
    seed = models.CharField(max_length=LONGEST_SEED)

    def __str__(self) -> str:
        return f"{self.level} {self.rules} deal"
