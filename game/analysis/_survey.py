"""Playing many seeded shuffles on all cores, and counting the scores."""

import math
import os
import signal
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

from game.analysis._custom import BotError, CustomBot, is_custom
from game.analysis._roster import make_bot
from game.bot import NINETY_FIVE, Expert, wilson_interval
from game.engine import WIN, Position, Rules, shuffle
from game.solver import solve

_BATCH = 50


@dataclass(frozen=True, slots=True)
class Comparison:
    """A bot against the expert, on the same shuffles."""

    shuffles: int
    expert_wins: int
    #: The shuffles that one of them won and the other lost.
    only_bot_wins: int
    only_expert_wins: int

    @property
    def difference(self) -> float:
        """The bot's share of wins, less the expert's."""
        return (self.only_bot_wins - self.only_expert_wins) / self.shuffles

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of that, by Agresti and Min's method for paired results."""
        ahead, behind = self.only_bot_wins + 0.5, self.only_expert_wins + 0.5
        total = self.shuffles + 2
        centre = (ahead - behind) / total
        reach = NINETY_FIVE * math.sqrt(ahead + behind - (ahead - behind) ** 2 / total) / total
        return max(-1.0, centre - reach), min(1.0, centre + reach)


@dataclass(frozen=True, slots=True)
class Tally:
    #: How many shuffles ended with each number of cards left.
    scores: dict[int, int]
    #: The shuffles on which the solver ran out of its budget.
    unproved: int
    #: Only for a custom bot.
    comparison: Comparison | None = None

    @property
    def shuffles(self) -> int:
        return sum(self.scores.values()) + self.unproved

    @property
    def wins(self) -> int:
        return self.scores.get(WIN, 0)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the share won, wide enough for the unproved to go either way."""
        low = wilson_interval(self.wins, self.shuffles)[0]
        return low, wilson_interval(self.wins + self.unproved, self.shuffles)[1]

    @property
    def mean_cards_left(self) -> float | None:
        scored = sum(self.scores.values())
        total = sum(cards * count for cards, count in self.scores.items())
        return total / scored if scored else None


def survey(
    rules: Rules,
    shuffles: int,
    bot: str = "oracle",
    seed: str = "survey",
    processes: int | None = None,
    played: Callable[[int], object] = lambda shuffles: None,
) -> Tally:
    """How ``bot`` does on the seeds "SEED 0", "SEED 1" and so on.

    ``bot`` is one of ``BOT_LABELS``, or ``module:Class``, whose faults raise ``BotError``.
    ``played`` is called after each batch. The tally doesn't depend on the number of processes.
    """
    if shuffles < 1:
        raise ValueError("A survey needs at least one shuffle.")
    starts = range(0, shuffles, _BATCH)
    batches = (range(first, min(first + _BATCH, shuffles)) for first in starts)
    scores: Counter[int | None] = Counter()
    wins: Counter[tuple[bool, bool]] = Counter()
    # Ctrl-C is for the parent, which stops the rest on leaving the block.
    with get_context("spawn").Pool(
        min(processes or _cores(), len(starts)), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        for batch in pool.imap(partial(_scores, rules, bot, seed), batches):
            scores.update(own for own, _ in batch)
            wins.update((own == WIN, experts == WIN) for own, experts in batch)
            played(len(batch))
    proved = {cards: count for cards, count in scores.items() if cards is not None}
    comparison = Comparison(
        shuffles, wins[True, True] + wins[False, True], wins[True, False], wins[False, True]
    )
    return Tally(dict(sorted(proved.items())), scores[None], comparison if is_custom(bot) else None)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _scores(
    rules: Rules, bot: str, seed: str, numbers: range
) -> list[tuple[int | None, int | None]]:
    """The cards left on each shuffle: by the bot, and by the expert if they are compared."""

    def score(seed: str) -> tuple[int | None, int | None]:
        start = Position.from_deck(shuffle(seed))
        if bot == "oracle":
            return solve(start, rules, with_moves=False).cards_left, None
        if not is_custom(bot):
            return make_bot(bot, seed).play(start, rules).cards_left, None
        try:
            own = CustomBot(bot).play(start, rules)
        except BotError as error:
            raise BotError(f"On the shuffle of seed {seed!r}, {rules} rules: {error}") from None
        return own.cards_left, Expert().play(start, rules).cards_left

    return [score(f"{seed} {number}") for number in numbers]
