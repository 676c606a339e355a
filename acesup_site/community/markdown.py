"""The Markdown of pages and of the announcement. HTML in it is refused, and never rendered."""

import re
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

# A line break counts, as it does in a postal address.
_shown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")


class _Trusting(MarkdownIt):
    """Reads HTML and links of any kind, so that they can be named in an error."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True


_trusting = _Trusting("commonmark").enable("table")


@lru_cache(32)
def render(text: str) -> SafeString:
    tokens = _shown.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which the site's policy blocks
    return SafeString(_shown.renderer.render(tokens, _shown.options, {}))


def validate(text: str) -> None:
    for block in _trusting.parse(text):
        for token in [block, *(block.children or [])]:
            if fault := _fault_in(token):
                raise ValidationError(fault)


def _fault_in(token: Token) -> str | None:
    if token.type in ("html_block", "html_inline"):
        return f"HTML and scripts aren’t allowed. Write this as Markdown: {token.content[:60]}"
    if token.type == "link_open" and not _shown.validateLink(str(token.attrs["href"])):
        return f"A link must lead to a page or an email address, not {token.attrs['href']!s:.60}"
    if token.type == "image" and not re.match("/(?!/)", str(token.attrs["src"])):
        return "The site loads no pictures from other sites. Link to the picture instead."
    return None
