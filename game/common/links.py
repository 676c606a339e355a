"""The site's name and address as its visitors know them."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest


def site_name(request: HttpRequest) -> str:
    """The community's middleware notes it on each request."""
    return str(request.META.get("acesup.site_name", "Aces Up"))


def site_path(path: str) -> str:
    """``path`` under the site's prefix. A route from ``reverse`` has the prefix already."""
    return settings.PATH_PREFIX + path


def within_site(path: str) -> str:
    """A request's path without the site's prefix."""
    return path.removeprefix(settings.PATH_PREFIX)


def absolute_url(request: HttpRequest, path: str) -> str:
    try:
        host = request.get_host()
    except DisallowedHost:  # the error page for a wrong host must still render
        return path
    # Behind a TLS proxy, the request itself arrives as plain HTTP.
    scheme = "https" if f"https://{host}" in settings.CSRF_TRUSTED_ORIGINS else request.scheme
    return f"{scheme}://{host}{path}"
