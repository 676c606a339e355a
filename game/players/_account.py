"""The account page: a player's name and email, and deleting themselves."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from game.players import rates
from game.players.guests import player_for
from game.players.models import Player

_View = Callable[..., HttpResponse]


def only_for(has_account: bool, view: _View) -> _View:
    """Anyone else goes to the account page. So a guest can't sign out, which would lose all."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
        fits = has_account == (isinstance(request.user, Player) and not request.user.is_guest)
        return view(request, **parts) if fits else redirect("account")

    return guarded


class _PlayerForm(forms.Form):
    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.player = request, player_for(request)


class _NameForm(_PlayerForm):
    name = forms.CharField(max_length=200, help_text="Shown on the boards.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._signs_in = not self.player.is_guest and self.player.username == self.player.name
        if self._signs_in:
            self.fields["name"].help_text = "Shown on the boards. You sign in with it too."

    def clean_name(self) -> str:
        return self.player.check_name(self.cleaned_data["name"])

    def save(self) -> str:
        player = self.player
        rates.count("10/hour", "renames", player.pk, "You may change your name ten times an hour.")
        if player.username == player.name:
            player.username = self.cleaned_data["name"]
        player.name = self.cleaned_data["name"]
        player.save(update_fields=["name", "username"])
        return f"You now play{' and sign in' if self._signs_in else ''} as {player.name}."


class _PasswordForm(_PlayerForm):
    password = forms.CharField(
        label="Your password, to confirm",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.player.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        credentials = {"username": self.player.username, "password": self.cleaned_data["password"]}
        if get_adapter().authenticate(self.request, **credentials) is None:
            raise forms.ValidationError("That is not your password.")


class _EmailForm(_PasswordForm):
    email = forms.EmailField(
        required=False, max_length=254, help_text="Only for resetting your password."
    )
    field_order = ["email"]

    def save(self) -> str:
        self.player.email = self.cleaned_data["email"].lower()
        self.player.save(update_fields=["email"])
        return "Your email is saved." if self.player.email else "Your email is removed."


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    player = player_for(request)
    kinds: dict[str, type[_NameForm | _EmailForm]] = {"name": _NameForm}
    if not player.is_guest:
        kinds["email"] = _EmailForm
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
                form.add_error("name", "Someone has just taken that name.")
    status = 400 if any(form.errors for form in shown.values()) else 200
    return render(request, "account/account.html", {"forms": shown}, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = _PasswordForm(request, request.POST if request.method == "POST" else None)
    if form.player.is_staff:  # their entries in the admin's history would go too
        raise PermissionDenied("A staff account is deleted in the admin.")
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "account/delete.html", {"form": form}, status=status)
    with transaction.atomic():
        # The player first, as a worker that is ranking them does, or each could wait for the other.
        list(Player.objects.filter(pk=form.player.pk).select_for_update(no_key=True))
        # Or a move that lands meanwhile would be left without its game.
        list(form.player.games.select_for_update().values_list("pk"))
        Player.objects.filter(pk=form.player.pk).delete()
    logout(request)
    messages.success(request, "Your games, results and name are deleted.")
    return redirect("home")
