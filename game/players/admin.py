from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.http import HttpRequest

from game.players.bots import EXPERT_USERNAME
from game.players.models import Player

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
    def clean_name(self) -> str:
        return self.cleaned_data["name"] and self.instance.check_name(self.cleaned_data["name"])


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    form = _PlayerForm
    list_display = ["name", "username", "is_guest", "is_bot", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_bot", "is_staff", "is_active"]
    search_fields = ["name", "username", "email"]
    ordering = ["-date_joined"]
    readonly_fields = ["is_guest", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["name", "username", "password", "email", "is_guest", "is_bot"]}),
        (
            "Permissions",
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
        ("Moderation", {"fields": ["ban_reason", "barred_name"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        is_expert = obj is not None and obj.username == EXPERT_USERNAME
        return [*self.readonly_fields, *(["username", "is_bot"] if is_expert else [])]

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Count the rows that go with these players. Listing them would show their moves.

        Whoever may delete a player may delete that player's games and results.
        """
        _, counts, _, protected = super().get_deleted_objects(objs, request)
        return [str(player) for player in objs], counts, set(), protected
