"""How sure a counted proportion is."""

import math

#: The standard errors on each side of a 95% interval.
NINETY_FIVE = 1.959964


def wilson_interval(hits: int, tries: int, z: float = NINETY_FIVE) -> tuple[float, float]:
    """Wilson's score interval, which holds up even for none or all of the tries.

    >>> [round(end, 4) for end in wilson_interval(81, 263)]
    [0.2553, 0.3662]
    """
    centre = hits + z * z / 2
    reach = z * math.sqrt(hits * (tries - hits) / tries + z * z / 4)
    weight = tries + z * z
    return max(0.0, (centre - reach) / weight), min(1.0, (centre + reach) / weight)
