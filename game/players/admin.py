import hashlib
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from game.common.cascades import count_cascade
from game.players import moderation
from game.players.bots import EXPERT_USERNAME, SYSTEM_USERNAME
from game.players.models import Player
from game.players.moderation_admin import PanelAdmin
from game.players.passwords import hashed_ahead

_FOR_MODERATORS = ["name", "is_guest", "is_bot", "is_active", "date_joined"]
_OF_A_NAMED_BOT = ["name", "owner", "is_active", "date_joined", "ban_reason", "barred_names"]

admin.site.unregister(EmailAddress)  # allauth's copies; a player's own field is the one in use


class LimitedLoginForm(AdminAuthenticationForm):
    """The admin's sign-in, within the same limits as anyone's."""

    def clean(self) -> dict[str, Any]:
        credentials = {name: self.cleaned_data.get(name) for name in ("username", "password")}
        if all(credentials.values()):
            self.user_cache = get_adapter().authenticate(self.request, **credentials)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class _PlayerForm(UserChangeForm[Player]):
    #: A digest of the player as the page showed them.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        shown = [
            sorted(each.pk for each in value) if isinstance(value, list) else value
            for name, value in self.initial.items()
            if name != "password"
        ]
        self.fields["seen"].initial = hashlib.sha256(repr(shown).encode()).hexdigest()

    def clean_name(self) -> str:
        return self.cleaned_data["name"] and self.instance.check_name(self.cleaned_data["name"])

    def clean(self) -> dict[str, Any] | None:
        is_stale = self.cleaned_data.get("seen") and "seen" in self.changed_data
        # The second of a double click is stale too, but it changes nothing.
        if is_stale and (others := [name for name in self.changed_data if name != "seen"]):
            labels = ", ".join(str(self[name].label) for name in others)
            raise forms.ValidationError(
                "This player has changed since you opened the page, so nothing was saved. "
                f"Open it again from the list. Saving would have overwritten: {labels}."
            )
        owner = self.instance.owner
        if owner and not owner.is_active and self.cleaned_data.get("is_active"):
            raise forms.ValidationError(f"Lift the ban on this bot’s owner, {owner.name}, first.")
        return super().clean()


@admin.register(Player)
class PlayerAdmin(PanelAdmin, UserAdmin[Player]):
    """A moderator sees no sign-in name, email or permission without a permission of their own."""

    form = _PlayerForm
    list_display = ["name", "username", "is_guest", "is_bot", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_bot", "is_staff", "is_active"]
    search_fields = ["name", "username", "email"]
    ordering = ["-date_joined"]
    readonly_fields = ["is_guest", "owner", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["name", "username", "password", "email", "is_guest", "is_bot"]}),
        (
            "Permissions",
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
        ("Moderation", {"fields": ["ban_reason", "barred_names"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]

    def get_list_display(self, request: HttpRequest) -> Any:
        return self.list_display if self._sees_all(request) else _FOR_MODERATORS

    def get_search_fields(self, request: HttpRequest) -> Any:
        return self.search_fields if self._sees_all(request) else ["name"]

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is not None and obj.owner_id:  # it has no password, email or permissions
            return [(None, {"fields": _OF_A_NAMED_BOT})]
        if obj is None or self._sees_all(request):
            return super().get_fieldsets(request, obj)
        return [(None, {"fields": [*_FOR_MODERATORS, "ban_reason", "barred_names"]})]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets the URL filter on any field, and ?email__startswith= would reveal an email.
        if request and self._sees_all(request):
            return super().lookup_allowed(lookup, value, request)
        return lookup.split("__")[0] in self.list_filter

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        is_expert = obj is not None and obj.username == EXPERT_USERNAME
        return [*self.readonly_fields, *(["username", "is_bot"] if is_expert else [])]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Django's view is one transaction, so the password is hashed before it."""
        password = request.POST.get("password1", "") if self.has_add_permission(request) else ""
        with hashed_ahead(password):
            return super().add_view(request, *args, **kwargs)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Lock the player, so that no ban comes between checking the form and saving it."""
        with transaction.atomic():
            if request.POST and (player := self.get_object(request, object_id)):
                moderation.lock(player)
            return super().change_view(request, object_id, *args, **kwargs)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Count the rows that go with these players. Listing them would show their moves.

        Whoever may delete a player may delete that player's games and results.
        """
        keys = [player.pk for player in objs]
        keys += Player.objects.filter(owner__in=keys).values_list("pk", flat=True)
        # Django asks again in the transaction that deletes them, and then shows nothing.
        counted = {} if "post" in request.POST else count_cascade(Player, keys)
        counted.pop(LogEntry, None)  # System takes them over
        counts = {str(model._meta.verbose_name_plural): count for model, count in counted.items()}
        protected = []
        if any(player.username == SYSTEM_USERNAME for player in objs):
            protected.append("The history of the server's changes, and of deleted staff's.")
        return [str(player) for player in objs], counts, set(), protected

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        """Each in a transaction of their own, so that play isn't held up for them all."""
        for player in queryset:
            with transaction.atomic():
                Player.objects.filter(pk=player.pk).delete()

    def _sees_all(self, request: HttpRequest) -> bool:
        return any(request.user.has_perm(f"players.{verb}_player") for verb in ("view", "change"))
