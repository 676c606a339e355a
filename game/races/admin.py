from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.timezone import localtime

from game.players.moderation_admin import Deed, HeldFilter, RulingAdmin
from game.races import moderation
from game.races.models import Racer

_COLUMNS = ["player_", "began", "cards_left", "time_ms", "rank", "verdict", "reason", "replay"]


@admin.register(Racer)
class RacerAdmin(RulingAdmin):
    """Settled races only: before that, a bot's row holds its moves."""

    list_display = [*_COLUMNS]
    list_filter = [HeldFilter, "verdict"]
    list_select_related = ["game__player", "race"]
    date_hierarchy = "race__starts_at"
    fields = [*_COLUMNS]
    deeds = {
        **RulingAdmin.deeds,
        "approve": Deed(moderation.approve, None, moderation.ruling_on),
        "disqualify": Deed(moderation.disqualify, "reason", moderation.ruling_on),
    }

    @admin.display(ordering="race__starts_at")
    def began(self, racer: Racer) -> str:
        return f"{localtime(racer.race.starts_at):%Y-%m-%d %H:%M}"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Racer]:
        return super().get_queryset(request).filter(race__settled=True)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.startswith(("needs", "verdict", "race__starts_at"))
