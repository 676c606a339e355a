from django import template
from django.urls import reverse
from django.utils.html import format_html

from game.common.links import absolute_url

register = template.Library()


@register.simple_tag(takes_context=True)
def absolute(context: template.Context, path: str) -> str:
    """``path`` as a full URL. The 500 page has no request, so there it stays a path."""
    request = context.get("request")
    return absolute_url(request, path) if request else path


@register.simple_tag(takes_context=True)
def site_url(context: template.Context) -> str:
    return absolute(context, reverse("home"))


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, text: str) -> str:
    match = getattr(context.get("request"), "resolver_match", None)
    if match and match.url_name == route:
        return format_html('<a href="{}" aria-current="page">{}</a>', reverse(route), text)
    return format_html('<a href="{}">{}</a>', reverse(route), text)
