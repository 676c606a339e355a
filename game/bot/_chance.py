"""Random numbers for slips and training: drand48, the same compiled or not. Not for dealing."""

MULTIPLIER = 25214903917
MASK = 2**48 - 1


class Chance:
    def __init__(self) -> None:
        self.state = 0

    def seed(self, seed: int) -> None:
        """Close seeds give related numbers, so take ``seed`` from a hash."""
        self.state = seed & MASK

    def below(self, bound: int) -> int:
        self.state = (self.state * MULTIPLIER + 11) & MASK
        return (self.state >> 16) * bound >> 32
