"""Which account each identity signs in to."""

from collections.abc import Iterable

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from acesup_site.providers.identities import Identity
from acesup_site.providers.models import Provider
from game.common.refusals import RefusedError
from game.players.models import Player

EXPIRED = gettext_lazy("That sign-in has expired or was used already. Please start again.")


def account_of(provider: Provider, identity: Identity) -> Player | None:
    linked = provider.links().filter(uid=identity.uid).values("user")
    return Player.objects.filter(pk__in=linked, owner=None).first()


def providers_of(player: Player) -> QuerySet[Provider]:
    return Provider.objects.filter(
        slug__in=SocialAccount.objects.filter(user=player).values("provider")
    )


def stranded_without(providers: Iterable[Provider]) -> QuerySet[Player]:
    """The accounts that have neither a password nor a link to another provider."""
    going = [each.slug for each in providers]
    staying = Provider.objects.exclude(slug__in=going).values("slug")
    return Player.objects.filter(
        pk__in=SocialAccount.objects.filter(provider__in=going).values("user"),
        password__startswith=UNUSABLE_PASSWORD_PREFIX,
    ).exclude(pk__in=SocialAccount.objects.filter(provider__in=staying).values("user"))


@transaction.atomic
def create_account(
    provider: Provider, identity: Identity, name: str, guest: Player | None
) -> Player:
    """A guest becomes the account. Raises IntegrityError if the name or identity was just taken."""
    player = _lock(guest) if guest else Player()
    if guest and not player.is_guest:  # another tab has signed them up
        raise RefusedError(EXPIRED)
    player.name = player.username = name
    player.email, player.is_guest = identity.email, False
    player.set_unusable_password()  # a new one, so that the guest's session key stops working
    player.save()
    SocialAccount.objects.create(user=player, provider=provider.slug, uid=identity.uid)
    return player


def link(provider: Provider, identity: Identity, player: Player) -> None:
    try:
        with transaction.atomic():
            if own := provider.links().filter(user=_lock(player)).first():
                if own.uid == identity.uid:
                    return
                reason = _("You have linked another %(provider)s account. Unlink that one first.")
                raise RefusedError(reason % {"provider": provider})
            SocialAccount.objects.create(user=player, provider=provider.slug, uid=identity.uid)
            provider.former_links().filter(uid=identity.uid).delete()
    except IntegrityError:
        reason = _("That %(provider)s account is linked to another player here.")
        raise RefusedError(reason % {"provider": provider}) from None


@transaction.atomic
def unlink(provider: Provider, player: Player) -> None:
    """A members-only site remembers the link, or one identity could join again and again."""
    player = _lock(player)
    if not (player.has_usable_password() or providers_of(player).exclude(pk=provider.pk).exists()):
        raise RefusedError(_("It is your only way to sign in. To unlink it, first set a password."))
    own = provider.links().filter(user=player)
    provider.former_links().filter(uid__in=own.values("uid")).delete()
    if settings.MEMBERS_ONLY:
        own.update(provider=provider.unlinked_slug)
    else:
        own.delete()


def _lock(player: Player) -> Player:
    locked = Player.objects.filter(pk=player.pk, is_active=True).select_for_update(no_key=True)
    if found := locked.first():
        return found
    raise RefusedError(EXPIRED)
