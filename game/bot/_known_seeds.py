"""The first hundred deals of each level and rule set among the seeds "deal 0", "deal 1" and so on.

They are stored so that a level can be dealt with no search. After retraining, write them again:

    python -m game.bot._known_seeds
"""

import json
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from pathlib import Path

from game.bot._levels import BANDS, Level, find_seed
from game.engine import RULE_SETS, Rules

_FILE = Path(__file__).with_name("weights") / "seeds.json"
_PREFIX = "deal "


@cache
def known_seeds(level: Level, rules: Rules) -> tuple[str, ...]:
    """Some seeds of a measured level."""
    numbers = json.loads(_FILE.read_text())[f"{rules} {level}"]
    return tuple(f"{_PREFIX}{number}" for number in numbers)


def search(level: Level, rules: Rules) -> Iterator[str]:
    seeds = (f"{_PREFIX}{number}" for number in count())
    while seed := find_seed(level, rules, seeds):
        yield seed


def _write() -> None:
    lines = []
    for rules in RULE_SETS.values():
        for level in BANDS:
            numbers = [
                int(seed.removeprefix(_PREFIX)) for seed in islice(search(level, rules), 100)
            ]
            lines.append(f'"{rules} {level}": {json.dumps(numbers)}')
    _FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    _write()
