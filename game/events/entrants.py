"""Finding an event, and every change to who is in it."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from game.common import sql
from game.common.refusals import RefusedError
from game.events.models import Entrant, Event
from game.play.models import Game
from game.players.models import Player
from game.races.models import Racer
from game.races.results import close_games

MOST_ENTRANTS = 1000
#: How long a request or an open socket keeps an entrant present. It outlasts a restart.
HERE_FOR = timedelta(seconds=60)
_RENEWED_AFTER = timedelta(seconds=15)


def is_host(visitor: object) -> bool:
    return (
        isinstance(visitor, Player) and visitor.is_staff and visitor.has_perm("events.view_event")
    )


def find_event(visitor: object, public_id: UUID) -> Event:
    """A league's event is shown only to its members, and to the site's event hosts."""
    found = sql.find(Event, public_id=public_id)
    if found and found.league_id and not is_host(visitor):
        found = Event.objects.open_to(getattr(visitor, "pk", None)).filter(pk=found.pk).first()
    if found is None:
        reason = _(
            "There is no such event. It may have been cancelled, or be for a league’s members."
        )
        raise RefusedError(reason, 404)
    return found


def lock(event: int) -> Event:
    """The event as it stands, locked for the transaction."""
    if found := Event.objects.filter(pk=event).select_for_update(no_key=True).first():
        return found
    raise RefusedError(_("This event has been cancelled."), 410)


def check_joinable(event: Event) -> None:
    if event.outcome:
        raise RefusedError(_("This event is over."), 410)
    if not event.is_on:
        raise RefusedError(_("This event has been called off."), 410)
    if not event.takes_entrants:
        raise RefusedError(_("The last deal has begun, so it is too late to join. You can watch."))


@transaction.atomic
def join(event: Event, player: Player) -> None:
    """During a deal, the place is for the next one."""
    event = lock(event.pk)
    if event.entrants.filter(player=player).exists():
        return mark_here(event.pk, [player.pk])
    check_joinable(event)
    if not Event.objects.open_to(player.pk).contains(event):
        raise RefusedError(_("This event is for its league’s members."), 403)
    if event.entrants.count() >= MOST_ENTRANTS:
        _free_a_place(event)
    Entrant.objects.create(event=event, player=player, here_until=timezone.now() + HERE_FOR)
    return None


def leave(event: Event, player: Player) -> None:
    """A game under way is scored as it stands, so that nobody waits for it. Points stay."""
    with transaction.atomic():
        event = lock(event.pk)
        event.entrants.filter(player=player).delete()
    close_games(Game.objects.filter(player=player, racer__race__in=[event.race_id]))


def mark_here(event: int, players: Collection[int]) -> None:
    until = timezone.now() + HERE_FOR
    entrants = Entrant.objects.filter(event=event, player__in=players)
    if fading := list(entrants.filter(here_until__lt=until - _RENEWED_AFTER).values_list("pk")):
        with transaction.atomic():
            lock(event)  # so that two processes can't deadlock on the rows
            Entrant.objects.filter(pk__in=[pk for (pk,) in fading]).update(here_until=until)


def has_place(event: Event, player: int | None) -> bool:
    """Whether the player has joined. Asking also marks them as present."""
    entrant = sql.find(Entrant, event=event.pk, player=player) if player else None
    if entrant and entrant.here_until < timezone.now() + HERE_FOR - _RENEWED_AFTER:
        mark_here(event.pk, [entrant.player_id])
    return entrant is not None


def present(event: Event) -> QuerySet[Entrant]:
    """Those who would be dealt in now."""
    here = event.entrants.filter(here_until__gt=timezone.now(), player__is_active=True)
    if event.league_id is None:
        return here
    return here.filter(
        player__memberships__league=event.league_id, player__memberships__removed=False
    )


def racer_of(event: Event, player: int | None) -> Racer | None:
    """The player's racer in the latest deal. After a merge they have two, and one is closed."""
    if not (player and event.race_id):
        return None
    racers = Racer.objects.filter(race=event.race_id, game__player=player).select_related("game")
    return racers.order_by("game__closed").first()


def transfer_places(guest: Player, account: Player) -> None:
    """Call it before the guest's games move. Where both are in a deal, the guest's game ends."""
    theirs = Racer.objects.filter(game__player=account, race__event_deal__isnull=False)
    close_games(guest.games.filter(racer__race__in=theirs.values("race")))
    taken = Entrant.objects.filter(player=account).values("event")
    Entrant.objects.filter(player=guest).exclude(event__in=taken).update(player=account)


def _free_a_place(event: Event) -> None:
    """Someone who joined, left the page and never played gives way to someone who is here."""
    played = Racer.objects.filter(race__event_deal__event=event, game__player=OuterRef("player"))
    away = event.entrants.filter(~Exists(played), here_until__lt=timezone.now())
    if (longest_away := away.order_by("here_until").first()) is None:
        most = number_format(MOST_ENTRANTS, force_grouping=True)
        raise RefusedError(_("This event is full. It takes %(most)s players.") % {"most": most})
    longest_away.delete()
