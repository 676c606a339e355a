"""Keeping puzzles that nobody has seen, of every difficulty and theme."""

import json
import time
from bisect import bisect_right
from collections.abc import Iterable
from importlib import resources
from itertools import takewhile

from game.analysis import Theme, find_puzzles
from game.deals.seeds import secret_seeds
from game.engine import STANDARD
from game.puzzles.models import Puzzle

#: Fresh puzzles to keep in each band of ratings, and of each theme.
WANTED = 12
#: Where each band after the first begins.
_BANDS = (1050, 1200, 1400, 1600, 1800, 2000)
_SEARCH_SECONDS = 0.5


def new_puzzle(
    position: str, rules: str, moves: Iterable[str], themes: Iterable[str], difficulty: int
) -> Puzzle:
    """An unsaved puzzle. The arguments are the fields that `acesup puzzles --json` prints."""
    return Puzzle(
        code=Puzzle.code_of(position, rules),
        position=position,
        rules=rules,
        moves=" ".join(moves),
        themes=" ".join(themes),
        first_rating=difficulty,
        rating=difficulty,
    )


def ensure_stock() -> None:
    """Give a new site the package's puzzles, so that nobody waits for a worker."""
    if not Puzzle.objects.exists():
        lines = resources.files("game.puzzles").joinpath("starter.jsonl").read_text().splitlines()
        starters = [new_puzzle(**json.loads(line)) for line in lines]
        Puzzle.objects.bulk_create(starters, ignore_conflicts=True)


def restock() -> bool:
    """Search briefly for puzzles of the kinds that run low. Returns whether any kind did."""
    ensure_stock()
    bands, themes = _running_low()
    if not (bands or themes):
        return False
    until = time.monotonic() + _SEARCH_SECONDS
    seeds = takewhile(lambda _: time.monotonic() < until, secret_seeds())
    found = [
        new_puzzle(str(p.position), p.rules.name, map(str, p.moves), p.themes, p.difficulty)
        for p in find_puzzles(STANDARD, seeds)
        if bisect_right(_BANDS, p.difficulty) in bands or themes.intersection(p.themes)
    ]
    Puzzle.objects.bulk_create(found, ignore_conflicts=True)
    return True


def _running_low() -> tuple[set[int], set[Theme]]:
    fresh = Puzzle.objects.filter(fresh=True, retired=False)

    def is_low(**kind: object) -> bool:
        return fresh.filter(**kind)[:WANTED].count() < WANTED

    edges = enumerate(zip((-10_000, *_BANDS), (*_BANDS, 10_000), strict=True))
    bands = {band for band, (low, high) in edges if is_low(rating__gte=low, rating__lt=high)}
    return bands, {theme for theme in Theme if is_low(themes__contains=theme)}
