"""What the network is told of a layout: some rows of weights for each card, column and suit.

Nothing names a suit, a column or a rank. A card is described by where it lies and by how it
stands to the others of its suit, so whatever is learned of one layout holds for all its mirrors.
"""

from game.bot._table import Table

ACE = 14

# Where each kind of row starts. `_read_card` and `read` say what is in them.
PLACE = 0
PROSPECTS = PLACE + 2 * 7 * 5
HIGHER = PROSPECTS + 8 * 7
TIME = HIGHER + 4 * 7 * 2 * 2
LOWER = TIME + 12 * 6
SUIT_ACE = LOWER + 2 * 3 * 3 * 2 * 2
COLUMN = SUIT_ACE + 6 * 4 * 3
SUIT = COLUMN + 12 * 6
SUIT_TIME = SUIT + 14 * 2
ROWS = SUIT_TIME + 12 * 2


def count_rows() -> int:
    return ROWS


class Features:
    def __init__(self, table: Table) -> None:
        self.table = table
        #: How many deals will follow the next one.
        self.time = 0
        #: The cards on the table, each with its column, its depth from the top, and six rows.
        self.count = 0
        self.cards = [0] * 52
        self.columns = [0] * 52
        self.depths = [0] * 52
        self.card_rows = [0] * 312
        self.heights = [0] * 4
        self.column_rows = [0] * 4
        self.suit_rows = [0] * 8
        self.suit_sizes = [0] * 4
        self.suit_members = [0] * 52

    def read(self, layout: int) -> None:
        """Describe ``layout``, which is about to be dealt on."""
        time = self.time = min(self.table.deals_left, 12) - 1
        self.count = 0
        for suit in range(4):
            unseen = self.table.unseen[suit]
            self.suit_sizes[suit] = 0
            self.suit_rows[2 * suit] = SUIT + _bits(unseen) * 2 + (unseen >> ACE)
            self.suit_rows[2 * suit + 1] = SUIT_TIME + time * 2 + (unseen >> ACE)
        for column in range(4):
            card = layout >> 8 * column & 127
            depth = 0
            while card:
                suit = card >> 4 & 3
                self.suit_members[13 * suit + self.suit_sizes[suit]] = self.count
                self.suit_sizes[suit] += 1
                self.cards[self.count] = card & 63
                self.columns[self.count] = column
                self.depths[self.count] = depth
                self.count += 1
                depth += 1
                card = self.table.under[card]
            self.heights[column] = depth
            self.column_rows[column] = COLUMN + time * 6 + min(depth, 5)
        for index in range(self.count):
            self._read_card(index)

    def _read_card(self, index: int) -> None:
        card, column, depth = self.cards[index], self.columns[index], self.depths[index]
        suit, rank = card >> 4, card & 15
        height = self.heights[column] - 1 - depth
        is_ace = 1 if rank == ACE else 0
        higher_unseen = _bits(self.table.unseen[suit] >> rank)
        lower_unseen = _bits(self.table.unseen[suit]) - higher_unseen

        # The rest of its suit on the table: above it, below it, or aside in another column.
        higher_above = higher_below = higher_aside = lower_above = lower_below = lower_aside = 0
        nearest_higher = 6
        ace_place = 5 * is_ace  # 0 in the stock, 1 above, 2 below, 3 aside, 4 aside at the bottom
        for member in range(self.suit_sizes[suit]):
            other = self.suit_members[13 * suit + member]
            if self.cards[other] < card:
                if self.columns[other] != column:
                    lower_aside += 1
                elif self.depths[other] < depth:
                    lower_above = 1
                else:
                    lower_below += 1
            elif self.cards[other] > card:
                if self.columns[other] != column:
                    higher_aside += 1
                    nearest_higher = min(nearest_higher, self.depths[other], 5)
                    place = 4 if self.depths[other] == self.heights[self.columns[other]] - 1 else 3
                elif self.depths[other] < depth:
                    higher_above = place = 1
                else:
                    higher_below, place = 1, 2
                if self.cards[other] & 15 == ACE:
                    ace_place = place

        at = 6 * index
        self.card_rows[at] = PLACE + (is_ace * 7 + min(depth, 6)) * 5 + min(height, 4)
        self.card_rows[at + 1] = (
            PROSPECTS + (7 if is_ace else min(higher_unseen, 6)) * 7 + min(lower_unseen, 6)
        )
        self.card_rows[at + 2] = (
            HIGHER
            + (min(higher_unseen, 3) * 7 + nearest_higher) * 4
            + higher_above * 2
            + higher_below
        )
        self.card_rows[at + 3] = TIME + self.time * 6 + (5 if is_ace else min(higher_unseen, 4))
        self.card_rows[at + 4] = (
            LOWER
            + ((is_ace * 3 + min(lower_aside, 2)) * 3 + min(lower_below, 2)) * 4
            + lower_above * 2
            + min(depth, 1)
        )
        self.card_rows[at + 5] = (
            SUIT_ACE + (ace_place * 4 + min(higher_aside, 3)) * 3 + min(height, 2)
        )


def _bits(ranks: int) -> int:
    """How many of the sixteen low bits are set."""
    ranks -= ranks >> 1 & 0x5555
    ranks = (ranks & 0x3333) + (ranks >> 2 & 0x3333)
    ranks = (ranks + (ranks >> 4)) & 0x0F0F
    return (ranks + (ranks >> 8)) & 31
