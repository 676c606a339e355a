"""How many fair wins the unlikely-win flag would mark, and how many that knew the stock."""

from game.analysis import LEAST_PRUDENCE, Oracle, prudence
from game.bot import BANDS, Casual, Novice, known_seeds
from game.engine import STANDARD, WIN, Position, shuffle

TRIES = 40


def main() -> None:
    seeds = [seed for level in BANDS for seed in known_seeds(level, STANDARD)]
    starts = [Position.from_deck(shuffle(seed)) for seed in seeds]
    for bot, tries in [(Casual("flags"), TRIES), (Novice("flags"), TRIES), (Oracle(), 1)]:
        games = ((start, bot.play(start, STANDARD)) for start in starts for _ in range(tries))
        kept = [prudence(start, STANDARD, g.moves) for start, g in games if g.cards_left == WIN]
        flagged = sum(each < LEAST_PRUDENCE for each in kept)
        print(f"{bot.name:6} {flagged} of {len(kept):,} wins flagged ({flagged / len(kept):.1%})")


if __name__ == "__main__":
    main()
