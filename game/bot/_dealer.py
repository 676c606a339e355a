"""Whole games at speed. The dealer holds the stock's order, and shows the judge only the table."""

from collections.abc import Sequence

import cython

from game.bot._chance import Chance
from game.bot._chooser import Chooser
from game.bot._judge import Judge
from game.bot._table import Table

#: Follows the table's codes for discards and moves.
DEAL = 20
#: In training, one round in this many is played at random, so that poor layouts are learned too.
EXPLORING_ODDS = 30


class Dealer:
    def __init__(self, table: Table, judge: Judge, chooser: Chooser) -> None:
        self.table = table
        self.judge = judge
        self.chooser = chooser
        self.stock = [0] * 52
        self.unseen = [0] * 4
        self.opening = self.deals = 0

    def load(self, columns: Sequence[Sequence[int]], stock: Sequence[int]) -> None:
        self.opening = self.table.lay(columns, stock)
        self.deals = self.table.deals_left
        for suit in range(4):
            self.unseen[suit] = self.table.unseen[suit]
        for index, card in enumerate(stock):
            self.stock[index] = card

    def play(self, style: int, chance: Chance) -> tuple[int, list[int]]:
        """Play the loaded game to its end. Returns the cards left and the actions."""
        layout = self._restart()
        actions = []
        while True:
            index = self.chooser.choose(layout, style, chance)
            self.table.trace(layout, index)
            actions += [self.table.actions[at] for at in range(self.table.length)]
            layout = self.table.found[index]
            if not self.table.deals_left or self.table.is_won(layout):
                return self.table.count(layout), actions
            actions.append(DEAL)
            layout = self._deal(layout)

    def simulate(self, tries: int, style: int, chance: Chance) -> int:
        """How many of ``tries`` at the loaded game a player of that style wins."""
        wins = 0
        with cython.nogil:
            for _ in range(tries):
                layout = self._restart()
                while True:
                    index = self.chooser.choose(layout, style, chance)
                    layout = self.table.found[index]
                    if not self.table.deals_left or self.table.is_won(layout):
                        break
                    layout = self._deal(layout)
                wins += self.table.is_won(layout)
        return wins

    def count_key_decisions(self) -> int:
        """In the expert's play of the loaded game. Only rounds with a deal to come are counted."""
        layout, count = self._restart(), 0
        while self.table.deals_left:
            count += self.judge.is_key(layout)
            layout = self.table.found[self.judge.choose(layout, False)]
            if self.table.is_won(layout):
                break
            layout = self._deal(layout)
        return count

    def train(self, games: int, rate: float, chance: Chance) -> None:
        """Shuffle the loaded stock for each game, and learn from playing it."""
        with cython.nogil:
            for _ in range(games):
                for i in range(4 * self.deals - 1, 0, -1):
                    j = chance.below(i + 1)
                    self.stock[i], self.stock[j] = self.stock[j], self.stock[i]
                self._learn_from_a_game(rate, chance)

    def _learn_from_a_game(self, rate: float, chance: Chance) -> None:
        """Move each layout's estimates towards those of the best layout a deal later: TD(0)."""
        layout = self._restart()
        while self.table.deals_left > 1 and not self.table.is_won(layout):
            dealt = self._deal(layout)
            index = self.judge.choose(dealt, True)
            self.table.take_back(dealt)
            if self.table.deals_left < 13:
                self.judge.network.learn(layout, self.judge.win, self.judge.closeness, rate)
            self._deal(layout)
            if chance.below(EXPLORING_ODDS) == 0 and self.judge.win < 1.0:
                index = chance.below(self.judge.options)
            layout = self.table.found[index]

    def _restart(self) -> int:
        for suit in range(4):
            self.table.unseen[suit] = self.unseen[suit]
        self.table.deals_left = self.deals
        return self.opening

    def _deal(self, layout: int) -> int:
        at = 4 * (self.deals - self.table.deals_left)
        return self.table.deal(
            layout, self.stock[at], self.stock[at + 1], self.stock[at + 2], self.stock[at + 3]
        )
