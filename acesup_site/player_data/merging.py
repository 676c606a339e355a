"""Giving a guest's games to the account that they sign in to."""

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import ngettext

from game.coach.models import Advice, Review
from game.events.entrants import transfer_places
from game.players.guests import pop_noted_guest
from game.players.models import Player
from game.puzzles.merging import transfer_puzzles
from game.races.ranks import rank_after_merge
from game.races.rooms import transfer_seats
from leaderboard.leagues.membership import transfer_memberships
from leaderboard.ratings.updates import mark_history_due
from leaderboard.reports.queue import transfer_reports
from leaderboard.verification.results import transfer_games


def would_merge(guest: Player, account: Player) -> bool:
    """A program's games must not become a person's ranked ones."""
    return account.is_bot or not guest.is_bot


def merge_on_sign_in(request: HttpRequest, user: Player, **_: object) -> None:
    guest = pop_noted_guest(request)
    if guest and would_merge(guest, user):
        try:
            set_aside = merge(guest, user)
        except IntegrityError:  # one of the guest's games was being written
            set_aside = merge(guest, user)
        if set_aside:
            notice = ngettext(
                "You had two games of one day. "
                "The one begun first counts, and the other is unranked.",
                "You had two games of %(count)s days. "
                "The one begun first counts, and the other is unranked.",
                set_aside,
            )
            messages.info(request, notice % {"count": set_aside}, fail_silently=True)


@transaction.atomic
def merge(guest: Player, account: Player) -> int:
    """Move the guest's data, then delete the guest. Returns how many played games it unranks."""
    both = Player.objects.filter(pk__in=[guest.pk, account.pk]).order_by("pk")
    locked = {each.pk: each for each in both.select_for_update(no_key=True)}
    if guest.pk not in locked or not locked[guest.pk].is_guest:
        return 0  # another tab has merged the guest, or signed them up
    guest, account = locked[guest.pk], locked[account.pk]
    transfer_places(guest, account)
    set_aside = transfer_games(guest, account)
    transfer_memberships(guest, account)
    rank_after_merge(account)  # while each game still has its own seat, to take its points from
    transfer_seats(guest, account)
    mark_history_due(account)
    transfer_reports(guest, account)
    transfer_puzzles(guest, account)
    for model in (Advice, Review):
        model.objects.filter(player=guest).update(player=account)
    account.bar(*guest.barred_names.splitlines())
    account.save(update_fields=["barred_names"])
    Player.objects.filter(pk=guest.pk).delete()
    return set_aside
