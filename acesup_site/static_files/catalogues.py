"""The scripts' translations, as one static file for each language."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog


def script_catalogues() -> dict[str, bytes]:
    """English needs none."""
    view, request = JavaScriptCatalog.as_view(packages=["acesup_site"]), HttpRequest()
    request.method = "GET"
    catalogues = {}
    for code, _ in settings.LANGUAGES:
        if code != settings.LANGUAGE_CODE:
            with translation.override(code):
                catalogues[f"languages/{code}.js"] = view(request).getvalue()
    return catalogues
