"""Gives each request the site's name and the visitor's language, and keeps cookies to the site."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from acesup_site.community.identity import current_identity
from acesup_site.community.languages import language_in_query, visitors_language
from game.common.links import site_path, within_site

_Handler = Callable[[HttpRequest], HttpResponse]


def localise(respond: _Handler) -> _Handler:
    def respond_as_the_site(request: HttpRequest) -> HttpResponse:
        identity = current_identity()
        request.META["acesup.site_name"] = identity.name
        with translation.override(language := _language(request, identity.language)):
            response = respond(request)
        response.headers.setdefault("Content-Language", language)
        if "immutable" not in response.get("Cache-Control", ""):
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        for cookie in response.cookies.values():  # that of Django's messages has no setting
            cookie["path"] = site_path("/")
        return response

    return respond_as_the_site


def _language(request: HttpRequest, default: str) -> str:
    path = within_site(request.path_info)
    if path.startswith("/admin/"):
        return settings.LANGUAGE_CODE
    if path.startswith("/api/"):
        return language_in_query(request.META.get("QUERY_STRING", ""))
    return visitors_language(request.COOKIES, request.headers.get("Accept-Language", ""), default)
