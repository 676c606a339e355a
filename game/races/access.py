"""Which room a request names, and who is asking. The pages, the API and the socket share this."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.common import rate_limits
from game.common.refusals import RefusedError
from game.players.models import Player
from game.races import rooms
from game.races.snapshots import Snapshot

_WRONG_CODES = "60/minute"


def find_room(request: HttpRequest, code: str) -> Snapshot:
    """The open room of that code. A wrong code counts towards the address's rate limit."""
    found = rooms.find(code)
    if not (found and found.seat_of(request.user.pk)):
        # Once an address is over the limit, a right guess must look like a wrong one.
        reason = _("Too many wrong room codes have come from your network. Try again in a minute.")
        address = rate_limits.address_of(request)
        rate_limits.count(_WRONG_CODES, "codes", address, reason, only_check=bool(found))
    if not found:
        raise RefusedError(_("There is no room with that code. Check it, or make a new room."), 404)
    if found.is_expired:
        raise RefusedError(
            _("This room has closed, because everyone left it. Make a new one."), 410
        )
    return found


def caller(request: HttpRequest) -> Player:
    """The player behind a command that only members can give. It never makes a guest."""
    if not isinstance(request.user, Player):
        raise RefusedError(_("Join the room first."), 403)
    return request.user
