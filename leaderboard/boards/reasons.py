"""Why a daily's result doesn't count: the reasons of any game, and a daily's own."""

from django.utils.translation import gettext_noop

from game.play import verification
from game.play.reasons import Reasons

REASONS = Reasons(
    {
        **verification.REASONS.messages,
        "wrong_deal": gettext_noop("The game was not played with its day's deck and rules."),
        "seen_as_staff": gettext_noop("You have seen this deal as staff, so you play it unranked."),
        "set_aside": gettext_noop("You began another game of this day first, and that counts."),
    }
)
