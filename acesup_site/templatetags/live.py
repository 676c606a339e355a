import zlib

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_block_tag
def part(content: str, name: str, style: str = "panel narrow") -> str:
    """A part of a live page, with a checksum. feed.js replaces it when the checksum changes."""
    return format_html(
        '<section id="{}" class="{}" data-part="{}"{}>{}</section>',
        name,
        style,
        zlib.crc32(content.encode()),
        "" if content.strip() else " hidden",
        content,
    )
