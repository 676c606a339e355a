from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.utils.formats import date_format
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from acesup_site.chat import deliveries, services
from acesup_site.chat.forms import AddressForm
from acesup_site.chat.models import Address
from game.common.links import absolute_url
from game.common.refusals import RefusedError

_STATE = ["service", "links_lead_to", "last_success", "last_error"]
_SET_BY_A_NEW_URL = ["url", "service", "succeeded_at", "failed_at", "error"]


@admin.register(Address)
class AddressAdmin(admin.ModelAdmin[Address]):
    """No page, filter or history shows a stored URL."""

    form = AddressForm
    list_display = ["name", "service", "audience", "working", "last_success", "last_error"]
    list_select_related = ["league"]
    readonly_fields = _STATE

    @admin.display(description="for")
    def audience(self, address: Address) -> str:
        return address.league.name if address.league else "The whole site"

    @admin.display(boolean=True)
    def working(self, address: Address) -> bool | None:
        return not address.is_failing if address.succeeded_at or address.failed_at else None

    @admin.display
    def links_lead_to(self, address: Address) -> str:
        return deliveries.origin_of(address) + reverse("home")

    @admin.display
    def last_success(self, address: Address) -> str:
        return _when(address.succeeded_at) if address.succeeded_at else "None yet"

    @admin.display
    def last_error(self, address: Address) -> str:
        return f"{_when(address.failed_at)}: {address.error}" if address.failed_at else "None"

    def get_fieldsets(self, request: HttpRequest, obj: Address | None = None) -> Any:
        url = ["new_url"] if obj is None or self.has_change_permission(request, obj) else []
        return [
            (None, {"fields": ["name", *url, "league", "language"]}),
            ("Posts", {"fields": ["gets_deals", "gets_weeks", "gets_events"]}),
            *([("State", {"fields": _STATE})] if obj else []),
        ]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """A filter like ``?url__startswith=`` would give a URL away letter by letter."""
        return False

    @method_decorator(sensitive_post_parameters("new_url"))
    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if request.method == "POST":
            services.load_apprise()
        return super().changeform_view(request, *args, **options)

    def save_model(self, request: HttpRequest, obj: Address, form: Any, change: bool) -> None:
        obj.origin = absolute_url(request, "")
        # A worker may have stored how a post went since the form read the row.
        fields = [*AddressForm.Meta.fields, "origin"]
        fields += _SET_BY_A_NEW_URL if form.cleaned_data["new_url"] else []
        obj.save(update_fields=fields if change else None)

    def response_add(
        self, request: HttpRequest, obj: Address, post_url_continue: str | None = None
    ) -> HttpResponse:
        response = super().response_add(request, obj, post_url_continue)
        # Its own page has the test, which is the next thing to do.
        return _page_of(obj.pk) if "_save" in request.POST else response

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self._send_test))
        return [path("<int:pk>/test/", view, name="chat_address_test"), *super().get_urls()]

    def _send_test(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        try:
            if address := self.get_object(request, str(pk)):  # if not, its page says so
                if failure := deliveries.send_test(address):
                    messages.error(request, f"The test failed. {failure.cause}")
                else:
                    messages.success(request, "The service accepted the test.")
        except RefusedError as error:
            messages.warning(request, str(error))
        return _page_of(pk)


def _page_of(pk: int) -> HttpResponse:
    return redirect("admin:chat_address_change", pk)


def _when(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "j M Y, H:i")
