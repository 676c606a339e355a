"""Which names are allowed, and which count as the same.

No name is refused for its script. Two are the same if they differ only in case, spacing,
punctuation, or letters that Unicode lists as confusable.
"""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 40

_RESERVED = ["Admin", "Moderator", "Aces Up"] + [
    bot + ending for bot in ("Expert", "Casual", "Novice", "Oracle") for ending in ("", " bot")
]
# Persian, Indic scripts and emoji need the joiners.
_JOINERS = "\u200c\u200d"
# Unicode classes these as letters, marks or symbols, but they are drawn as nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# The flags of England, Scotland and Wales are a black flag and a region's code in tag characters.
_FLAG_TAGS = re.compile(
    "(?<=\U0001f3f4)[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
)
# Unassigned code points that Unicode keeps for invisible characters, or will never assign.
_NEVER_DRAWN = re.compile("[\u2065\ufdd0-\ufdef\ufff0-\ufff8\ufffe\uffff\U000e0000-\U0010ffff]")


class Keys(NamedTuple):
    """Two names count as the same if either of their keys matches.

    One key can't do both jobs. Folding case first misses that I looks like l. Comparing shapes
    first treats a Cyrillic name and its capitals as different names.
    """

    folded: str
    shape: str


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def validate(name: str) -> None:
    """Refuse a tidy name that no player may have."""
    validate_label(name)
    if name.lower().endswith("@bots"):
        raise ValidationError(_("Names that end in @bots are kept for the site."))
    # "Expert bot 2" is reserved too, since races number their bots.
    folded, shape = keys(re.sub(r"(?i)(?<=bot) *[0-9]+$", "", name))
    for reserved in _RESERVED:
        if keys(reserved).folded == folded or keys(reserved).shape == shape:
            raise ValidationError(
                _("“%(name)s”, and whatever looks like it, is kept for the site.")
                % {"name": reserved}
            )


def validate_label(text: str) -> None:
    """Refuse a tidied name, of a player or a league, that wouldn't read well on a page."""
    if len(text) > LONGEST:
        raise ValidationError(
            _("A name has at most %(most)s characters, not %(length)s.")
            % {"most": LONGEST, "length": len(text)}
        )
    drawn = [each for each in _FLAG_TAGS.sub("", text) if each not in _JOINERS]
    kinds = "".join(map(_kind, drawn))
    if "C" in kinds:
        code = f"U+{ord(drawn[kinds.index('C')]):04X}"
        raise ValidationError(
            _("A name can’t hold invisible or control characters, like %(code)s.") % {"code": code}
        )
    if not any(each.isalnum() for each in _BLANKS.sub("", text)):
        raise ValidationError(_("A name needs a letter or a digit."))
    if "MMMMM" in kinds:
        raise ValidationError(_("That name piles too many accents on one letter."))


def too_like(other: str) -> str:
    return _("That looks too much like “%(name)s”, which is taken.") % {"name": other}


def keys(name: str) -> Keys:
    """
    >>> keys("Zoë Hill").folded == keys("ZOË  HILL").folded
    True
    >>> keys("Hill").shape == keys("HiII").shape
    True
    """
    folded = _skeleton(name.casefold()).casefold()
    # Small letters have look-alikes that their capitals lack, as m has rn.
    shape = _skeleton(_skeleton(name).casefold()).casefold()
    return Keys(_bare(folded), _bare(shape))


def _kind(character: str) -> str:
    """The first letter of its Unicode category. One that is newer than Python is a symbol."""
    category = unicodedata.category(character)
    return "S" if category == "Cn" and not _NEVER_DRAWN.match(character) else category[0]


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).translate(_models()))


def _bare(text: str) -> str:
    visible = _BLANKS.sub("", text)
    return "".join(each for each in visible if _kind(each) not in "CPZ") or text


@cache
def _models() -> dict[int, str]:
    """For each confusable character, the text that stands for all its look-alikes."""
    from confusable_homoglyphs.utils import load

    # The library lists each pair both ways, with direction marks around right-to-left ones.
    alike = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for text, others in load("confusables.json").items()
    }

    def fitness(text: str) -> tuple[int, bool, int, str]:
        return len(alike.get(text, ())), text.isascii(), len(text), text

    return {
        ord(text): max([text, *others], key=fitness)
        for text, others in alike.items()
        if len(text) == 1
    }
