"""Decorators for pages that differ by visitor or by moment, which no browser may keep."""

from collections.abc import Callable

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

View = Callable[..., HttpResponse]


def read_only_page(view: View) -> View:
    return require_safe(never_cache(view))


def form_page(view: View) -> View:
    return require_http_methods(["GET", "HEAD", "POST"])(never_cache(view))
