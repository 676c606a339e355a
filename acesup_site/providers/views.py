from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from acesup_site.providers import links
from acesup_site.providers.arrivals import (
    Arrival,
    report_failure,
    turn_back,
)
from acesup_site.providers.discovery import ProviderError
from acesup_site.providers.handshakes import handshake_with
from acesup_site.providers.models import Provider
from game.common import rate_limits
from game.common.refusals import RefusedError
from game.common.views import form_page
from game.players.guests import ensure_player, signed_in_account


def _provider(**wanted: str) -> Provider:
    if provider := Provider.objects.filter(**wanted).first():
        return provider
    raise RefusedError(_("This site has no such way to sign in. It may have been removed."), 404)


@form_page
def login(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    provider, next_url = _provider(kind=kind, slug=slug), get_next_redirect_url(request)
    is_linking = request.POST.get("process") == AuthProcess.CONNECT
    if is_linking != bool(signed_in_account(request)):
        return redirect("account")
    if request.method != "POST":  # a link alone must not sign anyone in
        context = {"providers": [provider], "redirect_field_value": next_url}
        return render(request, "socialaccount/login.html", context)
    refusal = _("Too many sign-ins have come from your network. Try again later.")
    rate_limits.count("300/5 minutes", "providers", rate_limits.address_of(request), refusal)
    process = AuthProcess.CONNECT if is_linking else AuthProcess.LOGIN
    try:
        address = handshake_with(request, provider).redirect(request, process, next_url).url
    except ProviderError as error:
        return report_failure(request, provider, str(error), next_url)
    # The policy's form-action covers every redirect that follows a form, and a provider may send
    # people on to hosts that we can't know. A refresh is not a redirect.
    page = render(request, "socialaccount/leaving.html", {"provider": provider, "address": address})
    page["Refresh"] = f"0; url={address}"
    return page


@require_GET
@never_cache
def callback(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    """allauth's view hands the outcome to our ``Adapter``."""
    provider = _provider(kind=kind, slug=slug)
    exchange = handshake_with(request, provider).get_oauth2_adapter(request)
    try:
        response: HttpResponse = OAuth2CallbackView.adapter_view(exchange)(request)
    except ProviderError as error:  # allauth doesn't expect discovery to fail
        return report_failure(request, provider, str(error), None)
    return response


@form_page
def finish(request: HttpRequest, kind: str, slug: str) -> HttpResponse:
    """Asks for a name, or whether to sign in although that would unrank a game."""
    if arrival := Arrival.waiting(request, _provider(kind=kind, slug=slug)):
        return arrival.enter(can_ask=True)
    return redirect("account") if signed_in_account(request) else turn_back(request, links.EXPIRED)


@require_POST
@login_required(redirect_field_name=None)
def unlink(request: HttpRequest, slug: str) -> HttpResponse:
    provider = _provider(slug=slug)
    try:
        links.unlink(provider, ensure_player(request))
    except RefusedError as refusal:
        return turn_back(request, str(refusal))
    messages.success(request, _("%(provider)s is unlinked.") % {"provider": provider})
    return redirect("account")
