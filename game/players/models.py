from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from game.common.refusals import RefusedError
from game.players import names, passwords
from game.players.friendly_names import friendly_name


class Player(AbstractUser):
    """Anyone with a game or an admin account. Others see only ``name``, never ``username``."""

    username = models.CharField(max_length=150, unique=True, help_text="For signing in.")
    name = models.CharField(
        max_length=names.LONGEST, blank=True, help_text="Shown on boards. Generated if empty."
    )
    #: The name's two ``names.Keys``.
    name_folded = models.TextField(unique=True, editable=False)
    name_shape = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField(
        "guest", default=False, help_text="Has no password, and is known only by a session cookie."
    )
    is_bot = models.BooleanField("bot", default=False, help_text="Marked as a bot on boards.")
    barred_names = models.TextField(
        blank=True, help_text="One a line. Moderators took them, so they can't have them back."
    )
    ban_reason = models.CharField(
        max_length=200, blank=True, help_text="Shown to them while Active is off."
    )
    is_demo = models.BooleanField(
        "demo", default=False, help_text="A bot of `acesup demo`, which is ranked as a person is."
    )
    #: The account that made this named bot, which signs in only by its token. `signals.py` deletes
    #: an account's bots with it, one at a time, so that each leaves the boards in turn.
    owner = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, blank=True, editable=False, related_name="bots"
    )
    #: A bot that is inactive only because its owner is, and comes back with them.
    banned_with_owner = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = "player"
        constraints = [
            models.CheckConstraint(
                name="named_bot_stays_a_bot",
                condition=Q(owner=None)
                | Q(is_bot=True, is_guest=False, is_demo=False, is_staff=False, is_superuser=False),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if "name" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_folded", "name_shape"}
        # Try short generated names first, and longer ones if those are taken.
        for digits in () if self.name else (2, 2, 3, 4, 6):
            self._take(friendly_name(digits))
            try:
                with transaction.atomic():
                    return super().save(*args, **kwargs)
            except IntegrityError:
                if not self._namesakes(self.name).exists():
                    raise
                self.name = ""
        self._take(self.name or friendly_name(12))
        return super().save(*args, **kwargs)

    def set_password(self, raw_password: str | None) -> None:
        if self.owner_id:
            self.set_unusable_password()
        elif hashed := raw_password and passwords.take_hash(raw_password):
            self.password = hashed
        else:
            super().set_password(raw_password)

    @property
    def takes_rank(self) -> bool:
        return self.is_demo or not self.is_bot

    @property
    def ban_notice(self) -> str:
        if self.banned_with_owner:
            notice = _("A moderator has banned this bot’s owner.")
        elif self.is_guest or self.owner_id:
            notice = _("A moderator has banned %(name)s.") % {"name": self.name}
        else:
            notice = _("A moderator has banned this account.")
        return f"{notice} {self.ban_reason}".strip()

    def bar(self, *removed: str) -> None:
        """Add to the names that this player can't have, unsaved."""
        self.barred_names = "\n".join(dict.fromkeys([*self.barred_names.splitlines(), *removed]))

    def check_name(self, text: str) -> str:
        """``text`` as this player's name would be stored, or a ``ValidationError``."""
        name = names.tidy(text)
        if name == self.name:
            return name
        names.validate(name)
        barred = {key for each in self.barred_names.splitlines() for key in names.keys(each)}
        if barred & set(names.keys(name)):
            raise ValidationError(_("A moderator removed that name. Choose another."))
        if namesake := self._namesakes(name).first():
            if namesake.name != name:
                raise ValidationError(names.too_like(namesake.name))
            raise ValidationError(_("That name is taken."))
        if Player.objects.filter(username__iexact=name).exclude(pk=self.pk).exists():
            raise ValidationError(_("That name is taken."))
        return name

    def check_may_rule_on(self, *players: "Player") -> None:
        """Refuse unless this moderator may rule on those players' games."""
        is_own = any(each == self or each.owner_id == self.pk for each in players)
        if is_own and not self.is_superuser:
            raise RefusedError("Another moderator must rule on your own game.", 403)

    def _namesakes(self, name: str) -> "models.QuerySet[Player]":
        folded, shape = names.keys(name)
        alike = Player.objects.filter(Q(name_folded=folded) | Q(name_shape=shape))
        return alike.exclude(pk=self.pk)

    def _take(self, name: str) -> None:
        self.name = name
        self.name_folded, self.name_shape = names.keys(name)
