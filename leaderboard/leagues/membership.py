"""Who is in a league, and every change to that."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from game.common.refusals import RefusedError
from game.players import names
from game.players.models import Player
from leaderboard.leagues.models import League, Membership, new_invitation

MOST_MEMBERS = 1000
MOST_LEAGUES = 20


def leagues_of(request: HttpRequest) -> QuerySet[League]:
    if request.user.pk is None:
        return League.objects.none()
    mine = League.objects.filter(memberships__player=request.user.pk, memberships__removed=False)
    return mine.order_by("name", "pk")


def own_league(request: HttpRequest, public_id: str) -> League:
    """The visitor's league of that id. An outsider gets the same 404 whether or not it exists."""
    try:
        return leagues_of(request).get(public_id=UUID(public_id))
    except (ValueError, League.DoesNotExist):
        reason = _("You are in no such league. To join one, you need its invitation.")
        raise Http404(reason) from None


def current_members(league: League) -> QuerySet[Membership]:
    """The league's members, owner first. A banned player is left out until the ban is lifted."""
    return league.memberships.filter(removed=False, player__is_active=True).order_by("pk")


def members_of(league: League | None) -> list[int] | None:
    return list(current_members(league).values_list("player_id", flat=True)) if league else None


def mates_of(request: HttpRequest) -> QuerySet[Player]:
    """Everyone who shares a league with the visitor."""
    seats = Membership.objects.filter(league__in=leagues_of(request), removed=False)
    mates = Player.objects.filter(pk__in=seats.values("player"), is_active=True)
    return mates.exclude(pk=request.user.pk) if request.user.pk else mates.none()


def checked_name(text: str) -> str:
    names.validate_label(name := names.tidy(text))
    return name


@transaction.atomic
def create(player: Player, name: str) -> League:
    if player.memberships.filter(removed=False, league__name=name).exists():
        raise RefusedError(_("You are already in a league of that name."), 403)
    league = League.objects.create(name=name)
    join(league, player)
    return league


@transaction.atomic
def join(league: League, player: Player) -> None:
    if not _lock(league).filter(invitation=league.invitation):
        raise RefusedError(_("This invitation has just been replaced."), 403)
    check_welcome(league, player.pk)
    if league.memberships.filter(player=player).exists():
        return
    if current_members(league).count() >= MOST_MEMBERS:
        most = number_format(MOST_MEMBERS, force_grouping=True)
        raise RefusedError(
            _("This league is full. It takes %(most)s players.") % {"most": most}, 403
        )
    if player.memberships.filter(removed=False).count() >= MOST_LEAGUES:
        reason = _("You can be in %(most)s leagues at most. Leave one first.")
        raise RefusedError(reason % {"most": MOST_LEAGUES}, 403)
    Membership.objects.create(league=league, player=player)


def check_welcome(league: League, player: int | None) -> None:
    if player and league.memberships.filter(player=player, removed=True).exists():
        raise RefusedError(_("You were removed from this league. Ask for a new invitation."), 403)


@transaction.atomic
def leave(league: League, player: Player) -> None:
    """The league is deleted when its last member leaves."""
    list(_lock(league))
    league.memberships.filter(player=player, removed=False).delete()
    if not current_members(league).exists():
        League.objects.filter(pk=league.pk).delete()


@transaction.atomic
def remove(league: League, owner: Player, member: int) -> None:
    check_owner(league, owner)
    if not current_members(league).filter(player=member).exclude(player=owner).update(removed=True):
        raise RefusedError(_("They are not a member that you can remove."), 403)


@transaction.atomic
def replace_invitation(league: League, owner: Player) -> None:
    check_owner(league, owner)
    League.objects.filter(pk=league.pk).update(invitation=new_invitation())
    league.memberships.filter(removed=True).delete()


@transaction.atomic
def rename(league: League, owner: Player, name: str) -> None:
    check_owner(league, owner)
    League.objects.filter(pk=league.pk).update(name=name)


def transfer_memberships(guest: Player, account: Player) -> None:
    """Where both are in a league, keep the account's removal if any, or else the older row."""
    kept = dict(account.memberships.filter(removed=True).values_list("league_id", "pk"))
    both = Membership.objects.filter(player__in=[guest, account])
    for pk, league in both.order_by("removed", "pk").values_list("pk", "league_id"):
        kept.setdefault(league, pk)
    both.exclude(pk__in=kept.values()).delete()
    both.update(player=account)


def leave_all(instance: Player, **_signal: object) -> None:
    for league in League.objects.filter(memberships__player=instance).order_by("pk"):
        leave(league, instance)


def _lock(league: League) -> QuerySet[League]:
    return League.objects.filter(pk=league.pk).select_for_update()


def check_owner(league: League, player: Player) -> None:
    list(_lock(league))
    if current_members(league).values_list("player_id", flat=True).first() != player.pk:
        raise RefusedError(_("Only the league’s owner can do that."), 403)
