"""The files that follow from the site's identity: its logo, icons, colours and manifest."""

from functools import lru_cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.community import colours, logos
from acesup_site.community.identity import Identity, last_known_identity
from acesup_site.community.models import Site

_YEAR = 365 * 24 * 60 * 60
#: An SVG file that is opened as a page may style itself, and do nothing else.
_PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
_STOCK = {"icon-192": "icon-192.png", "icon-512": "icon-512.png", "preview": "preview.jpg"}


def picture_url(identity: Identity, name: str) -> str:
    """``name`` is "logo" or one of ``logos.PICTURES``. Those can't be made from an SVG file."""
    if identity.logo_type == logos.PNG or (identity.logo_type and name == "logo"):
        return f"{reverse('site_picture', args=[name])}?v={identity.look}"
    # The others are unhashed, since other sites and phones keep their addresses.
    return (
        static("site/icon.svg") if name == "logo" else f"{settings.STATIC_URL}site/{_STOCK[name]}"
    )


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    identity = last_known_identity()
    if name != "logo" and name not in logos.PICTURES:
        raise Http404(_("There is no page at this address."))
    if not (url := picture_url(identity, name)).startswith(request.path):
        return redirect(url)
    response = HttpResponse(_drawn(identity, name), content_type=identity.logo_type)
    response["Content-Security-Policy"] = _PICTURE_POLICY
    return _kept_if_current(request, response, identity)


def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(picture_url(last_known_identity(), "icon-192"))


@require_safe
def accent(request: HttpRequest, digits: str) -> HttpResponse:
    response = HttpResponse(colours.style_sheet(f"#{digits}"), content_type="text/css")
    patch_cache_control(response, public=True, max_age=_YEAR, immutable=True)
    return response


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    identity, home = last_known_identity(), reverse("home")
    icons = [
        {"src": picture_url(identity, "icon-192"), "sizes": "192x192", "type": logos.PNG},
        {"src": picture_url(identity, "icon-512"), "sizes": "512x512", "type": logos.PNG},
    ]
    icons[-1]["purpose"] = "any maskable"
    if identity.logo_type != logos.PNG:
        icons.insert(0, {"src": picture_url(identity, "logo"), "sizes": "any", "type": logos.SVG})
    fields = {
        "name": identity.name,
        "short_name": identity.name,
        "description": _("Aces Up solitaire. One deal a day for everyone."),
        **dict.fromkeys(["id", "start_url", "scope"], home),
        "display": "standalone",
        "background_color": "#1b7254",
        "theme_color": identity.header_colour,
        "icons": icons,
    }
    response = JsonResponse(fields, content_type="application/manifest+json")
    patch_cache_control(response, max_age=24 * 60 * 60)
    return response


@lru_cache(8)
def _drawn(identity: Identity, name: str) -> bytes:
    stored = Site.objects.filter(logo_hash=identity.logo_hash).values_list("logo", flat=True)
    if not (logo := bytes(stored.first() or b"")):  # another process has just changed it
        raise Http404(_("There is no page at this address."))
    if identity.logo_type == logos.SVG:
        return logo
    if name == "logo":
        return logos.for_header(logo)
    return logos.on_background(logo, name, identity.header_colour)


def _kept_if_current(
    request: HttpRequest, response: HttpResponse, identity: Identity
) -> HttpResponse:
    if request.GET.get("v") == identity.look:
        patch_cache_control(response, public=True, max_age=_YEAR, immutable=True)
    else:
        patch_cache_control(response, no_cache=True)
    return response
