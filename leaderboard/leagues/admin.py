from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from leaderboard.leagues.models import League, Membership


class _Members(admin.TabularInline[Membership, League]):
    model = Membership
    readonly_fields = ["player", "removed"]
    max_num = 0


@admin.register(League)
class LeagueAdmin(admin.ModelAdmin[League]):
    """For renaming or deleting one. Its invitation is not shown."""

    search_fields = ["name"]
    inlines = [_Members]
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its events go with it, so it takes no permission of theirs."""
        listed, counts, _, protected = super().get_deleted_objects(objs, request)
        return listed, counts, set(), protected

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False
