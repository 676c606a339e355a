"""Takes over from allauth once a provider has answered.

allauth would sign a guest out, and so lose their games, before it knew that the sign-in worked.
"""

import re
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.http import HttpRequest
from django.utils.translation import gettext as _

from acesup_site.providers import arrivals
from acesup_site.providers.handshakes import error_in_words
from acesup_site.providers.links import EXPIRED
from acesup_site.providers.models import Provider


class Adapter(DefaultSocialAccountAdapter):
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        row, state = sociallogin.provider.row, sociallogin.state
        if row.last_error:
            Provider.objects.filter(pk=row.pk).update(last_error="")
        arrival = arrivals.Arrival(request, row, state["identity"], state.get("next", ""))
        is_linking = state["process"] == AuthProcess.CONNECT
        raise ImmediateHttpResponse(arrival.link() if is_linking else arrival.enter())

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> None:
        row, state = provider.row, extra_context.get("state")
        if state is None:
            response = arrivals.turn_back(request, EXPIRED)
        elif error == AuthError.CANCELLED:
            reason = _("The sign-in was cancelled or refused at %(provider)s. Nothing has changed.")
            response = arrivals.turn_back(request, reason % {"provider": row}, state.get("next"))
        else:
            code = re.sub(r"[^a-z_]", "", request.GET.get("error", ""))[:40] or "no code"
            cause = error_in_words(exception) if exception else f"The provider answered: {code}."
            response = arrivals.report_failure(request, row, cause, state.get("next"))
        raise ImmediateHttpResponse(response)
