"""The shipped translations are whole, and no template has text that can't be translated."""

import gettext
import io
import re

import pytest
from django.conf import settings
from django.utils.html import strip_tags

from tests.languages import catalogues
from tests.languages.catalogues import DOMAINS, ROOT, messages_in_source

CODES = [code for code, _ in settings.LANGUAGES if code != "en"]
every_catalogue = pytest.mark.parametrize(
    ("code", "domain"), [(code, domain) for code in CODES for domain in DOMAINS]
)


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@every_catalogue
def test_it_is_up_to_date_whole_and_compiled(code, domain):
    """If this fails, run ./scripts/translations and translate what it adds."""
    catalogue = catalogues.read(code, domain)
    assert keys(catalogue) == keys(messages_in_source(domain))
    assert catalogues.missing(catalogue) + catalogues.faults(catalogue) == []
    stored = catalogues.po_file(code, domain).with_suffix(".mo").read_bytes()
    assert stored == catalogues.compiled(catalogue)
    assert gettext.GNUTranslations(io.BytesIO(stored)).info()["language"] == code


@every_catalogue
def test_it_keeps_the_markup_and_the_placeholders(code, domain):
    """Translations go into HTML as they are."""
    for message in filter(lambda each: each.id, catalogues.read(code, domain)):
        english, said = forms(message.id)[-1], forms(message.string)
        for pattern in ['</?\\w+[^>]*>|[<>"]', r"%\(\w+\)\w"]:
            assert set(re.findall(pattern, said[-1])) == set(re.findall(pattern, english)), said


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_a_models_translation_says_so(client, db, code):
    catalogue = catalogues.read(code, "django")
    assert "Model-translated" in catalogue.header_comment
    credit = catalogue["This translation was made by a language model."].string
    assert credit in client.get("/help/", headers={"Accept-Language": code}).text


def unmarked_words(source):
    for pattern in [
        r"(?s)\{% blocktranslate.*?endblocktranslate %\}",
        r"(?s)\{% comment.*?endcomment %\}",
        r"\{% block (page_class|sources|kind|earlier|later) %\}.*?endblock %\}",
        r"(?s)\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
        r"(?s)<(code|kbd|svg)\b.*?</\1>|<!doctype html>|&#?\w+;",
    ]:
        source = re.sub(pattern, " ", source)
    labels = re.findall(r'\b(?:aria-label|title|alt|placeholder)="([^"]*)"', source)
    return re.findall("[A-Za-z]{2,}", " ".join([strip_tags(source), *labels]))


def test_no_template_for_players_has_unmarked_words():
    """The tour in a pseudo-language can't reach every branch of a template."""
    assert unmarked_words('<p title="Hi">{% if a %}there{% endif %}</p>') == ["there", "Hi"]
    files = [file for file in (ROOT / "templates").rglob("*.*") if "admin" not in file.parts]
    found = {str(file.relative_to(ROOT)): unmarked_words(file.read_text()) for file in files}
    assert {name: words for name, words in found.items() if words} == {}
