"""On a members-only site, nobody may see today's deal, delete their account and join again.

The wait is a rate limit, so nothing about a deleted account is stored in the database.
"""

from contextlib import suppress

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from game.common import rate_limits
from game.common.refusals import RefusedError
from game.deals import calendar
from game.players.models import Player


def note_leaving(player: Player) -> None:
    if settings.MEMBERS_ONLY and player.games.filter(day__date=calendar.today()).exists():
        for uid in SocialAccount.objects.filter(user=player).values_list("uid", flat=True):
            with suppress(RefusedError):
                _count(uid, only_check=False)


def check_may_return(uid: str) -> None:
    _count(uid, only_check=True)


def _count(uid: str, only_check: bool) -> None:
    reason = _("You deleted an account after playing the daily. You can join again a day later.")
    who = salted_hmac(__name__, uid).hexdigest()
    rate_limits.count("1/day", "leaving", who, reason, only_check)
