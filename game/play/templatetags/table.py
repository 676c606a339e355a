from functools import cache
from pathlib import Path

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join

register = template.Library()


@register.simple_tag
@cache
def preload_table() -> str:
    """Links that fetch all the table's modules at once, since the clock runs while they load."""
    modules = sorted((Path(__file__).parent.parent / "static" / "play").glob("*.js"))
    links = ([static(f"play/{module.name}")] for module in modules)
    return format_html_join("", '<link rel="modulepreload" href="{}">', links)
