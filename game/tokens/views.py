"""The page on which an account makes and revokes its bots and tokens."""

import re
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.common.refusals import RefusedError
from game.common.views import form_page
from game.players.guests import ensure_player
from game.players.models import Player
from game.tokens import changes
from game.tokens.changes import Issued
from game.tokens.forms import BotForm, ReadOnlyForm

_NUMBER = "[0-9]{1,18}"


@form_page
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    """A new secret is in the reply to the POST itself, since a redirect would have to store it."""
    account = ensure_player(request)
    if account.is_guest:
        return render(request, "tokens/guest.html", status=403 if request.POST else 200)
    bot_form = BotForm(request.POST if "name" in request.POST else None)
    read_only_form = ReadOnlyForm(request.POST if "label" in request.POST else None)
    issued = None
    if request.method == "POST":
        try:
            if bot_form.is_bound or read_only_form.is_bound:
                issued = _make(account, bot_form if bot_form.is_bound else read_only_form)
            elif not (issued := _press(request, account)):
                return redirect("tokens")
        except RefusedError as error:
            if error.retry_after:  # a rate limit has a page of its own
                raise
            messages.error(request, str(error))
            return redirect("tokens")
    context = {
        **_listing(account),
        "issued": issued,
        "bot_form": BotForm() if issued else bot_form,
        "read_only_form": ReadOnlyForm() if issued else read_only_form,
    }
    status = 400 if request.method == "POST" and not issued else 200
    return render(request, "tokens/tokens.html", context, status=status)


def _make(account: Player, form: BotForm | ReadOnlyForm) -> Issued | None:
    (field,) = form.fields
    make = changes.make_bot if isinstance(form, BotForm) else changes.make_read_only
    try:
        return make(account, form.cleaned_data[field]) if form.is_valid() else None
    except ValidationError as error:
        form.add_error(field, error)
        return None


def _press(request: HttpRequest, account: Player) -> Issued | None:
    """Each button names its row. Replace also names the token that the page showed, if any."""
    if pressed := re.fullmatch(f"({_NUMBER})-({_NUMBER})?", request.POST.get("replace", "")):
        return changes.replace_token(
            account, int(pressed[1]), int(pressed[2]) if pressed[2] else None
        )
    if pressed := re.fullmatch(_NUMBER, request.POST.get("revoke", "")):
        changes.revoke(account, int(pressed[0]))
        messages.success(request, _("The token is revoked."))
    elif pressed := re.fullmatch(_NUMBER, request.POST.get("delete", "")):
        name = changes.delete_bot(account, int(pressed[0]))
        messages.success(request, _("%(name)s is deleted, with its games.") % {"name": name})
    else:
        raise RefusedError(_("The page was out of date. Open it afresh and try again."))
    return None


def _listing(account: Player) -> dict[str, Any]:
    bots = account.bots.order_by("pk").prefetch_related("tokens")
    return {
        "bots": [(bot, next(iter(bot.tokens.all()), None)) for bot in bots],
        "read_only": list(account.tokens.order_by("pk")),
        "most_bots": changes.MOST_BOTS,
        "most_read_only": changes.MOST_READ_ONLY,
    }
