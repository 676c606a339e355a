from typing import Any

import allauth.socialaccount.admin  # noqa: F401
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.views.decorators.debug import sensitive_post_parameters

from acesup_site.providers.admin_form import ProviderForm, free_slug
from acesup_site.providers.links import stranded_without
from acesup_site.providers.models import Kind, Provider
from game.common.links import absolute_url

_FAULT = "acesup.provider_fault"
_NAMES_SHOWN = 50

admin.site.unregister([SocialAccount, SocialApp, SocialToken])


@admin.register(Provider)
class ProviderAdmin(admin.ModelAdmin[Provider]):
    form = ProviderForm
    list_display = ["label", "kind", "who_may_join", "accounts", "last_error"]

    class Media:
        css = {"all": ["providers/admin.css"]}

    def get_fieldsets(self, request: HttpRequest, obj: Provider | None = None) -> Any:
        unused = set() if obj is None else {"server_id"}
        if obj and obj.kind == Kind.DISCORD:
            unused = {"slug", "issuer", "domains"}
        if not (obj and obj.last_error):
            unused.add("last_error")
        if obj and not self.has_change_permission(request, obj):
            unused.add("new_secret")
        settings = ["last_error", "kind", "label", "slug", "issuer", "client_id", "new_secret"]
        settings, limits = (
            [name for name in names if name not in unused]
            for names in (settings, ["domains", "server_id"])
        )
        return [
            (None, {"fields": settings, "description": _redirect_addresses(request, obj)}),
            ("Who may join", {"fields": limits}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Provider | None = None) -> list[str]:
        """Another issuer may give a linked person's ID to someone else, so it can't be changed."""
        return ["kind", "slug", "issuer", "last_error"] if obj else []

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)  # a new class each time
        form.fault = request.META.get(_FAULT, "")
        return form

    @method_decorator(sensitive_post_parameters("new_secret"))
    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Django's view is one transaction, so the provider is asked before it."""
        saved = self.get_object(request, unquote(object_id)) if object_id else None
        if object_id:
            may_save = saved is not None and self.has_change_permission(request, saved)
        else:
            may_save = self.has_add_permission(request)
        if request.method == "POST" and may_save:
            form = self.get_form(request, saved, change=bool(saved))(request.POST, instance=saved)
            request.META[_FAULT] = form.ask_provider(request)
        return super().changeform_view(request, object_id, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Provider, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change:
            messages.info(request, _redirect_addresses(request, obj))

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        listed, counts, needed, protected = super().get_deleted_objects(objs, request)
        counts["links to accounts"] = sum(each.links().count() for each in objs)
        stranded = stranded_without(objs).order_by("name")
        if total := stranded.count():
            counts["accounts left with no way to sign in"] = total
            names = [
                f"{player.name} ({'has an' if player.email else 'no'} email)"
                for player in stranded[:_NAMES_SHOWN]
            ]
            names += [f"and {total - _NAMES_SHOWN} more"] if total > _NAMES_SHOWN else []
            warning = (
                "These accounts are kept, but have no other way to sign in. Those with an email "
                "can reset their password, and the rest need you to set one:"
            )
            listed = [*listed, warning, names]  # type: ignore[list-item]
        return listed, counts, needed, protected

    @admin.display(description="who may join")
    def who_may_join(self, provider: Provider) -> str:
        if provider.server_id:
            return f"Members of server {provider.server_id}"
        everyone = "Everyone whom it signs in" if provider.takes_uninvited else "Only the invited"
        return provider.domains or everyone

    def accounts(self, provider: Provider) -> int:
        return provider.links().count()


def _redirect_addresses(request: HttpRequest, saved: Provider | None) -> str:
    def address(provider: Provider) -> str:
        return absolute_url(request, provider.path_of("callback"))

    if saved:
        return format_html(
            "Give the provider this redirect address: <code>{}</code>", address(saved)
        )
    return format_html(
        "Register this site with the provider first. For OpenID Connect, the redirect address is "
        "<code>{}</code>, with the ID below in place of <code>{}</code> if you change that. "
        "For Discord, it is <code>{}</code>.",
        address(Provider(slug=free_slug())),
        free_slug(),
        address(Provider(kind=Kind.DISCORD)),
    )
