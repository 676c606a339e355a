import re
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from acesup_site.community import privacy
from acesup_site.community.assets import picture_url
from acesup_site.community.forms import PageForm, SiteForm
from acesup_site.community.identity import current_identity
from acesup_site.community.invitations import new_invitation
from acesup_site.community.models import Page, Site
from game.common.admin import FixedRowsAdmin
from game.common.links import absolute_url


@admin.register(Site)
class SiteAdmin(FixedRowsAdmin):
    form = SiteForm
    fields = ["name", "shown_logo", "new_logo", "remove_logo", "accent", "announcement", "language"]
    readonly_fields = ["shown_logo"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request)  # the page has the invitation link

    def get_urls(self) -> list[URLPattern]:
        invite = self.admin_site.admin_view(require_POST(self.change_invitation))
        return [path("invitation/", invite, name="community_invitation"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:community_site_change", 1)

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        site, _ = Site.objects.get_or_create(pk=1, defaults={"invitation": new_invitation()})
        link = site.invitation and absolute_url(request, reverse("join", args=[site.invitation]))
        context = {"members_only": settings.MEMBERS_ONLY, "link": link, "title": "Site"}
        return super().change_view(request, "1", extra_context=context | {"subtitle": None})

    def change_invitation(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        invitation = "" if "stop" in request.POST else new_invitation()
        # A second click, or a stale tab, must not undo a link that may have been sent out.
        shown = Site.objects.filter(invitation=request.POST.get("shown", ""))
        if shown.update(invitation=invitation):
            done = (
                "Made a new invitation link." if invitation else "Turned off the invitation link."
            )
            self.log_change(request, Site.objects.get(), done)
            messages.success(request, f"{done} No earlier link works.")
        else:
            messages.warning(request, "The link had been changed already. This is how it stands.")
        return redirect("admin:community_site_change", 1)

    @admin.display(description="Logo")
    def shown_logo(self, site: Site) -> str:
        if not site.logo_type:
            return "None"
        url = picture_url(current_identity(), "logo")
        return format_html('<img class="site-logo" src="{}" alt="The site’s logo">', url)


@admin.register(Page)
class PageAdmin(admin.ModelAdmin[Page]):
    form = PageForm
    list_display = ["title", "slug", "language", "is_published", "place"]
    prepopulated_fields = {"slug": ["title"]}

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        if (language := request.GET.get("privacy", "")) in dict(settings.LANGUAGES):
            return privacy.starting_page(language)
        return {"language": current_identity().language}

    def save_model(self, request: HttpRequest, page: Page, form: Any, change: bool) -> None:
        super().save_model(request, page, form, change)
        if page.is_published and (gap := re.search(r"(?m)^\[[^]]+\]\s*$", page.text)):
            messages.warning(request, f"The page is published with this in it: {gap[0].strip()}")

    def view_on_site(self, page: Page) -> str:
        return page.get_absolute_url()
