"""Counting the cards that anyone at the table has seen."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

from ..text.words import signed
from .cards import VALUES

Tags: TypeAlias = Mapping[str, int | Fraction]  # What each rank adds to the count.

HI_LO = {rank: 1 if value <= 6 else -1 if value >= 10 else 0 for rank, value in VALUES.items()}
HIGHEST_COUNT = 52  # Bets and results treat a true count that is further from 0 as this far.


def running_count(unseen: Mapping[str, int]) -> int:
    return int(_running(unseen, HI_LO))


def _running(unseen: Mapping[str, int], tags: Tags) -> int | Fraction:
    # A whole deck counts 0, so the seen cards count the opposite of the unseen ones.
    return -sum(tags[rank] * count for rank, count in unseen.items())


def true_count(unseen: Mapping[str, int], tags: Tags = HI_LO) -> float:
    """The running count for each 52 unseen cards."""
    cards = sum(unseen.values())
    return float(_running(unseen, tags) * 52 / cards) if cards else 0.0


def rounded_down(count: float) -> int:
    return max(-HIGHEST_COUNT, min(math.floor(count), HIGHEST_COUNT))


def shown_count(count: float) -> str:
    """A true count to a tenth. It never rounds up to a whole number, which could be an index."""
    return signed(min(count, math.floor(count) + 0.9), 1)


def count_lines(unseen: Mapping[str, int], tags: Tags) -> list[str]:
    running = _running(unseen, tags)
    exactly = signed(float(running), len(f"{float(running % 1):g}"[2:]))
    return [f"Running count {exactly}", f"True count {shown_count(true_count(unseen, tags))}"]
