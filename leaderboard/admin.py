from django.contrib import admin
from django.http import HttpRequest

from leaderboard.models import Result


@admin.register(Result)
class ResultAdmin(admin.ModelAdmin[Result]):
    """Read-only: results come from verification alone."""

    list_display = ["day", "game__player", "cards_left", "time_ms", "peeked", "status", "reason"]
    list_filter = ["status", "peeked", "is_best"]
    list_select_related = ["day", "game__player"]
    search_fields = ["game__player__name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Result | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Result | None = None) -> bool:
        return False
