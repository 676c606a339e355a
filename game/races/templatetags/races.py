import zlib
from typing import Any

from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_block_tag
def part(content: str, name: str) -> str:
    """A part of a live page, with a checksum. feed.js replaces it when the checksum changes."""
    return format_html(
        '<section id="{}" class="panel narrow" data-part="{}"{}>{}</section>',
        name,
        zlib.crc32(content.encode()),
        "" if content.strip() else " hidden",
        content,
    )


@register.filter
def by_score(members: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(members, key=lambda member: -member["score"])
