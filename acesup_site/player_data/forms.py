"""The sign-in form, which says what a merge would cost before it happens."""

import hashlib
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from acesup_site.player_data.merging import would_merge
from game.players import forms
from game.players.guests import guest_of
from leaderboard.verification.clashes import Clash, clashes_between


class LoginForm(forms.LoginForm):
    #: The days on which signing in would unrank a game that was played.
    losses: Sequence[Clash] = ()

    def clean(self) -> Any:
        """The page sends the ``digest`` that it showed as ``accepted``. A program isn't asked."""
        cleaned, guest = super().clean(), guest_of(self.request)
        if guest and "accepted" in self.data and not self.errors and would_merge(guest, self.user):
            self.losses = [each for each in clashes_between(guest, self.user) if each.is_loss]
            if self.losses and self.data["accepted"] != self.digest():
                self.fields["password"].widget.render_value = True
                raise ValidationError(_("You aren’t signed in yet."))
        return cleaned

    def digest(self) -> str:
        games = [each.set_aside.public_id for each in self.losses]
        return hashlib.sha256(repr(games).encode()).hexdigest()
