from typing import Any

from django.contrib import admin
from django.http import HttpRequest

MODERATE = "leaderboard.moderate"


class FixedRowsAdmin(admin.ModelAdmin[Any]):
    """Staff can neither add nor delete a row."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(FixedRowsAdmin):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ModeratorsAdmin(admin.ModelAdmin[Any]):
    """Moderators can see the rows, and use the actions that ask for ``moderate``."""

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(MODERATE)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return super().has_module_permission(request) or self.has_moderate_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_view_permission(request, obj) or self.has_moderate_permission(request)
