"""The site's name, looks and footer, which every page needs. Each process keeps a copy."""

import time
from contextlib import suppress
from dataclasses import dataclass

from django.db import Error as DatabaseError

from acesup_site.community.models import Page, Site

#: How long another process's change can take to show.
FRESH_SECONDS: float = 2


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
    if time.monotonic() - _read_at > FRESH_SECONDS:
        with suppress(DatabaseError):
            reload_identity()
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
