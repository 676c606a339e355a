"""The best score that a pinned day allows, and its level."""

from game.bot import level_of
from game.deals.choosing import deal_graded
from game.deals.models import Day
from game.engine import RULE_SETS, Position, parse_deck
from game.solver import solve


def grade(day: Day) -> None:
    """This runs the solver, so only the deals' own task calls it."""
    deck, rules = parse_deck(day.deck), RULE_SETS[day.rules]
    day.best = solve(Position.from_deck(deck), rules, with_moves=False).cards_left
    day.level = (day.best == 4 and level_of(deck, rules)) or ""
    # Staff may have pinned another deal meanwhile.
    unchanged = Day.objects.filter(pk=day.pk, deck=day.deck, rules=day.rules)
    if unchanged.update(best=day.best, level=day.level, graded=True):
        deal_graded.send(Day, day=day)
