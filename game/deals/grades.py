"""What the solver and the bots make of a day's deal."""

from game.bot import Expert, casual_wins, key_decisions, level_of, novice_wins, sound_wins
from game.deals import calendar
from game.deals.models import Day
from game.deals.signals import deal_graded
from game.engine import RULE_SETS, WIN, Position, parse_deck
from game.solver import COMPILED, solve

#: Without a compiler, more tries would slow the whole process for too long.
TRIES = 1000 if COMPILED else 100

_SHARES = {"casual_share": casual_wins, "novice_share": novice_wins, "sound_share": sound_wins}
_MEASURES = ["best", "level", "line", "expert_leaves", "key_decisions", *_SHARES]


def grade(day: Day) -> None:
    """Solve and measure the day's deal, and store that. It is slow, so only tasks call it."""
    deck, rules = parse_deck(day.deck), RULE_SETS[day.rules]
    start = Position.from_deck(deck)
    solution = solve(start, rules)
    day.best, day.line = solution.cards_left or day.best, " ".join(map(str, solution.moves))
    # Players have seen the label of a day that has begun or passed, so it stays.
    if not day.graded or (day.pinned and day.is_changeable):
        measured = level_of(deck, rules) if day.best == WIN else None
        day.level = measured or ("" if day.pinned else day.level)
    day.expert_leaves = Expert().play(start, rules).cards_left
    day.key_decisions = key_decisions(deck, rules)
    for name, wins in _SHARES.items():
        setattr(day, name, wins(deck, rules, TRIES, day.deck) / TRIES)

    # Staff may have pinned another deal meanwhile.
    unchanged = Day.objects.filter(pk=day.pk, deck=day.deck, rules=day.rules)
    if day.is_unwinnable and day.date > calendar.today():
        unchanged.filter(may_be_unwinnable=False).update(unconfirmed=True)
    if unchanged.update(graded=True, **{name: getattr(day, name) for name in _MEASURES}):
        deal_graded.send(Day, day=day)
