"""Brings the translations' files up to date with the source. `./scripts/translations` runs it."""

import io
import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import to_locale
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]
LOCALE = ROOT / "acesup_site/locale"
#: Django's name for each catalogue, and the files that it is for.
DOMAINS = {"django": ("*.py", "*.html", "*.txt", "*.md"), "djangojs": ("*.js",)}
_FOLDERS = ["acesup_site", "game", "leaderboard", "templates"]
_KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
    "Phrase": None,  # text of the engine and the bots, which know nothing of Django
}


@cache
def messages_in_source(domain):
    catalogue = Catalog()
    patterns = [f"{folder}/**/{name}" for folder in _FOLDERS for name in DOMAINS[domain]]
    for file in sorted(file for pattern in patterns for file in ROOT.glob(pattern)):
        for _, text, comments, context in _extract(file):
            place = [(file.relative_to(ROOT).as_posix(), None)]
            catalogue.add(text, locations=place, auto_comments=comments, context=context)
    return catalogue


def _extract(file):
    code = file.read_text()
    if file.suffix not in (".py", ".js"):
        code = "\n".join(line.strip() for line in templatize(code).splitlines())
    method = "javascript" if file.suffix == ".js" else "python"
    options = {"parse_template_string": True, "jsx": False}
    return extract(method, io.BytesIO(code.encode()), _KEYWORDS, ["Translators:"], options, True)


def po_file(code, domain):
    return LOCALE / to_locale(code) / "LC_MESSAGES" / f"{domain}.po"


def read(code, domain):
    with po_file(code, domain).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalogue):
    file = io.BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def missing(catalogue):
    def is_done(message):
        forms = message.string if message.pluralizable else [message.string]
        return all(forms) and not message.fuzzy

    return [message.id for message in catalogue if message.id and not is_done(message)]


def faults(catalogue):
    """Such as a placeholder that the English doesn't have."""
    return [f"{message.id!r}: {errors[0]}" for message, errors in catalogue.check()]


def update(code, domain):
    file = po_file(code, domain)
    file.parent.mkdir(parents=True, exist_ok=True)
    new = Catalog(to_locale(code), header_comment="#", project="Aces Up", fuzzy=False)
    catalogue = read(code, domain) if file.exists() else new
    source = messages_in_source(domain)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as out:
        pofile.write_po(out, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    catalogue = read(code, domain)
    file.with_suffix(".mo").write_bytes(compiled(catalogue))
    print(f"{file.relative_to(ROOT)}: {len(missing(catalogue))} of {len(catalogue)} to translate")
    for fault in faults(catalogue):
        print(f"  {fault}")


if __name__ == "__main__":
    for code in sys.argv[1:] or sorted(folder.name for folder in LOCALE.iterdir()):
        for domain in DOMAINS:
            update(code.replace("_", "-").lower(), domain)
