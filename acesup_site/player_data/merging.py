"""Giving a guest's games to the account that they sign in to."""

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from game.coach.models import Advice, Review
from game.players.guests import pop_noted_guest
from game.players.models import Player
from game.races.rooms import transfer_seats
from leaderboard.leagues.membership import transfer_memberships
from leaderboard.reports.queue import transfer_reports
from leaderboard.verification.results import transfer_games


def merge_on_sign_in(request: HttpRequest, user: Player, **_: object) -> None:
    guest = pop_noted_guest(request)
    # A program's games must not become a person's ranked ones.
    if guest and (user.is_bot or not guest.is_bot):
        try:
            set_aside = merge(guest, user)
        except IntegrityError:  # one of the guest's games was being written
            set_aside = merge(guest, user)
        if set_aside:
            days = "one day" if set_aside == 1 else f"{set_aside} days"
            outcome = "The one begun first counts, and the other is unranked."
            messages.info(request, f"You had two games of {days}. {outcome}", fail_silently=True)


@transaction.atomic
def merge(guest: Player, account: Player) -> int:
    """Move the guest's data, then delete the guest. Returns how many games were set aside."""
    both = Player.objects.filter(pk__in=[guest.pk, account.pk]).order_by("pk")
    locked = list(both.select_for_update(no_key=True))
    if not any(each == guest and each.is_guest for each in locked):
        return 0  # another tab has merged the guest, or signed them up
    set_aside = transfer_games(guest, account)
    transfer_memberships(guest, account)
    transfer_seats(guest, account)
    transfer_reports(guest, account)
    for model in (Advice, Review):
        model.objects.filter(player=guest).update(player=account)
    Player.objects.filter(pk=guest.pk).delete()
    return set_aside
