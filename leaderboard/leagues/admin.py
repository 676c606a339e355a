from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from leaderboard.leagues.membership import current_members
from leaderboard.leagues.models import League, Membership

#: The form has two fields for each member that it lists, and Django takes 1,000 in all.
_MOST_LISTED = 400


class _Members(admin.TabularInline[Membership, League]):
    model = Membership
    readonly_fields = ["player", "removed"]
    max_num = 0

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return super().get_queryset(request).select_related("player", "league")


@admin.register(League)
class LeagueAdmin(admin.ModelAdmin[League]):
    """For renaming or deleting one. Its invitation is not shown."""

    search_fields = ["name"]
    readonly_fields = ["members"]
    view_on_site = False

    def members(self, league: League) -> int:
        return current_members(league).count()

    def get_inlines(self, request: HttpRequest, league: League | None) -> list[Any]:
        return [_Members] if league and league.memberships.count() <= _MOST_LISTED else []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its events go with it, so it takes no permission of theirs."""
        listed, counts, _, protected = super().get_deleted_objects(objs, request)
        return listed, counts, set(), protected

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False
