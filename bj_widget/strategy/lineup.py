"""Who sits at a simulated table, and when our player spreads to more hands or walks away."""

import math
from dataclasses import dataclass

from .ramps import Ramp
from .strategy import Strategy

ONE_HAND = Ramp(1, "hands", lambda _: 1)


@dataclass(frozen=True)
class Lineup:
    mine: Strategy
    others: tuple[Strategy, ...] = ()  # They sit before our player, and never run out of money.
    hands: Ramp = ONE_HAND
    leave_below: float = -math.inf  # The count at which our player moves to a fresh shoe.

    @property
    def most_hands(self) -> int:
        return max(self.hands.steps.values())

    @property
    def seats(self) -> int:
        return len(self.others) + self.most_hands
