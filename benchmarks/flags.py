"""How many fair wins the unlikely-win flag would mark, and how many that knew the stock."""

import random

from game.analysis import LEAST_PRUDENCE, Oracle, prudence
from game.bot import BANDS, Casual, known_seeds
from game.engine import ACE, DEAL, STANDARD, Action, Discard, Move, Position, Status, shuffle

TRIES = 40


def hasty_win(position: Position, chance: random.Random) -> list[Action] | None:
    """Discard at random, fill empty columns with aces first, and only then deal."""
    line = []
    while STANDARD.status(position) is Status.PLAYING:
        legal, columns = STANDARD.legal_actions(position), position.columns
        moves = [each for each in legal if isinstance(each, Move) and len(columns[each.source]) > 1]
        aces = [each for each in moves if columns[each.source][-1].rank == ACE]
        discards = [each for each in legal if isinstance(each, Discard)]
        line.append(chance.choice(discards or aces or moves or [DEAL]))
        position = STANDARD.apply(position, line[-1])
    return line if STANDARD.cards_left(position) == 4 else None


def main() -> None:
    chance, casual = random.Random(0), Casual("flags")
    seeds = [seed for level in BANDS for seed in known_seeds(level, STANDARD)]
    wins: dict[str, list[float]] = {"casual": [], "hasty": [], "oracle": []}
    for start in (Position.from_deck(shuffle(seed)) for seed in seeds):
        games = [casual.play(start, STANDARD) for _ in range(TRIES)]
        lines = {
            "casual": [game.moves for game in games if game.cards_left == 4],
            "hasty": filter(None, (hasty_win(start, chance) for _ in range(TRIES))),
            "oracle": [Oracle().play(start, STANDARD).moves],
        }
        for name, won in lines.items():
            wins[name] += [prudence(start, STANDARD, line) for line in won]
    for name, kept in wins.items():
        flagged = sum(each < LEAST_PRUDENCE for each in kept)
        print(f"{name:6} {flagged} of {len(kept):,} wins flagged ({flagged / len(kept):.1%})")


if __name__ == "__main__":
    main()
