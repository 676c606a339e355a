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

    def is_empty(self, layout: int, column: int) -> bool:
        return not layout >> 8 * column & 127

    def can_uncover(self, layout: int, column: int) -> bool:
        """Whether the column's top card covers another, and may move if a column is empty."""
        card = layout >> 8 * column & 127
        return self.under[card] != 0 and (card & 15 == ACE or not self.only_aces_move)

    def is_played_out(self, layout: int) -> bool:
        """Whether no move would uncover a card."""
        has_gap = has_cover = False
        for column in range(4):
            has_gap |= self.is_empty(layout, column)
            has_cover |= self.can_uncover(layout, column)
        return not (has_gap and has_cover)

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

    def explore(self, layout: int, start: int, mirrors: bool) -> int:
        """Fill ``found`` from ``start`` with each reachable layout that has no discard left.

        Gives the index after the last. They come in order of the moves they need. Any card is as
        likely to be dealt on one column as on another, so the columns' order makes no new layout,
        unless ``mirrors`` are wanted.
        """
        self.begin(start, layout)
        index, end = start, start + 1
        while index < end < start + MOST_SETTLED:
            layout = self.found[index]
            for target in range(4):
                if not self.is_empty(layout, target):
                    continue
                for source in range(4):
                    if self.can_uncover(layout, source):
                        self.follow(end, index, 4 * source + target)
                        end += self._is_new(start, end, mirrors)
                if not mirrors:
                    break
            index += 1
        return end

    def begin(self, index: int, layout: int) -> None:
        """Put in ``found[index]`` what ``layout`` becomes after its discards."""
        self._add(index, self._settle(layout, 0, False), -1, 0, 0)

    def follow(self, index: int, parent: int, move: int) -> None:
        """Put in ``found[index]`` what ``found[parent]`` becomes after a move and its discards."""
        layout = self._settle(self._move(self.found[parent], move), 0, False)
        self._add(index, layout, parent, move, 0)

    def keep(self, layout: int, settled: int) -> int:
        """After ``explore`` from 0, add the layouts that skip one of the last discards."""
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

    def _is_new(self, start: int, index: int, mirrors: bool) -> bool:
        for other in range(start, index):
            if self.keys[other] == self.keys[index] and (
                not mirrors or self.found[other] == self.found[index]
            ):
                return False
        return True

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
