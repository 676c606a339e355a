from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from game.common.admin import ModeratorsAdmin, ReadOnlyAdmin
from game.players import moderation
from game.players.guests import ensure_player
from game.tokens.models import Token

_SHOWN = ["player", "kind", "account", "label", "made_at", "last_used"]


@admin.register(Token)
class TokenAdmin(ModeratorsAdmin, ReadOnlyAdmin):
    """Staff see whose each token is, and never its secret or its digest."""

    list_display = [*_SHOWN]
    fields = [*_SHOWN]
    list_select_related = ["player__owner"]
    search_fields = ["player__name", "player__owner__name", "label"]
    ordering = ["-made_at"]
    actions = ["revoke"]

    def kind(self, token: Token) -> str:
        return "Read-only" if token.is_read_only else "Bot"

    def account(self, token: Token) -> str:
        return moderation.label_of(token.player.owner or token.player)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False  # Django lets the URL filter on any field, which would reveal a digest

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return self.has_moderate_permission(request) or request.user.has_perm("tokens.delete_token")

    @admin.action(description="Revoke", permissions=["revoke"])
    def revoke(self, request: HttpRequest, tokens: QuerySet[Token]) -> None:
        revoked = 0
        for token in tokens:
            with transaction.atomic():
                if Token.objects.filter(pk=token.pk).delete()[0]:
                    summary = f"Revoked the token of {token}."
                    moderation.log(ensure_player(request), summary, token.player)
                    revoked += 1
        if revoked:
            self.message_user(request, f"Tokens revoked: {revoked}.", messages.SUCCESS)
        else:
            self.message_user(request, "Those have been revoked already.", messages.WARNING)
