"""A privacy page for staff to start from. Its periods come from the site's settings."""

from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import pgettext


def starting_page(language: str) -> dict[str, Any]:
    facts = {
        "days": settings.KEEP_PRACTICE_DAYS,
        "members_only": settings.MEMBERS_ONLY,
        "sends_mail": settings.SENDS_MAIL,
    }
    with translation.override(language):
        text = render_to_string("community/privacy.txt", facts).strip()
        title = pgettext("title of a page", "Privacy")
    return {"title": title, "slug": "privacy", "language": language, "text": text}
