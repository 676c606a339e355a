"""Choosing the layout to deal on. This sees only a ``Table``, so it can't use the stock's order.

A layout is worth its chance of a win, plus a little for ending close to one, which decides once a
win is out of sight. The network estimates both, until one deal is left. From there, trying
each of the 24 orders of its cards gives them exactly.
"""

from game.bot._network import Network
from game.bot._table import Table

CLOSENESS_WORTH = 0.1
#: Closeness is 1 for a win, and this much less for each further card left.
PER_CARD = 0.85
#: Keeping a card rarely pays, so its rating is cut by this much to allow for network error.
KEEPING_DOUBT = 0.97
#: A decision is key if one way to play it out is rated under this share of the best.
KEY_SHARE = 0.8
MEMORY = 16381


class Judge:
    def __init__(self, table: Table, network: Network) -> None:
        self.table = table
        self.network = network
        self.closeness_of = [1.0] * 53
        for cards in range(5, 53):
            self.closeness_of[cards] = self.closeness_of[cards - 1] * PER_CARD
        self.last_cards = [0] * 4
        self.met = [0] * 16381
        self.ratings = [0.0] * 16381
        #: The estimates for the layout last appraised or chosen.
        self.win = self.closeness = 0.0
        #: How many layouts ``choose`` had to choose from.
        self.options = 0
        #: How many ways to play out the round ``is_key`` found.
        self.ways = 0

    def worth(self, layout: int) -> float:
        """The rating of dealing on ``layout`` as it is."""
        self._appraise(layout, 0)
        return self.win + CLOSENESS_WORTH * self.closeness

    def best_worth(self, layout: int) -> float:
        """The rating of the layout that ``choose`` would deal on."""
        self.choose(layout, True)
        return self.win + CLOSENESS_WORTH * self.closeness

    def recall(self, layout: int, free: int) -> float:
        """As ``worth``, but remembered: many tries at one deck meet the same few layouts."""
        fingerprint = self.table.fingerprint(layout)
        slot = fingerprint % MEMORY
        if self.met[slot] != fingerprint:
            self._appraise(layout, free)
            self.met[slot] = fingerprint
            self.ratings[slot] = self.win + CLOSENESS_WORTH * self.closeness
        return self.ratings[slot]

    def is_key(self, layout: int) -> bool:
        """Whether the round can be played out, to its last discard and move, and yet badly."""
        settled = self.table.explore(layout, 0, False)
        best, worst, self.ways = 0.0, 2.0, 0
        for index in range(settled):
            worth = self.recall(self.table.found[index], settled)
            best = max(best, worth)
            if self.table.is_played_out(self.table.found[index]):
                worst = min(worst, worth)
                self.ways += 1
        return worst < KEY_SHARE * best

    def choose(self, layout: int, appraising: bool) -> int:
        """The best layout's index in ``table.found``. A lone one is appraised only on request."""
        self.options = self.table.explore(layout, 0, False)
        if self.table.deals_left:
            self.options = self.table.keep(layout, self.options)
        return self._best(0, self.options) if appraising or self.options > 1 else 0

    def _best(self, start: int, end: int) -> int:
        """Among equal layouts this takes the first, which needs the fewest moves."""
        best, most, win, closeness = start, -1.0, 0.0, 0.0
        for index in range(start, end):
            self._appraise(self.table.found[index], end)
            worth = self.win + CLOSENESS_WORTH * self.closeness
            if self.table.kept[index]:
                worth *= KEEPING_DOUBT
            if worth > most:
                best, most, win, closeness = index, worth, self.win, self.closeness
        self.win, self.closeness = win, closeness
        return best

    def _appraise(self, layout: int, free: int) -> None:
        """Set ``win`` and ``closeness``. This may overwrite the table's lists from ``free`` on."""
        if self.table.deals_left == 0:
            cards = self.table.count(layout)
            self.win, self.closeness = 1.0 if cards == 4 else 0.0, self.closeness_of[cards]
        elif self.table.is_won(layout):
            self.win = self.closeness = 1.0
        elif self.table.deals_left == 1:
            self._try_last_deal(layout, free)
        else:
            self.network.estimate(layout)
            self.win, self.closeness = self.network.win, self.network.closeness

    def _try_last_deal(self, layout: int, free: int) -> None:
        count = 0
        for card in range(64):
            if self.table.unseen[card >> 4] >> (card & 15) & 1:
                self.last_cards[count] = card
                count += 1
        win = closeness = 0.0
        for a in range(4):
            for b in range(4):
                for c in range(4):
                    if a == b or b == c or c == a:
                        continue
                    dealt = self.table.deal(
                        layout,
                        self.last_cards[a],
                        self.last_cards[b],
                        self.last_cards[c],
                        self.last_cards[6 - a - b - c],
                    )
                    self._best(free, self.table.explore(dealt, free, False))
                    self.table.take_back(dealt)
                    win += self.win
                    closeness += self.closeness
        self.win, self.closeness = win / 24.0, closeness / 24.0
