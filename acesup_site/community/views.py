"""The footer's pages, its switch of language, and the invitation link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from acesup_site.community import invitations
from acesup_site.community.identity import last_known_identity
from acesup_site.community.members import is_outsider
from acesup_site.community.models import Page
from game.common.refusals import RefusedError
from game.common.views import read_only_page


@read_only_page
def page(request: HttpRequest, slug: str) -> HttpResponse:
    """Staff who may edit pages also see drafts, and name a translation with ``language``."""
    pages = Page.objects.filter(slug=slug)
    if not request.user.has_perm("community.change_page"):
        pages = pages.filter(is_published=True)
    wishes = [request.GET.get("language"), get_language(), last_known_identity().language]
    found = max(
        pages,
        key=lambda each: (
            each.language == wishes[0],
            each.is_published,
            *(each.language == wish for wish in wishes),
        ),
        default=None,
    )
    if found is None:
        raise Http404(_("There is no page at this address."))
    return render(request, "community/page.html", {"page": found})


@csrf_exempt  # the switch is on error pages too, which have no token, and it only sets a cookie
def switch_language(request: HttpRequest) -> HttpResponse:
    response = set_language(request)
    if response.get("Location") == "/":  # Django's fallback knows no prefix
        response["Location"] = reverse("home")
    return response


@read_only_page
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    if not is_outsider(request):
        return redirect("home")
    if not invitations.is_current(invitation):
        reason = _("This invitation link no longer works. Ask whoever runs the site for a new one.")
        raise RefusedError(reason, 404)
    return invitations.remember(
        invitation, redirect(reverse("account_signup", query={"next": reverse("home")}))
    )
