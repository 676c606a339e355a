from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import IntegrityError, models, transaction

from game.players._names import friendly_name


class Player(AbstractUser):
    """Anyone with a game or an admin account. Others see only ``name``, never ``username``."""

    name = models.CharField(
        max_length=40, unique=True, blank=True, help_text="Shown on boards. Generated if empty."
    )
    is_guest = models.BooleanField(
        "guest", default=False, help_text="Has no password, and is known only by a session cookie."
    )
    is_bot = models.BooleanField("bot", default=False, help_text="Marked as a bot on boards.")

    class Meta:
        verbose_name = "player"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.name:
            return super().save(*args, **kwargs)
        # Names are short while they can be, and grow as the short ones are taken.
        for digits in (2, 2, 3, 4, 6):
            self.name = friendly_name(digits)
            try:
                with transaction.atomic():
                    return super().save(*args, **kwargs)
            except IntegrityError:
                if not Player.objects.filter(name=self.name).exists():
                    raise
        self.name = friendly_name(12)
        return super().save(*args, **kwargs)
