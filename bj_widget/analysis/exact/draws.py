"""The chance of drawing given cards, in a given order, for many shoes and many draws at once.

It is a product of falling factorials: 2, 2, 5 from a deck is (4 × 3) × 4 / (52 × 51 × 50).
As logarithms the product is a sum, so all shoes against all draws is one matrix product.
"""

import numpy as np

from .hands import Floats, Ints

_MOST_CARDS, _LONGEST = 9 * 52, 22
# Stands for log(0), which would turn into NaN when multiplied by 0. Much less would underflow.
_IMPOSSIBLE = -60.0
NEGLIGIBLE = 1e-20  # An impossible draw's chance comes out below this.

_FACTORS = np.arange(_MOST_CARDS + 1)[:, None] - np.arange(_LONGEST)
_LOGS = np.log(np.maximum(_FACTORS, 1)).cumsum(axis=1)
# At [n, k]: the log of n × (n − 1) × … for k + 1 factors, above the line and below it.
_ABOVE, _BELOW = np.where(_FACTORS > 0, _LOGS, _IMPOSSIBLE), -_LOGS


class Draws:
    """Some sets of cards, each a row of counts with at least one card."""

    def __init__(self, counts: Ints) -> None:
        sizes = counts.sum(axis=1)
        most = counts.max(axis=0)
        # A term for each "k + 1 cards of this value", and then for each "k + 1 cards in all".
        self._values = np.repeat(np.arange(10), most)
        self._copies = np.concatenate([np.arange(count) for count in most])
        self._longest = sizes.max()
        uses = counts.T[self._values] == self._copies[:, None] + 1
        has_size = sizes == np.arange(self._longest)[:, None] + 1
        self._terms = np.concatenate([uses, has_size]).astype(float)

    def chances(self, shoes: Ints) -> Floats:
        """A row for each shoe, and a column for each set."""
        above = _ABOVE[shoes[:, self._values], self._copies]
        below = _BELOW[shoes.sum(axis=1), : self._longest]
        exponents: Floats = np.concatenate([above, below], axis=1) @ self._terms
        return np.exp(exponents, out=exponents)
