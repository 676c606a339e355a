"""A pseudo-language: the English in Cyrillic look-alikes, with its vowels doubled.

Any Latin word left on a page is untranslated. It stands in for Bulgarian, so that the dates and
the messages of Django and the browser are in Cyrillic too.
"""

import re

from babel.messages import Catalog

from tests.languages.catalogues import DOMAINS, compiled, messages_in_source

CODE = "bg"
_LATIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LETTERS = str.maketrans(_LATIN, "аьсбеғдһіјкӏмпорԛгѕтцѵԝхузАВСБЕҒДНІЈКГМПОРԚЯЅТЦѴԜХУЗ")
_KEPT = r"%\(\w+\)[sd]|<[^>]*>|&\w+;"
_DATE_FORMAT = r"(\b[a-zA-Z]\b[ ,.:]*){2,}"


def pseudo(text):
    if re.fullmatch(_DATE_FORMAT, text):
        return text

    def change(found):
        longer = re.sub("[aeiou]", r"\g<0>\g<0>", found[0])
        return found[1] or longer.translate(_LETTERS)

    return re.sub(f"({_KEPT})|[a-zA-Z]+", change, text)


def write_catalogues(folder):
    (messages := folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    for domain in DOMAINS:
        catalogue = Catalog(CODE, fuzzy=False)
        for each in filter(lambda message: message.id, messages_in_source(domain)):
            said = tuple(map(pseudo, each.id)) if each.pluralizable else pseudo(each.id)
            catalogue.add(each.id, said, context=each.context)
        (messages / f"{domain}.mo").write_bytes(compiled(catalogue))
