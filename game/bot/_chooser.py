"""How each kind of player ends a round. Like the judge, this never sees the stock's order."""

from game.bot._chance import Chance
from game.bot._judge import Judge
from game.bot._table import Table

#: In the order of ``Style``, which a compiled module can't use.
EXPERT, CASUAL, SOUND, NOVICE = 0, 1, 2, 3
ACE = 14
#: A casual player moves at random in one round of five, and overlooks a discard in one of 40.
SLIP_ODDS = 5
OVERSIGHT_ODDS = 40
#: Sound play takes any layout that is rated at this share of the best, or more.
SOUND_SHARE = 0.95


class Chooser:
    def __init__(self, table: Table, judge: Judge) -> None:
        self.table = table
        self.judge = judge
        #: Whether the game goes on after the latest ``plan``.
        self.plans_to_deal = False

    def plan(self, layout: int, style: int, chance: Chance) -> list[int]:
        """The actions to play before dealing."""
        index = self.choose(layout, style, chance)
        self.table.trace(layout, index)
        won = self.table.is_won(self.table.found[index])
        self.plans_to_deal = self.table.deals_left > 0 and not won
        return [self.table.actions[at] for at in range(self.table.length)]

    def choose(self, layout: int, style: int, chance: Chance) -> int:
        """The index in ``table.found`` of the layout to deal on."""
        if style == EXPERT:
            return self.judge.choose(layout, False)
        if style == CASUAL:
            return self._casually(layout, chance)
        if style == SOUND:
            return self._soundly(layout, chance)
        return self._greedily(layout, style == NOVICE, chance)

    def _casually(self, layout: int, chance: Chance) -> int:
        """As the expert, with slips. It never keeps a card on purpose, or misses a win in hand."""
        settled = self.table.explore(layout, 0, False)
        for index in range(settled):
            if self.table.is_won(self.table.found[index]):
                return index
        if self.table.deals_left and chance.below(OVERSIGHT_ODDS) == 0:
            end = self.table.keep(layout, settled)
            if end > settled:
                return settled + chance.below(end - settled)
        if settled == 1:
            return 0
        if self.table.deals_left and chance.below(SLIP_ODDS) == 0:
            return chance.below(settled)
        return self._best(settled)

    def _soundly(self, layout: int, chance: Chance) -> int:
        """Any layout that is about as good as the best, in any of the empty columns."""
        settled = self.table.explore(layout, 0, True)
        if settled == 1:
            return 0
        chosen, count = self._best(settled), 0
        if not self.table.deals_left or self.table.is_won(self.table.found[chosen]):
            return chosen
        least = SOUND_SHARE * self.judge.recall(self.table.found[chosen], settled)
        for index in range(settled):
            if self.judge.recall(self.table.found[index], settled) >= least:
                count += 1
                if chance.below(count) == 0:
                    chosen = index
        return chosen

    def _best(self, settled: int) -> int:
        best, most = 0, -1.0
        for index in range(settled):
            worth = self.judge.recall(self.table.found[index], settled)
            if worth > most:
                best, most = index, worth
        return best

    def _greedily(self, layout: int, by_tips: bool, chance: Chance) -> int:
        """Discard all that can go, and fill each empty column: by the tips, or at random."""
        self.table.begin(0, layout)
        index = 0
        while not self._is_done(index):
            self.table.follow(index + 1, index, self._filling_move(index, by_tips, chance))
            index += 1
        return index

    def _is_done(self, index: int) -> bool:
        layout = self.table.found[index]
        if self.table.is_played_out(layout) or self.table.is_won(layout):
            return True
        if self.table.deals_left:
            return False
        # After the last deal, the game ends as soon as no discard can be reached.
        for other in range(index + 1, self.table.explore(layout, index + 1, False)):
            if self.table.count(self.table.found[other]) < self.table.count(layout):
                return False
        return True

    def _filling_move(self, index: int, by_tips: bool, chance: Chance) -> int:
        """Any move that uncovers a card. By the tips, one that frees a discard, or an ace's."""
        layout = self.table.found[index]
        chosen = most = count = 0
        for move in range(16):
            source = move >> 2
            if not (
                self.table.can_uncover(layout, source) and self.table.is_empty(layout, move & 3)
            ):
                continue
            merit = 1
            if by_tips:
                self.table.follow(index + 1, index, move)
                if self.table.count(self.table.found[index + 1]) < self.table.count(layout):
                    merit = 3
                elif layout >> 8 * source & 15 == ACE:
                    merit = 2
            if merit > most:
                most, count = merit, 0
            if merit == most:
                count += 1
                if chance.below(count) == 0:
                    chosen = move
        return chosen
