"""How often each level of a count comes up, and how rich the shoe is when it does.

A shoe's richness is measured by the true count of the tags, once those are shifted to add up to 0.
For a balanced count that is the level itself. An unbalanced one's level also rises with the depth.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...core.rules import Rules
from ...core.shuffling import shoe_size
from ..exact.hands import CARDS, COPIES_IN_A_DECK, Floats
from .count import Count, system_of
from .play import HIGHEST_INDEX

_HI_LO_REACH, _HI_LO_SQUARES = 10, 40  # A count with larger tags reaches further, in proportion.
_STEPS = 10  # To each point of the true count.
_DEPTHS, _TOO_RARE = 40, 1e-4


class Levels(NamedTuple):
    tags: Floats  # Shifted to add up to 0.
    squares: float  # The sum of their squares, over a deck.
    reach: float  # The furthest true count that is met in practice.
    true_counts: Floats
    levels: Floats  # Each is the middle of a short range.
    often: Floats  # The chance of each level.
    shares: Floats | None  # [level, true count], if the two differ. Each row adds up to 1.

    def by_level(self, at_true_counts: Floats) -> Floats:
        if self.shares is None:
            return at_true_counts
        averages: Floats = np.einsum("lt,t->l", self.shares, at_true_counts)
        return averages


@lru_cache(maxsize=8)
def levels_of(count: Count, rules: Rules) -> Levels:
    system, size = system_of(count), shoe_size(rules)
    imbalance = float(system.imbalance)
    tags = np.array([float(system.tags[card.rank]) for card in CARDS]) - imbalance / 52
    squares = float(COPIES_IN_A_DECK @ tags**2)
    if squares < 1e-9:
        raise ValueError("Every card has the same tag, so this count says nothing about the shoe.")
    reach = min(_HI_LO_REACH * (squares / _HI_LO_SQUARES) ** 0.5, HIGHEST_INDEX) + 0.5
    true_counts = (np.arange(-int(reach * _STEPS), int(reach * _STEPS)) + 0.5) / _STEPS

    # At each depth the true count is close to normal, and it spreads as the shoe is dealt.
    dealt = np.linspace(3, np.clip(size * rules.penetration, 4, size - 10), _DEPTHS)[:, None]
    variance = 52 * squares * dealt / ((size - dealt) * (size - 1))
    density = np.exp(-(true_counts**2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
    chances = density / (_STEPS * _DEPTHS)  # [depth, true count]
    if not imbalance:
        return Levels(tags, squares, reach, true_counts, true_counts, chances.sum(axis=0), None)

    running = np.rint(imbalance + (true_counts - imbalance) * (size - dealt) / 52)
    wholes = np.arange(-HIGHEST_INDEX, HIGHEST_INDEX)
    together = np.array([(chances * (running == whole)).sum(axis=0) for whole in wholes])
    is_met = (often := together.sum(axis=1)) > _TOO_RARE
    shares = together[is_met] / often[is_met, None]
    return Levels(tags, squares, reach, true_counts, wholes[is_met] + 0.5, often[is_met], shares)
