"""The site's name, looks and footer, which every page needs. Each process keeps a copy."""

import time
import zlib
from dataclasses import dataclass
from functools import cached_property

from django.db import Error as DatabaseError

from acesup_site.community import colours
from acesup_site.community.models import Page, Site

#: How long another process's change can take to show.
FRESH_SECONDS: float = 2
#: A read that fails has first waited for the database, so the next is put off.
_OUTAGE_SECONDS = 10
_WOOD = "#6a4027"


@dataclass(frozen=True)
class FooterLink:
    slug: str
    language: str
    title: str


@dataclass(frozen=True)
class Identity:
    name: str = "Aces Up"
    language: str = "en"
    accent: str = ""
    announcement: str = ""
    logo_type: str = ""
    logo_hash: str = ""
    pages: tuple[FooterLink, ...] = ()

    @cached_property
    def header_colour(self) -> str:
        return colours.header_colour(self.accent) if self.accent else _WOOD

    @cached_property
    def look(self) -> str:
        """It is in the addresses of what is made from the logo, so that browsers can keep that."""
        return f"{zlib.crc32(f'{self.name} {self.accent} {self.logo_hash}'.encode()):08x}"

    def links_in(self, language: str) -> list[FooterLink]:
        """One for each address: in ``language``, else in the site's own, else the first."""
        best: dict[str, FooterLink] = {}
        for link in self.pages:
            best[link.slug] = max(
                best.get(link.slug, link),
                link,
                key=lambda each: (each.language == language, each.language == self.language),
            )
        return list(best.values())


_known, _read_at = Identity(), float("-inf")


def current_identity() -> Identity:
    """While the database is away, it is the last one read."""
    global _read_at
    if time.monotonic() - _read_at > FRESH_SECONDS:
        try:
            reload_identity()
        except DatabaseError:
            _read_at = time.monotonic() + _OUTAGE_SECONDS
    return _known


def last_known_identity() -> Identity:
    """It makes no query, so the event loop and the error pages can use it."""
    return _known


def reload_identity() -> None:
    global _known, _read_at
    _read_at = time.monotonic()  # first, so that other threads don't all read it too
    fields = ["name", "language", "accent", "announcement", "logo_type", "logo_hash"]
    pages = Page.objects.filter(is_published=True).values_list("slug", "language", "title")
    site = Site.objects.values(*fields).first() or {}
    _known = Identity(**site, pages=tuple(FooterLink(*page) for page in pages))
