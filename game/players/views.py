"""The account page, deleting an account, and allauth's pages as guests need them."""

from functools import wraps
from typing import Any

from allauth.account import views
from allauth.account.forms import UserTokenForm
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from game.common.views import View, form_page
from game.players import forms
from game.players.bans import check_not_banned
from game.players.deletion import delete_player
from game.players.guests import ensure_player, guest_of, signed_in_account
from game.players.models import Player
from game.players.passwords import hashed_ahead


def only_for(has_account: bool, view: View) -> View:
    """Send other visitors to the account page. This keeps a guest from signing out for good."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
        fits = has_account == bool(signed_in_account(request))
        return view(request, **parts) if fits else redirect("account")

    return guarded


@form_page
@sensitive_post_parameters()
@login_required
def account(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    kinds: dict[str, type[forms.NameForm | forms.EmailForm]] = {"name": forms.NameForm}
    if not player.is_guest:
        kinds["email"] = forms.EmailForm
    initial = {"name": player.name, "email": player.email}
    shown = {
        field: kind(request, request.POST if field in request.POST else None, initial=initial)
        for field, kind in kinds.items()
    }
    for form in shown.values():
        if form.is_valid():
            try:
                with transaction.atomic():
                    messages.success(request, form.save())
                return redirect("account")
            except IntegrityError:
                player.refresh_from_db()
                form.add_error("name", _("Someone has just taken that name."))
    status = 400 if any(form.errors for form in shown.values()) else 200
    return render(request, "account/account.html", {"forms": shown}, status=status)


@form_page
@sensitive_post_parameters()
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = forms.PasswordForm(request, request.POST if request.method == "POST" else None)
    if form.player.is_staff:  # or a site could lose its last superuser
        raise PermissionDenied(_("A staff account is deleted in the admin."))
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "account/delete.html", {"form": form}, status=status)
    delete_player(form.player)
    logout(request)
    messages.success(request, _("Your games, results and name are deleted."))
    return redirect("home")


class SignIn(views.LoginView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            **super().get_context_data(**kwargs),
            # The community's middleware notes it on each request.
            "may_sign_up": self.request.META.get("acesup.may_sign_up", not settings.MEMBERS_ONLY),
        }


class SignUp(views.SignupView):
    form_class = forms.SignupForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        check_not_banned(request)
        return super().dispatch(request, *args, **kwargs)

    def get_initial(self) -> dict[str, str]:
        guest = guest_of(self.request)
        return {"username": guest.name} if guest else {}

    def form_valid(self, form: Any) -> Any:
        try:
            with hashed_ahead(form.cleaned_data["password1"]), transaction.atomic():
                response = super().form_valid(form)
                # allauth's copy of the email would still get resets after the player changed it.
                EmailAddress.objects.filter(user=self.user).delete()
                return response
        except IntegrityError:
            if guest := Player.objects.filter(pk=self.request.user.pk).first():
                self.request.user = guest
            form.add_error("username", _("Someone has just taken that name."))
            return self.form_invalid(form)


class ResetSent(views.PasswordResetDoneView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "sends_mail": settings.SENDS_MAIL}


@form_page
@sensitive_post_parameters()
def reset_from_link(request: HttpRequest, uidb36: str, key: str) -> HttpResponse:
    """allauth's view moves the key to the session, so its address fails in another browser.

    Ours can keep the key, since no log and no other site is given a page's address.
    """
    page, link = (
        "account/password_reset_from_key.html",
        UserTokenForm({"uidb36": uidb36, "key": key}),
    )
    if not link.is_valid() or link.reset_user.owner_id:
        return render(request, page)
    form = forms.ResetKeyForm(request.POST or None, user=link.reset_user)
    if not form.is_valid():
        return render(request, page, {"form": form})
    form.save()
    # A guest stays signed in, so that their games join the account when they sign in to it.
    if request.user.is_authenticated and not guest_of(request):
        logout(request)
    return redirect("account_reset_password_from_key_done")
