"""The site's address as its visitors know it."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest


def absolute_url(request: HttpRequest, path: str) -> str:
    try:
        host = request.get_host()
    except DisallowedHost:  # the error page for a wrong host must still render
        return path
    # Behind a TLS proxy, the request itself arrives as plain HTTP.
    scheme = "https" if f"https://{host}" in settings.CSRF_TRUSTED_ORIGINS else request.scheme
    return f"{scheme}://{host}{path}"
