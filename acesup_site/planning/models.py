import hashlib
import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from game.players.models import Player


class Job(models.Model):
    """Work on some days that is too long for a request. A worker does it a step at a time."""

    class Kind(models.TextChoices):
        FILL = "fill", "Fill the gaps"
        FIND = "find", "Find new deals"
        REGRADE = "regrade", "Re-grade"
        REVERIFY = "reverify", "Re-verify results"
        RECOUNT = "recount", "Bring the standings into line"

    kind = models.CharField(max_length=8, choices=Kind)
    #: In ISO format, in order.
    dates = models.JSONField()
    #: Each date's salt and proven best when the job began. A changed salt means a new deal.
    before = models.JSONField(default=dict)
    #: The kind of deal to find. Where empty, the weekly ramp decides.
    level = models.CharField(max_length=8, blank=True)
    rules = models.CharField(max_length=16, blank=True)
    #: The title for the new deal. Null keeps the day's title.
    title = models.TextField(null=True)  # noqa: DJ001
    by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    #: In days, or in games.
    total = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    last_game = models.BigIntegerField(default=0)
    notes = models.TextField(blank=True)
    asked_at = models.DateTimeField(default=timezone.now)
    stepped_at = models.DateTimeField(default=timezone.now)
    finished = models.BooleanField(default=False)
    failed = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        first, last, count = self.dates[0], self.dates[-1], len(self.dates)
        days = first if count == 1 else f"{count} days from {first} to {last}"
        return f"{self.get_kind_display()}: {days}"

    def get_absolute_url(self) -> str:
        return reverse("admin:planning_job_change", args=[self.pk])


class Upload(models.Model):
    """A file kept between its preview and its import, which different servers may handle."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    by = models.OneToOneField(Player, models.CASCADE, related_name="+")
    content = models.BinaryField()
    #: A snapshot of its dates at the last preview. It is too long for a hidden field.
    seen = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Upload by {self.by}"

    @property
    def preview(self) -> str:
        """Tells the last preview from an earlier one that showed something else."""
        return hashlib.sha256(self.seen.encode()).hexdigest()


class Submission(models.Model):
    """The last of the calendar's forms that a session sent, and its answer."""

    #: Digests of the session's key, and of the form's address and fields if it succeeded.
    sender = models.CharField(max_length=64, primary_key=True)
    form = models.CharField(max_length=64)
    led_to = models.TextField()
    said = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Submission at {self.at}"
