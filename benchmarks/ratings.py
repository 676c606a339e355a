"""Does the rating order players of known strength, and in how many deals?

Players of evenly spread strength play real deals. The weakest plays every round as the novice does,
at the novice bot's pace. The strongest plays as the expert does, in two thirds of its time.
"""

import argparse
import os
import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

import django

from benchmarks._ranks import rank_correlation
from game.bot import Expert, Level, Novice, View, known_seeds
from game.engine import STANDARD, History, Status, format_deck, parse_start, shuffle
from leaderboard.ratings.skills import BOT_SKILLS, Finisher, Skill, rate

_PLAYERS = 120
_CHECKED_AFTER = [1, 3, 5, 10, 20, 40]
_SLOWEST_MS, _QUICKEST_MS = 2800, 800
#: How much a player's pace varies from one deal to the next, as a log-normal's sigma.
_FORM = 0.25
#: Two players are clearly apart if their strengths differ by this share of the whole range.
_APART = 0.2

Score = tuple[int, float]


def play(deck: str, strength: float, chance: random.Random) -> Score:
    history, actions = History.start(parse_start(deck), STANDARD), 0
    while history.status is Status.PLAYING:
        planner = Expert() if chance.random() < strength else Novice()
        plan = history.until_ending(planner.plan(View.of(history.position, STANDARD)))
        history, actions = history.replay(plan), actions + len(plan)
    pace = _SLOWEST_MS * (_QUICKEST_MS / _SLOWEST_MS) ** strength
    # New cards take twice as long to look at, as they do for the bots.
    return history.cards_left, (actions + 13) * pace * chance.lognormvariate(0, _FORM)


def play_as_bot(deck: str, kind: str) -> Score:
    from game.play.models import Game
    from game.play.progress import Progress
    from game.races.bots import write_script

    step = Progress.opening(Game(deck=deck, mode="showdown"))
    for action, at_ms in write_script(kind, step.game, 15):
        step = step.replay(action, at_ms)
    assert step.best is not None
    return step.best


def season(size: int, bots: Sequence[str], are_fixed: bool = True) -> Iterator[list[Skill]]:
    """Everyone's skills after each deal, the bots' last. ``size`` people meet at a time."""
    chance = random.Random(size)
    decks = [format_deck(shuffle(seed)) for seed in known_seeds(Level.EASY, STANDARD)]
    skills = [Skill()] * _PLAYERS + [BOT_SKILLS[kind] if are_fixed else Skill() for kind in bots]
    for _ in range(_CHECKED_AFTER[-1]):
        order = chance.sample(range(_PLAYERS), _PLAYERS)
        for first in range(0, _PLAYERS, size):
            deck, people = chance.choice(decks), order[first : first + size]
            scores = [play(deck, at / (_PLAYERS - 1), chance) for at in people]
            scores += [play_as_bot(deck, kind) for kind in bots]
            seats = [*people, *range(_PLAYERS, len(skills))]
            field = [
                Finisher(sorted(scores).index(score), skills[at], are_fixed and at >= _PLAYERS)
                for at, score in zip(seats, scores, strict=True)
            ]
            for at, skill in zip(seats, rate(field, str(chance.random())), strict=True):
                skills[at] = skill or skills[at]
        yield skills


def report(name: str, size: int, bots: Sequence[str] = ()) -> None:
    cells = []
    for deals, skills in enumerate(season(size, bots), 1):
        if deals in _CHECKED_AFTER:
            mus = [skill.mu for skill in skills[:_PLAYERS]]
            pairs = combinations(range(_PLAYERS), 2)
            right = fmean(mus[a] < mus[b] for a, b in pairs if b - a >= _APART * _PLAYERS)
            cells.append(f"{rank_correlation(range(_PLAYERS), mus):.2f} ({right:.0%})")
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def farm(wins: int) -> int:
    skill = Skill()
    for win in range(wins):
        bots = [Finisher(2, each, is_bot=True) for each in BOT_SKILLS.values()]
        skill = rate([Finisher(1, skill), *bots], str(win))[0] or skill
    return skill.rating


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "acesup_site.settings")
    django.setup()
    random.seed(0)  # the bots' pauses
    print("Rank correlation with true strength (and clearly different pairs in the right order)")
    print(f"| After deals | {' | '.join(map(str, _CHECKED_AFTER))} |")
    report(f"Events of {_PLAYERS}", _PLAYERS)
    report("Fields of 8", 8)
    report("Two people and two bots", 2, ["casual", "expert"])
    report("Alone with three bots", 1, list(BOT_SKILLS))
    *_, last = season(5, list(BOT_SKILLS), are_fixed=False)
    for (kind, fixed), free in zip(BOT_SKILLS.items(), last[_PLAYERS:], strict=True):
        print(f"The {kind} bot is fixed at {fixed.rating}. Rated freely, it ends at {free.rating}.")
    print(f"Beating all three bots 10, 100 and 1,000 times: {farm(10)}, {farm(100)}, {farm(1000)}")


if __name__ == "__main__":
    main()
