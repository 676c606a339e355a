from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from game.common.links import absolute_url
from game.puzzles.lessons import LESSONS

register = template.Library()


@register.simple_tag(takes_context=True)
def absolute(context: template.Context, path: str) -> str:
    """``path`` as a full URL. The 500 page has no request, so there it stays a path."""
    request = context.get("request")
    return absolute_url(request, path) if request else path


@register.simple_tag(takes_context=True)
def site_url(context: template.Context) -> str:
    return absolute(context, reverse("home"))


@register.simple_tag
def lesson_link(name: str) -> str:
    text = _("Lesson: %(title)s") % {"title": LESSONS[name].title}
    return format_html('<a href="{}">{}</a>', reverse("lesson", args=[name]), text)
