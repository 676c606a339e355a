from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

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
