from django.contrib import admin
from django.http import HttpRequest

from game.coach.models import Advice
from game.common.admin import ReadOnlyAdmin


@admin.register(Advice)
class AdviceAdmin(ReadOnlyAdmin):
    """Read-only: it is a record of what players asked for."""

    list_display = ["asked_at", "player", "game", "kind", "bot", "version", "status"]
    exclude = ["answer"]
    list_filter = ["kind", "bot", "status"]
    list_select_related = ["player", "game"]
    search_fields = ["player__name"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.split("__")[0] in self.list_filter
