"""Sets of layouts, held as a decision diagram.

A deal can reach around 10^9 layouts, far too many to visit, but they have so much in
common that the whole set fits in some thousands of nodes.

A moved card lands at the bottom of a column, so the cards in a column always lie in
the order they were dealt. Number the cards from 1 in that order, and a layout is just
"for each card: which column, or gone". The diagram has a level for each card, the
latest at the root, and each node has five branches: four columns and GONE. A set is a
node, and a layout is a path from it to END. Walking down, the first card met in a
column is that column's top. Equal nodes are shared, so equal sets have equal numbers,
and a node whose only branch is GONE is left out.

The recursions carry ``open``, a bit for each column whose top hasn't been met yet.

``_close`` adds everything reachable without dealing. It works from the bottom up
("saturation"): first it closes each branch, which settles all play among earlier
cards, and then it repeats just the actions that involve the node's own card until the
branches stop growing. That makes far fewer throwaway nodes than applying one action
at a time to the whole set.

Cython compiles this file when the package is installed, with the C types in ``_diagram.pxd``,
and the recursions then run without the GIL. Where there is no C compiler, Python runs it as
it stands.
"""

import mmap
import time
from collections.abc import Sequence

import cython

COMPILED: bool = cython.compiled

#: The empty set.
NOTHING = 0
#: The set whose one layout has every remaining card gone.
END = 1

# A node is eight integers: five branches, then three facts about its set.
GONE = 4
LEVEL = 5
FEWEST = 6  # the fewest cards in any layout
EMPTIES = 7  # a bit for each column that some layout leaves empty

ALL_COLUMNS = 15

# A memo's key is a node and one more integer. For a union that is the other node. For
# the rest it is negative, and packs the operation with its card and columns.
CLOSE = -1 << 12
STRIP = -2 << 12
BEATEN = -3 << 12
VACANT = -4 << 12
WITHIN = -5 << 12

# Reading the clock needs the GIL, so it is read only every few milliseconds.
STEPS_PER_LOOK = 1 << 18 if cython.compiled else 1 << 11


class BudgetSpentError(Exception):
    """The diagram ran out of ``"memory"`` or ``"time"``, and its sets mean nothing."""


def _zeroed(count: int) -> memoryview:
    """``count`` integers, whose memory is only taken from the system once touched."""
    return memoryview(mmap.mmap(-1, count * 4, access=mmap.ACCESS_COPY)).cast("i")


class Diagram:
    """The sets of layouts of one row of cards. A card is its level, from 1."""

    def __init__(
        self,
        beats: Sequence[tuple[int, int]],
        movable: Sequence[int],
        memory_bytes: int,
        seconds: float,
    ) -> None:
        """``beats`` lists each (higher, lower) pair of cards of one suit."""
        # A node takes 32 bytes and two slots, each 4 bytes of table and 12 of memo.
        most_slots = 1 << min(max(int(memory_bytes) // 32, 16).bit_length() - 1, 27)
        self.most_nodes = most_slots // 2
        self.nodes = _zeroed(self.most_nodes * 8)
        # The unique table and the memo have `slots` entries each, and double together.
        self.unique = _zeroed(most_slots)
        self.memo = _zeroed(most_slots * 3)
        self.slots = min(1 << 12, most_slots)
        self.count = 2
        self.nodes[NOTHING * 8 + FEWEST] = 64
        self.nodes[END * 8 + EMPTIES] = ALL_COLUMNS

        self.beats = _zeroed(64 * 64)  # at 64 * a + b: card a beats card b
        self.first_loser = _zeroed(64)  # the earliest card that a card beats
        self.first_winner = _zeroed(64)  # the earliest card that beats a card
        self.movable = _zeroed(64)
        self.branches = _zeroed(64 * 4)  # four for each card, while `_close` grows them
        for card in range(64):
            self.first_loser[card] = self.first_winner[card] = 64
        for high, low in beats:
            self.beats[64 * high + low] = 1
            self.first_loser[high] = min(self.first_loser[high], low)
            self.first_winner[low] = min(self.first_winner[low], high)
        for card in movable:
            self.movable[card] = 1

        self.deadline = time.monotonic() + seconds
        self.steps_to_look = 1
        self.spent = False

    def bare_table(self) -> int:
        """The set of the one layout with no cards."""
        return END

    def place(self, layouts: int, card: int, column: int) -> int:
        """``layouts`` with ``card``, later than any in them, put on ``column``."""
        branches = [layouts if column == each else NOTHING for each in range(4)]
        return self._checked(
            self._node(card, branches[0], branches[1], branches[2], branches[3], NOTHING)
        )

    def close(self, layouts: int) -> int:
        """``layouts`` and all that discards and moves can make of them."""
        with cython.nogil:
            layouts = self._close(layouts, ALL_COLUMNS)
        return self._checked(layouts)

    def within(self, layouts: int, most: int) -> int:
        """Those of ``layouts`` that have at most ``most`` cards on the table."""
        with cython.nogil:
            layouts = self._within(layouts, most)
        return self._checked(layouts)

    def fewest(self, layouts: int) -> int:
        """The fewest cards on the table in any of ``layouts``."""
        return self.nodes[layouts * 8 + FEWEST]

    def smallest(self, layouts: int) -> dict[int, int]:
        """A layout with the fewest cards, as the column of each card on the table."""
        layout = {}
        while layouts != END:
            fewest = self.fewest(layouts)
            branch = GONE
            if self.fewest(self.nodes[layouts * 8 + GONE]) != fewest:
                branch = 0
                while self.fewest(self.nodes[layouts * 8 + branch]) != fewest - 1:
                    branch += 1
                layout[self.nodes[layouts * 8 + LEVEL]] = branch
            layouts = self.nodes[layouts * 8 + branch]
        return layout

    def contains(self, layouts: int, layout: dict[int, int]) -> bool:
        met = 0
        while layouts > END:
            branch = layout.get(self.nodes[layouts * 8 + LEVEL], GONE)
            met += branch != GONE
            layouts = self.nodes[layouts * 8 + branch]
        return layouts == END and met == len(layout)

    def _checked(self, layouts: int) -> int:
        if self.spent:
            raise BudgetSpentError("memory" if self.count == self.most_nodes else "time")
        return layouts

    # Storage

    def _like(
        self,
        node: int,
        b0: int,
        b1: int,
        b2: int,
        b3: int,
        gone: int,
    ) -> int:
        """``node`` with these branches. Most often they are its own, which saves a lookup."""
        at = node * 8
        if (
            self.nodes[at] == b0
            and self.nodes[at + 1] == b1
            and self.nodes[at + 2] == b2
            and self.nodes[at + 3] == b3
            and self.nodes[at + GONE] == gone
        ):
            return node
        return self._node(self.nodes[at + LEVEL], b0, b1, b2, b3, gone)

    def _node(
        self,
        level: int,
        b0: int,
        b1: int,
        b2: int,
        b3: int,
        gone: int,
    ) -> int:
        """The one node with these branches, made if need be."""
        if b0 | b1 | b2 | b3 == NOTHING:
            return gone
        slot = self._node_slot(level, b0, b1, b2, b3, gone)
        node = self.unique[slot]
        if node != NOTHING:
            return node
        if self.count == self.most_nodes:
            self.spent = True
            return NOTHING

        node = self.unique[slot] = self.count
        self.count += 1
        at = node * 8
        self.nodes[at] = b0
        self.nodes[at + 1] = b1
        self.nodes[at + 2] = b2
        self.nodes[at + 3] = b3
        self.nodes[at + GONE] = gone
        self.nodes[at + LEVEL] = level
        fewest = self.nodes[gone * 8 + FEWEST]
        empties = self.nodes[gone * 8 + EMPTIES]
        for column in range(4):
            branch = self.nodes[at + column]
            fewest = min(fewest, self.nodes[branch * 8 + FEWEST] + 1)
            empties |= self.nodes[branch * 8 + EMPTIES] & ~(1 << column)
        self.nodes[at + FEWEST] = fewest
        self.nodes[at + EMPTIES] = empties
        if self.count * 2 > self.slots:
            self._double_slots()
        return node

    def _node_slot(
        self,
        level: int,
        b0: int,
        b1: int,
        b2: int,
        b3: int,
        gone: int,
    ) -> int:
        """The slot of the unique table that holds this node, or the free one that would."""
        slot = self._hash(b0 + 3 * b1 + level, b2 + 3 * b3) ^ self._hash(gone, b1 + b3)
        while self.unique[slot] != NOTHING:
            at = self.unique[slot] * 8
            if (
                self.nodes[at] == b0
                and self.nodes[at + 1] == b1
                and self.nodes[at + 2] == b2
                and self.nodes[at + 3] == b3
                and self.nodes[at + GONE] == gone
                and self.nodes[at + LEVEL] == level
            ):
                break
            slot = (slot + 1) & (self.slots - 1)
        return slot

    def _hash(self, a: int, b: int) -> int:
        # Both are below 2^30, so this never overflows and C agrees with Python.
        return ((a * 2_038_074_743 + b * 1_540_483_477) >> 14) & (self.slots - 1)

    def _double_slots(self) -> None:
        for slot in range(self.slots):
            self.unique[slot] = NOTHING
        self.slots *= 2
        for node in range(2, self.count):
            at = node * 8
            slot = self._node_slot(
                self.nodes[at + LEVEL],
                self.nodes[at],
                self.nodes[at + 1],
                self.nodes[at + 2],
                self.nodes[at + 3],
                self.nodes[at + GONE],
            )
            self.unique[slot] = node
        # One more bit of the hash now counts, so each memo belongs in one of two places.
        half = self.slots // 2 * 3
        for slot in range(half):
            self.memo[half + slot] = self.memo[slot]

    def _recall(self, node: int, key: int) -> int:
        """A remembered result, or -1. Once the budget is spent, every result is NOTHING."""
        at = self._hash(node, key) * 3
        if self.memo[at] == node and self.memo[at + 1] == key:
            return self.memo[at + 2]
        self.steps_to_look -= 1
        if self.steps_to_look == 0:
            self.steps_to_look = STEPS_PER_LOOK
            with cython.gil:
                self.spent = self.spent or time.monotonic() >= self.deadline
        return NOTHING if self.spent else -1

    def _remember(self, node: int, key: int, result: int) -> int:
        at = self._hash(node, key) * 3
        self.memo[at] = node
        self.memo[at + 1] = key
        self.memo[at + 2] = result
        return result

    # Operations on whole sets

    def _union(self, a: int, b: int) -> int:
        if a == NOTHING or a == b:
            return b
        if b == NOTHING:
            return a
        level = self.nodes[a * 8 + LEVEL]
        other = self.nodes[b * 8 + LEVEL]
        if level < other or (level == other and a < b):
            a, b, level, other = b, a, other, level
        result = self._recall(a, b)
        if result >= 0:
            return result

        at = a * 8
        bt = b * 8 if level == other else NOTHING
        result = self._like(
            a,
            self._union(self.nodes[at], self.nodes[bt]),
            self._union(self.nodes[at + 1], self.nodes[bt + 1]),
            self._union(self.nodes[at + 2], self.nodes[bt + 2]),
            self._union(self.nodes[at + 3], self.nodes[bt + 3]),
            self._union(self.nodes[at + GONE], self.nodes[bt + GONE] if level == other else b),
        )
        return self._remember(a, b, result)

    def _within(self, node: int, most: int) -> int:
        at = node * 8
        if self.nodes[at + FEWEST] > most:
            return NOTHING
        if node == END:
            return END
        result = self._recall(node, WITHIN + most)
        if result >= 0:
            return result
        result = self._like(
            node,
            self._within(self.nodes[at], most - 1),
            self._within(self.nodes[at + 1], most - 1),
            self._within(self.nodes[at + 2], most - 1),
            self._within(self.nodes[at + 3], most - 1),
            self._within(self.nodes[at + GONE], most),
        )
        return self._remember(node, WITHIN + most, result)

    def _vacant(self, node: int, column: int) -> int:
        """The layouts in which ``column`` is empty."""
        at = node * 8
        if not self.nodes[at + EMPTIES] & (1 << column):
            return NOTHING
        if node == END:
            return END
        result = self._recall(node, VACANT + column)
        if result >= 0:
            return result
        result = self._like(
            node,
            NOTHING if column == 0 else self._vacant(self.nodes[at], column),
            NOTHING if column == 1 else self._vacant(self.nodes[at + 1], column),
            NOTHING if column == 2 else self._vacant(self.nodes[at + 2], column),
            NOTHING if column == 3 else self._vacant(self.nodes[at + 3], column),
            self._vacant(self.nodes[at + GONE], column),
        )
        return self._remember(node, VACANT + column, result)

    def _beaten(self, node: int, open: int, card: int) -> int:
        """The layouts in which the top of an open column beats ``card``."""
        at = node * 8
        level = self.nodes[at + LEVEL]
        if not open or level < self.first_winner[card]:
            return NOTHING
        key = BEATEN + card * 16 + open
        result = self._recall(node, key)
        if result >= 0:
            return result

        winning = open if self.beats[64 * level + card] else 0
        b0 = self.nodes[at]
        b1 = self.nodes[at + 1]
        b2 = self.nodes[at + 2]
        b3 = self.nodes[at + 3]
        result = self._like(
            node,
            b0 if winning & 1 else self._beaten(b0, open & ~1, card),
            b1 if winning & 2 else self._beaten(b1, open & ~2, card),
            b2 if winning & 4 else self._beaten(b2, open & ~4, card),
            b3 if winning & 8 else self._beaten(b3, open & ~8, card),
            self._beaten(self.nodes[at + GONE], open, card),
        )
        return self._remember(node, key, result)

    def _strip(self, node: int, open: int, card: int) -> int:
        """The layouts after any number of discards from open columns under ``card``."""
        at = node * 8
        level = self.nodes[at + LEVEL]
        if not open or level < self.first_loser[card]:
            return node
        key = STRIP + card * 16 + open
        result = self._recall(node, key)
        if result >= 0:
            return result

        gone = self.nodes[at + GONE]
        if self.beats[64 * card + level]:
            for column in range(4):
                if open & (1 << column):
                    gone = self._union(gone, self.nodes[at + column])
        result = self._like(
            node,
            self._strip(self.nodes[at], open & ~1, card),
            self._strip(self.nodes[at + 1], open & ~2, card),
            self._strip(self.nodes[at + 2], open & ~4, card),
            self._strip(self.nodes[at + 3], open & ~8, card),
            self._strip(gone, open, card),
        )
        return self._remember(node, key, result)

    def _close_under(self, node: int, open: int, card: int, column: int) -> int:
        """Close the branch that has ``card`` in ``column``, leaving that card where it is."""
        others = open & ~(1 << column)
        node = self._close(node, others)
        while others != open and not self.spent:
            stripped = self._strip(node, others, card)
            if stripped == node:
                break
            node = self._close(stripped, others)
        return node

    def _close(self, node: int, open: int) -> int:
        """The layouts after any number of discards and moves among the open columns."""
        if node <= END or not open & (open - 1):  # every action takes two columns
            return node
        result = self._recall(node, CLOSE + open)
        if result >= 0:
            return result

        at = node * 8
        card = self.nodes[at + LEVEL]
        # The recursion only goes down, so each level can keep its branches in one place.
        mine = card * 4
        for source in range(4):
            self.branches[mine + source] = self._close_under(
                self.nodes[at + source], open, card, source
            )

        # Move the card. A branch that grows may allow new moves from its own column.
        waiting = open if self.movable[card] else 0
        while waiting and not self.spent:
            for source in range(4):
                if not waiting & (1 << source):
                    continue
                waiting &= ~(1 << source)
                for target in range(4):
                    if target == source or not open & (1 << target):
                        continue
                    moved = self._vacant(self.branches[mine + source], target)
                    grown = self._union(self.branches[mine + target], moved)
                    if grown != self.branches[mine + target]:
                        self.branches[mine + target] = self._close_under(grown, open, card, target)
                        waiting |= 1 << target

        # Discard the card.
        gone = self.nodes[at + GONE]
        for source in range(4):
            if open & (1 << source):
                gone = self._union(
                    gone, self._beaten(self.branches[mine + source], open & ~(1 << source), card)
                )

        result = self._like(
            node,
            self.branches[mine],
            self.branches[mine + 1],
            self.branches[mine + 2],
            self.branches[mine + 3],
            self._close(gone, open),
        )
        self._remember(result, CLOSE + open, result)
        return self._remember(node, CLOSE + open, result)
