"""The admin for results, where moderators work."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from game.players.moderation_admin import Deed, HeldFilter, RulingAdmin
from leaderboard.models import Result
from leaderboard.templatetags.boards import clock
from leaderboard.verification import moderation

_COLUMNS = ["date", "player_", "cards_left", "time", "peeking", "status", "note", "replay"]


class _Attention(HeldFilter):
    queues = ["held", "flagged"]


@admin.register(Result)
class ResultAdmin(RulingAdmin):
    """No field can be edited: results come from verification alone."""

    list_display = [*_COLUMNS]
    list_filter = [_Attention, "status", "peeked"]
    list_select_related = ["day", "game__player"]
    date_hierarchy = "day__date"
    show_full_result_count = False
    fields = [*_COLUMNS, "undos", "is_best", "points", "checked_at"]
    actions = ["approve", "disqualify", "reverify"]
    deeds = {
        **RulingAdmin.deeds,
        "approve": Deed(moderation.approve, None, moderation.state_of),
        "disqualify": Deed(moderation.disqualify, "reason", moderation.ruling_on),
        "reverify": Deed(moderation.reverify),
    }

    @admin.display(description="Day", ordering="day__date")
    def date(self, result: Result) -> str:
        return str(result.day)

    @admin.display(ordering="time_ms")
    def time(self, result: Result) -> str:
        return clock(result.time_ms)

    @admin.display(ordering="peeked")
    def peeking(self, result: Result) -> str:
        return "Peeked" if result.peeked else "None"

    def note(self, result: Result) -> str:
        set_aside = "Set aside for the player's other game." * result.game.set_aside
        return result.reason or result.flag or set_aside

    @admin.action(description="Verify again", permissions=["moderate"])
    def reverify(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self.do_to_all(request, "reverify", results)
