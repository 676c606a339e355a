"""Three lessons on the rules, and one for each theme. Each starts with an easy example."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game.analysis import Theme


@dataclass(frozen=True)
class Lesson:
    #: A theme's name, if it teaches one. Attempts store it.
    name: str
    title: Promise
    #: A position in notation, and what to do in it.
    example: str
    task: Promise
    #: What to remember.
    point: Promise

    @property
    def is_of_theme(self) -> bool:
        return self.name in tuple(Theme)

    @property
    def following(self) -> "Lesson | None":
        later = _IN_ORDER[_IN_ORDER.index(self) + 1 :]
        return later[0] if later else None


_IN_ORDER = (
    Lesson(
        "discard",
        pgettext_lazy("lesson", "Discard"),
        "AC KH / AH 7H / AD / AS / -",
        _("Two hearts show in full. Tap the lower one to discard it."),
        _("When two top cards share a suit, the lower can go. Leave only the four aces to win."),
    ),
    Lesson(
        "move",
        pgettext_lazy("lesson", "Move"),
        "AH AC / AS 9S / - / AD / -",
        _("The 9 of spades covers its own ace. Tap the 9, and then the empty column."),
        _("Any top card can move to an empty column. Move one to uncover the card beneath."),
    ),
    Lesson(
        "deal",
        pgettext_lazy("lesson", "Deal"),
        "AC / 9H / AD / 6S / AH 5H AS 2S",
        _("Nothing can go, so tap Deal. The four cards below the columns will land on them."),
        _("A deal covers every column. Four aces alone on the table win, even with deals left."),
    ),
    Lesson(
        Theme.FREE_AN_ACE,
        pgettext_lazy("puzzle theme", "Free an ace"),
        "AC 6D / AS 3C / AD AH / KH 7H / -",
        _("Discard what you can. Then give the empty column to the ace that is in the way."),
        _("An ace never goes, so the card beneath it stays covered until the ace moves."),
    ),
    Lesson(
        Theme.WHICH_CARD,
        pgettext_lazy("puzzle theme", "Which card to move"),
        "AH AD / AC JD / KD 7C / AS JS 7S / -",
        _("Empty a column. Then move the card that will let you empty it again."),
        _("An empty column is worth most when you get it back. Look at what each move uncovers."),
    ),
    Lesson(
        Theme.WHICH_COLUMN,
        pgettext_lazy("puzzle theme", "Which column"),
        "- / - / AC / TS AH / AD 2S AS 5C",
        _("Move the ace of hearts. Choose its column so that the deal lets you empty the other."),
        _("Where a card sits decides what covers it. Leave a column empty for a card that can go."),
    ),
    Lesson(
        Theme.KEEP_A_DISCARD,
        pgettext_lazy("puzzle theme", "Keep a discard"),
        "AH / AD QH / AC 7S / AS 8C / 5H KC 3C 2C",
        _("The queen could go. But what will take the 5 of hearts, once it lands on the ace?"),
        _("No discard is forced. A high card that you keep can take a lower one later."),
    ),
    Lesson(
        Theme.LONE_CARD,
        pgettext_lazy("puzzle theme", "Move a lone card"),
        "- / AD / 8S / AH / AS 3C 7H AC",
        _("The ace of spades would fill the empty column for good. Move a card before you deal."),
        _("Even a card that covers nothing may move. That chooses which column is left empty."),
    ),
)
LESSONS: dict[str, Lesson] = {lesson.name: lesson for lesson in _IN_ORDER}
