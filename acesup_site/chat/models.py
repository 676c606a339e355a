from django.db import models
from django.utils import timezone

from acesup_site.community.models import language_choices
from leaderboard.leagues.models import League


class Address(models.Model):
    """A chat channel, or anything else that Apprise can post to."""

    name = models.CharField(
        max_length=60, unique=True, help_text="For staff to know it by, like #games on Slack."
    )
    #: All of it is secret. Nothing shows it once it is stored.
    url = models.TextField(editable=False)
    service = models.CharField(max_length=60, editable=False)
    #: Null for the whole site.
    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="+")
    language = models.CharField(max_length=10, choices=language_choices, blank=True)
    gets_deals = models.BooleanField("the new deal, with yesterday’s podium", default=True)
    gets_weeks = models.BooleanField("the week’s winners", default=True)
    gets_events = models.BooleanField("an event about to start", default=True)
    #: Where staff last saved it, like https://aces.example.org.
    origin = models.CharField(max_length=300, editable=False)
    #: It gets no news from before this time.
    since = models.DateTimeField(default=timezone.now, editable=False)

    tested_at = models.DateTimeField(null=True, editable=False)
    succeeded_at = models.DateTimeField(null=True, editable=False)
    failed_at = models.DateTimeField(null=True, editable=False)
    error = models.TextField(blank=True, editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name, verbose_name_plural = "chat address", "chat addresses"

    def __str__(self) -> str:
        return self.name

    @property
    def is_failing(self) -> bool:
        return bool(self.failed_at and self.failed_at >= (self.succeeded_at or self.failed_at))


class Delivery(models.Model):
    """A worker has taken a post for an address. The row is written first, so no other sends it."""

    address = models.ForeignKey(Address, models.CASCADE, related_name="+", db_index=False)
    #: The key of the ``News``.
    key = models.CharField(max_length=64)
    tries = models.PositiveSmallIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    #: Set only after a try that is known to have failed.
    retry_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name, verbose_name_plural = "record of a post", "records of posts"
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["address", "key"], name="one_delivery")]

    def __str__(self) -> str:
        return self.key
