"""A small network that judges a layout just before a deal.

A row of weights has two halves of 32. Each column adds up the first halves of its cards' rows,
and each suit the second halves. These eight groups are clipped at zero, doubled and pooled into 64
numbers, which feed 32 hidden units and then two estimates: the chance of a win, and how close
to one the game will end. The widths are written out, so that a C compiler can unroll the loops.

Stored weights are multiples of 1/256. Every sum is then exact, in C's floats and in Python's,
so the compiled and the plain network agree.
"""

from collections.abc import Sequence

from game.bot._features import Features, count_rows

#: How many weights each layer has: rows, links, a bias for each round, and outputs.
LAYERS = (count_rows() * 64, 64 * 32, 12 * 32, 2 * 33)


class Network:
    def __init__(self, features: Features, layers: Sequence[Sequence[float]]) -> None:
        self.features = features
        self.rows = list(layers[0])
        self.links = list(layers[1])
        self.biases = list(layers[2])
        self.outputs = list(layers[3])
        self.groups = [0.0] * 256
        self.pooled = [0.0] * 64
        self.hidden = [0.0] * 32
        self.group_blame = [0.0] * 256
        self.pooled_blame = [0.0] * 64
        self.hidden_blame = [0.0] * 32
        self.win = self.closeness = 0.0

    def layers(self) -> list[list[float]]:
        return [self.rows, self.links, self.biases, self.outputs]

    def estimate(self, layout: int) -> None:
        """Set ``win`` and ``closeness``."""
        self.features.read(layout)
        for group in range(4):
            a = 64 * self.features.column_rows[group]
            b = 64 * self.features.suit_rows[2 * group] + 32
            c = 64 * self.features.suit_rows[2 * group + 1] + 32
            for i in range(32):
                self.groups[32 * group + i] = self.rows[a + i]
            for i in range(32):
                self.groups[128 + 32 * group + i] = self.rows[b + i] + self.rows[c + i]
        for index in range(self.features.count):
            self._add_card(index, self.features.columns[index], 0)
            self._add_card(index, 4 + (self.features.cards[index] >> 4), 32)

        for i in range(64):
            self.pooled[i] = 0
        for group in range(8):
            for i in range(32):
                value = self.groups[32 * group + i]
                self.pooled[32 * (group >> 2) + i] += value + abs(value)
        for i in range(32):
            self.hidden[i] = self.biases[32 * self.features.time + i]
        for unit in range(64):
            value = self.pooled[unit]
            if value:
                for i in range(32):
                    self.hidden[i] += value * self.links[32 * unit + i]

        self.win, self.closeness = self.outputs[64], self.outputs[65]
        for i in range(32):
            active = 0.0 + max(self.hidden[i], 0)
            self.win += active * self.outputs[i]
            self.closeness += active * self.outputs[32 + i]
        self.win, self.closeness = _squash(self.win), _squash(self.closeness)

    def _add_card(self, index: int, group: int, half: int) -> None:
        a = 64 * self.features.card_rows[6 * index] + half
        b = 64 * self.features.card_rows[6 * index + 1] + half
        c = 64 * self.features.card_rows[6 * index + 2] + half
        d = 64 * self.features.card_rows[6 * index + 3] + half
        e = 64 * self.features.card_rows[6 * index + 4] + half
        f = 64 * self.features.card_rows[6 * index + 5] + half
        at = 32 * group
        for i in range(32):
            self.groups[at + i] += (
                self.rows[a + i]
                + self.rows[b + i]
                + self.rows[c + i]
                + self.rows[d + i]
                + self.rows[e + i]
                + self.rows[f + i]
            )

    def learn(self, layout: int, win: float, closeness: float, rate: float) -> None:
        """One step of gradient descent, on the log loss of both estimates."""
        self.estimate(layout)
        win_error = rate * (win - self.win)
        closeness_error = rate * (closeness - self.closeness)
        self.outputs[64] += win_error
        self.outputs[65] += closeness_error
        for i in range(32):
            value = max(self.hidden[i], 0)
            blame = win_error * self.outputs[i] + closeness_error * self.outputs[32 + i]
            self.hidden_blame[i] = blame if value else 0
            self.outputs[i] += win_error * value
            self.outputs[32 + i] += closeness_error * value
            self.biases[32 * self.features.time + i] += self.hidden_blame[i]

        for unit in range(64):
            value = self.pooled[unit]
            blame = 0
            if value:
                for i in range(32):
                    blame += self.hidden_blame[i] * self.links[32 * unit + i]
                for i in range(32):
                    self.links[32 * unit + i] += value * self.hidden_blame[i]
            self.pooled_blame[unit] = blame + blame
        for group in range(8):
            for i in range(32):
                blame = self.pooled_blame[32 * (group >> 2) + i]
                self.group_blame[32 * group + i] = blame if self.groups[32 * group + i] > 0 else 0

        for group in range(4):
            self._nudge(self.features.column_rows[group], group)
            self._nudge(self.features.suit_rows[2 * group], 4 + group)
            self._nudge(self.features.suit_rows[2 * group + 1], 4 + group)
        for index in range(self.features.count):
            for at in range(6 * index, 6 * index + 6):
                self._nudge(self.features.card_rows[at], self.features.columns[index])
                self._nudge(self.features.card_rows[at], 4 + (self.features.cards[index] >> 4))

    def _nudge(self, row: int, group: int) -> None:
        at = 64 * row + 32 * (group >> 2)
        for i in range(32):
            self.rows[at + i] += self.group_blame[32 * group + i]


def _squash(logit: float) -> float:
    """The logistic curve, near enough. ``exp`` would differ between C libraries."""
    odds = 1.0 + min(abs(logit), 64.0) / 1024.0
    for _ in range(10):
        odds *= odds
    return (odds if logit > 0 else 1.0) / (1.0 + odds)
