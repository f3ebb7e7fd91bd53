"""Counting the cards that anyone at the table has seen."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import TypeAlias

from ..text.words import signed
from .cards import VALUES
from .rules import real_decks

Tags: TypeAlias = Mapping[str, int | Fraction]  # What each rank adds to the count.

HIGHEST_COUNT = 52  # Bets and results treat a level that is further from 0 as this far.
_DECK = 52


@dataclass(frozen=True)
class System:
    """A way to count. Its *level* is the number that indices and ramps are read against.

    If a whole deck's tags add up to 0, the level is the true count: the running count for each
    deck that is unseen. If they do not, the count is *unbalanced*, and is never divided.
    """

    tags: Tags
    judged_to: int = 1  # The unseen cards are rounded to a multiple of this.

    @cached_property
    def imbalance(self) -> int | Fraction:
        """What a whole deck adds up to. Any shoe's running count ends on this."""
        return 4 * sum(self.tags.values())

    @property
    def level_name(self) -> str:
        return "running count" if self.imbalance else "true count"

    def start(self, decks: float) -> int | Fraction:
        """The running count of a fresh shoe, which is also its level."""
        return self.imbalance * (1 - real_decks(decks))

    def running(self, unseen: Mapping[str, int]) -> int | Fraction:
        return self.imbalance - sum(map(mul, map(self.tags.__getitem__, unseen), unseen.values()))

    def cards_to_divide_by(self, unseen_cards: int) -> int:
        """Halves are rounded up. To divide by one deck is not to divide at all."""
        if self.imbalance:
            return _DECK
        steps = (2 * unseen_cards + self.judged_to) // (2 * self.judged_to)
        return max(steps, 1) * self.judged_to

    def level(self, unseen: Mapping[str, int]) -> float:
        cards = self.cards_to_divide_by(sum(unseen.values()))
        return float(self.running(unseen) * _DECK / cards)

    def shown(self, level: float) -> str:
        return exact_count(level) if self.imbalance else shown_count(level)

    def lines(self, unseen: Mapping[str, int]) -> list[str]:
        running = f"Running count {exact_count(self.running(unseen))}"
        if self.imbalance:
            return [running]
        return [running, f"True count {shown_count(self.level(unseen))}"]


HI_LO = System(
    {rank: 1 if value <= 6 else -1 if value >= 10 else 0 for rank, value in VALUES.items()}
)


def rounded_down(count: float) -> int:
    return max(-HIGHEST_COUNT, min(math.floor(count), HIGHEST_COUNT))


def shown_count(count: float) -> str:
    """A true count to a tenth. It never rounds up to a whole number, which could be an index."""
    return signed(min(count, math.floor(count) + 0.9), 1)


def exact_count(running: float | Fraction) -> str:
    """A running count, with any halves or hundredths that it has."""
    decimals = f"{float(running % 1):g}".partition(".")[2]
    return signed(float(running), len(decimals))
