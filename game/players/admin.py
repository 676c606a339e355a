from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from game.players.bots import EXPERT_USERNAME
from game.players.models import Player


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["name", "username", "is_guest", "is_bot", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_bot", "is_staff"]
    search_fields = ["name", "username", "email"]
    ordering = ["-date_joined"]
    readonly_fields = ["is_guest", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["name", "username", "password", "email", "is_guest", "is_bot"]}),
        (
            "Permissions",
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        is_expert = obj is not None and obj.username == EXPERT_USERNAME
        return [*self.readonly_fields, *(["username", "is_bot"] if is_expert else [])]

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Count what goes with these players, without listing it: that would show their moves.

        Whoever may delete a player may delete the games and results that are theirs.
        """
        _, counts, _, protected = super().get_deleted_objects(objs, request)
        return [str(player) for player in objs], counts, set(), protected
