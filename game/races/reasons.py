"""Why a racer has no rank. ``game.play.reasons`` says how a reason is stored."""

from django.utils.translation import gettext_noop

from game.play import verification
from game.play.reasons import Reasons

REASONS = Reasons(
    {
        **verification.REASONS.messages,
        # Translators: Of one player, beside their name in a race's results.
        "absent": gettext_noop("They didn't play."),
        "banned": gettext_noop("A moderator has banned this player."),
        "has_better_game": gettext_noop("This player has a better game in this race."),
        # Translators: "It" is a game. The reason is in the moderator's own words.
        "disqualified": gettext_noop("A moderator disqualified it: %(reason)s"),
    }
)
