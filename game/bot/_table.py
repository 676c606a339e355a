"""The cards as a fair player knows them, packed for speed, and what a round can make of them.

A card is 16 times its suit plus its rank. A layout is one integer with a byte for each
column's top card, or 0 where it is empty. ``under`` says what lies beneath each card, which
only a move changes, and a moved card carries the ``ALONE`` bit instead. Of the stock, the table
knows which cards are in it and nothing of their order.

No card is covered between two deals, so a suit's highest top card stays on top, and a discard
never spoils another. ``explore`` therefore makes every discard at once, and branches on moves.
A card that could go may still be worth keeping for a later round, and ``keep`` adds those layouts.
"""

from collections.abc import Iterable, Sequence

ALONE = 64
ACE = 14
#: A round is explored no further than this, so that it and a look-ahead fit the table's lists.
MOST_SETTLED = 500
MOST_WITH_KEPT = 1500
#: An action is its column for a discard, or MOVE + 4 * source + target.
MOVE = 4
PRIME = 2**52 - 47


class Table:
    def __init__(self, only_aces_move: bool, win_needs_empty_stock: bool) -> None:
        self.only_aces_move = only_aces_move
        self.win_needs_empty_stock = win_needs_empty_stock
        self.under = [0] * 128
        #: For each suit, a bit for each rank that is still in the stock.
        self.unseen = [0] * 4
        self.deals_left = 0
        #: What ``explore`` found, each with the index and move that led to it, and a kept card.
        self.found = [0] * 2048
        self.keys = [0] * 2048
        self.parents = [0] * 2048
        self.moves = [0] * 2048
        self.kept = [0] * 2048
        #: What ``trace`` noted.
        self.actions = [0] * 256
        self.length = 0

    def lay(self, columns: Sequence[Sequence[int]], unseen: Iterable[int]) -> int:
        """Start again with these cards, and return their layout."""
        layout = 0
        for index, column in enumerate(columns):
            top = 0
            for card in column:
                self.under[card] = top
                top = card
            layout |= top << 8 * index
        self.unseen = [0] * 4
        cards = 0
        for card in unseen:
            self.unseen[card >> 4] |= 1 << (card & 15)
            cards += 1
        self.deals_left = cards // 4
        return layout

    def deal(self, layout: int, a: int, b: int, c: int, d: int) -> int:
        dealt = a | b << 8 | c << 16 | d << 24
        for column in range(4):
            card = dealt >> 8 * column & 63
            self.under[card] = layout >> 8 * column & 127
            self.unseen[card >> 4] &= ~(1 << (card & 15))
        self.deals_left -= 1
        return dealt

    def take_back(self, dealt: int) -> None:
        """Return the cards of a deal to the stock."""
        for column in range(4):
            card = dealt >> 8 * column & 63
            self.unseen[card >> 4] |= 1 << (card & 15)
        self.deals_left += 1

    def count(self, layout: int) -> int:
        cards = 0
        for column in range(4):
            card = layout >> 8 * column & 127
            while card:
                cards += 1
                card = self.under[card]
        return cards

    def is_won(self, layout: int) -> bool:
        if self.deals_left and self.win_needs_empty_stock:
            return False
        unseen = self.unseen[0] | self.unseen[1] | self.unseen[2] | self.unseen[3]
        return not unseen >> ACE and self.count(layout) == 4

    def fingerprint(self, layout: int) -> int:
        """52 bits that tell this layout and stock from others, all but certainly."""
        mixed = 1
        for column in range(4):
            mixed = (mixed * 2039 + (self.unseen[column] >> 7)) % PRIME
            mixed = (mixed * 2039 + (self.unseen[column] & 127)) % PRIME
            card = layout >> 8 * column & 127
            while card:
                mixed = (mixed * 2039 + card) % PRIME
                card = self.under[card]
            mixed = mixed * 2039 % PRIME
        return mixed

    def explore(self, layout: int, start: int) -> int:
        """Fill ``found`` from ``start`` with each reachable layout that has no discard left.

        Gives the index after the last. They come in order of the moves they need. Any card is as
        likely to be dealt on one column as on another, so the columns' order makes no new layout.
        """
        self._add(start, self._settle(layout, 0, False), -1, 0, 0)
        index, end = start, start + 1
        while index < end < start + MOST_SETTLED:
            layout = self.found[index]
            target = 0
            while target < 4 and layout >> 8 * target & 127:
                target += 1
            for source in range(4 if target < 4 else 0):
                card = layout >> 8 * source & 127
                if not self.under[card] or (self.only_aces_move and card & 15 != ACE):
                    continue
                move = 4 * source + target
                self._add(end, self._settle(self._move(layout, move), 0, False), index, move, 0)
                first = start
                while self.keys[first] != self.keys[end]:
                    first += 1
                if first == end:
                    end += 1
            index += 1
        return end

    def keep(self, layout: int, settled: int) -> int:
        """After ``explore(layout, 0)``, add the layouts that skip one of the last discards."""
        end = settled
        for index in range(settled):
            parent, move = self.parents[index], self.moves[index]
            before = layout if parent < 0 else self._move(self.found[parent], move)
            for column in range(4):
                card = before >> 8 * column & 127
                while card != self.found[index] >> 8 * column & 127 and end < MOST_WITH_KEPT:
                    self._add(end, self._settle(before, card, False), parent, move, card)
                    end += 1
                    card = self.under[card]
        return end

    def trace(self, layout: int, index: int) -> None:
        """Note the actions that lead from ``layout``, which was explored, to ``found[index]``."""
        parent = self.parents[index]
        if parent < 0:
            self.length = 0
        else:
            self.trace(layout, parent)
            self._note(MOVE + self.moves[index])
            layout = self._move(self.found[parent], self.moves[index])
        self._settle(layout, self.kept[index], True)

    def _add(self, index: int, layout: int, parent: int, move: int, kept: int) -> None:
        self.found[index] = layout
        self.keys[index] = _key(layout)
        self.parents[index] = parent
        self.moves[index] = move
        self.kept[index] = kept

    def _settle(self, layout: int, kept: int, noting: bool) -> int:
        """Discard all that can go, apart from the card ``kept``."""
        column = 0
        while column < 4:
            top = layout >> 8 * column & 127
            card = top & 63
            beaten = False
            for other in range(4):
                rival = layout >> 8 * other & 63
                beaten |= (rival > card) & (rival <= card | 15)
            if card and beaten and top != kept:
                layout ^= (top ^ self.under[top]) << 8 * column
                if noting:
                    self._note(column)
                column = 0
            else:
                column += 1
        return layout

    def _move(self, layout: int, move: int) -> int:
        source, target = move >> 2, move & 3
        card = layout >> 8 * source & 127
        return layout ^ (card ^ self.under[card]) << 8 * source | (card | ALONE) << 8 * target

    def _note(self, action: int) -> None:
        self.actions[self.length] = action
        self.length += 1


def _key(layout: int) -> int:
    """The layout with its columns in order."""
    a, b, c, d = layout & 127, layout >> 8 & 127, layout >> 16 & 127, layout >> 24
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, b, c, d = min(a, c), max(a, c), min(b, d), max(b, d)
    return a | min(b, c) << 8 | max(b, c) << 16 | d << 24
