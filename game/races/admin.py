from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from game.common.admin import ModeratedAdmin
from game.common.refusals import RefusedError
from game.play.verification import Verdict
from game.players.guests import ensure_player
from game.races import results
from game.races.models import Racer

_COLUMNS = ["game__player", "race__starts_at", "cards_left", "time_ms", "rank", "verdict", "reason"]


@admin.register(Racer)
class RacerAdmin(ModeratedAdmin):
    """Settled races only: before that, a bot's row holds its moves."""

    list_display = [*_COLUMNS, "replay"]
    list_display_links = None
    list_filter = ["verdict"]
    list_select_related = ["game__player", "race"]
    fields = ["verdict", "reason"]
    actions = ["approve"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Racer]:
        return super().get_queryset(request).filter(race__settled=True)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.split("__")[0] == "verdict"

    @admin.action(description="Approve those that are held", permissions=["moderate"])
    def approve(self, request: HttpRequest, racers: QuerySet[Racer]) -> None:
        held = list(racers.filter(verdict=Verdict.HELD))
        try:
            ensure_player(request).check_may_rule_on(*(racer.game.player for racer in held))
        except RefusedError as refusal:
            self.message_user(request, str(refusal), "error")
            return
        for racer in held:
            racer.verdict, racer.reason = Verdict.VERIFIED, ""
            racer.save(update_fields=["verdict", "reason"])
            results.rank(racer.race)
            self.log_change(request, racer, "Approved.")
        self.message_user(request, f"Approved {len(held)}.")
