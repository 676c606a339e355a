"""Giving a guest's games to the account that they sign in to."""

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.http import HttpRequest

from game.players.models import Player

#: Sent with ``guest`` and ``account``, both locked. Whatever still belongs to the guest after
#: it is deleted with them. A receiver may return a note for the player.
merging = Signal()


def guest_of(request: HttpRequest) -> Player | None:
    """The person who is playing here without an account."""
    visitor = request.user
    return visitor if isinstance(visitor, Player) and visitor.is_guest else None


def note_guest(request: HttpRequest) -> None:
    """Call this before signing in, which forgets who was here."""
    request.META["acesup.guest"] = guest_of(request)


def merge_guest(request: HttpRequest, user: Player, **_: object) -> None:
    guest = request.META.pop("acesup.guest", None)
    # A program's games must not become a person's ranked ones.
    if guest and (user.is_bot or not guest.is_bot):
        try:
            notes = merge(guest, user)
        except IntegrityError:  # one of the guest's games was being written
            notes = merge(guest, user)
        for note in notes:
            messages.info(request, note, fail_silently=True)


@transaction.atomic
def merge(guest: Player, account: Player) -> list[str]:
    both = Player.objects.filter(pk__in=[guest.pk, account.pk]).order_by("pk")
    # Another tab may have merged the guest, or signed them up, since.
    if any(each == guest and each.is_guest for each in list(both.select_for_update(no_key=True))):
        replies = merging.send(Player, guest=guest, account=account)
        Player.objects.filter(pk=guest.pk).delete()
        return [note for _, note in replies if note]
    return []
