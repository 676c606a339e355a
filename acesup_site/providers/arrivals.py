"""What happens to a visitor who comes back from a provider."""

import logging
import re
import time
from dataclasses import dataclass, field
from urllib.parse import urlencode

from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from acesup_site.community.invitations import is_invited
from acesup_site.providers import leavers, links
from acesup_site.providers.forms import NameForm
from acesup_site.providers.identities import Identity
from acesup_site.providers.models import Provider
from game.common import rate_limits
from game.common.refusals import RefusedError
from game.players.bans import check_not_banned
from game.players.guests import guest_of, note_guest, signed_in_account
from game.players.models import Player
from leaderboard.verification.clashes import clashes_between

_logger = logging.getLogger(__name__)

#: The session's key for an arrival who has been asked a question.
_WAITING = "provider_arrival"
_WAIT_SECONDS = 15 * 60
_GENERATED_NAME = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+ [0-9]{2,}")


def turn_back(
    request: HttpRequest, reason: StrOrPromise, next_url: str | None = ""
) -> HttpResponse:
    """To the page with the provider's button. Whoever was signed in still is."""
    messages.error(request, str(reason))
    if signed_in_account(request):
        return redirect("account")
    query = f"?{urlencode({'next': next_url})}" if next_url else ""
    return redirect(reverse("account_login") + query)


def report_failure(
    request: HttpRequest, provider: Provider, cause: str, next_url: str | None
) -> HttpResponse:
    """``cause`` goes to staff, in the log and on the provider's page in the admin."""
    _logger.warning("A sign-in through %s failed. %s", provider.slug, cause)
    noted = f"{timezone.localtime():%Y-%m-%d %H:%M}: {cause}"
    Provider.objects.filter(pk=provider.pk).update(last_error=noted[:600])
    reason = _(
        "Signing in through %(provider)s didn’t work, and nothing has changed. Try again later, "
        "or tell whoever runs this site."
    )
    return turn_back(request, reason % {"provider": provider}, next_url)


@dataclass
class Arrival:
    request: HttpRequest
    provider: Provider
    identity: Identity
    next_url: str
    arrived_at: float = field(default_factory=lambda: time.time())

    @classmethod
    def waiting(cls, request: HttpRequest, provider: Provider) -> "Arrival | None":
        if kept := request.session.get(_WAITING):
            key, identity, next_url, arrived_at = kept
            if key == provider.pk and time.time() - arrived_at < _WAIT_SECONDS:
                return cls(request, provider, Identity(*identity), next_url, arrived_at)
        return None

    def link(self) -> HttpResponse:
        if not (player := signed_in_account(self.request)):
            return turn_back(self.request, links.EXPIRED)
        try:
            links.link(self.provider, self.identity, player)
        except RefusedError as refusal:
            return turn_back(self.request, str(refusal))
        messages.success(self.request, _("%(provider)s is linked.") % {"provider": self.provider})
        return redirect("account")

    def enter(self, can_ask: bool = False) -> HttpResponse:
        """Sign in or join. A question is put only on a page of its own, which can be reloaded."""
        self.request.session.pop(_WAITING, None)
        if player := signed_in_account(self.request):  # in another tab, meanwhile
            messages.info(self.request, _("You are signed in as %(name)s.") % {"name": player})
            return redirect("account")
        try:
            if account := links.account_of(self.provider, self.identity):
                return self._return_to(account, can_ask)
            return self._join(can_ask)
        except RefusedError as refusal:
            return turn_back(self.request, str(refusal), self.next_url)

    def _return_to(self, account: Player, can_ask: bool) -> HttpResponse:
        if not account.is_active:
            raise RefusedError(account.ban_notice, 403)
        guest = guest_of(self.request)
        clashes = clashes_between(guest, account) if guest and not guest.is_bot else []
        losses = [each for each in clashes if each.is_loss]
        games = " ".join(str(each.set_aside.public_id) for each in losses)
        if losses and self.request.POST.get("accepted") != games:
            context = {"losses": losses, "games": games}
            return self._ask(can_ask, "losses", **context)
        note_guest(self.request)
        return self._sign_in(account)

    def _join(self, can_ask: bool) -> HttpResponse:
        check_not_banned(self.request)
        self._check_may_join()
        leavers.check_may_return(self.identity.uid)
        guest, name = guest_of(self.request), self.identity.name
        if self.request.method == "POST":
            form = NameForm(guest, self.request.POST)
        elif guest and guest.name != name and not _GENERATED_NAME.fullmatch(guest.name):
            # They chose their name, and may not want the provider's on the boards.
            return self._ask(can_ask, "name", form=NameForm(guest, initial={"name": guest.name}))
        else:
            form = NameForm(guest, {"name": name} if name else None)
        if form.is_valid():
            refusal = _("Too many people have joined from your network. Try again later.")
            rate_limits.count("300/hour", "joins", rate_limits.address_of(self.request), refusal)
            name = form.cleaned_data["name"]
            try:
                account = links.create_account(self.provider, self.identity, name, guest)
            except IntegrityError:
                if joined := links.account_of(self.provider, self.identity):
                    return self._return_to(joined, can_ask)
                form.add_error("name", _("Someone has just taken that name."))
            else:
                return self._sign_in(account)
        return self._ask(can_ask, "name", form=form)

    def _check_may_join(self) -> None:
        provider = self.provider
        if settings.MEMBERS_ONLY and provider.former_links().filter(uid=self.identity.uid).exists():
            reason = _(
                "You have an account here already. Sign in to it to link %(provider)s again."
            )
        elif settings.MEMBERS_ONLY and is_invited(self.request):
            return
        elif not provider.takes_uninvited:
            reason = _("To join with %(provider)s, first open an invitation link.")
        elif not provider.is_limited or self.identity.is_within_limit:
            return
        elif provider.server_id:
            reason = _("Only members of this site’s Discord server can join with %(provider)s.")
        else:
            reason = _("To join with %(provider)s, you need a verified email at: %(domains)s")
        raise RefusedError(reason % {"provider": provider, "domains": provider.domains}, 403)

    def _ask(self, can_ask: bool, page: str, **context: object) -> HttpResponse:
        kept = [self.provider.pk, list(self.identity), self.next_url, self.arrived_at]
        self.request.session[_WAITING] = kept
        if not can_ask:
            return redirect(self.provider.path_of("finish"))
        context["provider"] = self.provider
        return render(self.request, f"socialaccount/{page}.html", context)

    def _sign_in(self, account: Player) -> HttpResponse:
        response: HttpResponse = perform_login(self.request, account, redirect_url=self.next_url)
        return response
