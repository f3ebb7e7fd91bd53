"""Many shoes side by side, in NumPy alone. Each is a *lane*, and all draw at once."""

import numpy as np

from ..analysis.exact.hands import Ints
from ..core.cards import RANKS
from ..core.counting import HI_LO
from .tables import RuleTables


class Lanes:
    """In each row of `cards` the first `left` are undealt, and dealt cards pile up behind."""

    def __init__(self, count: int, tables: RuleTables, random: np.random.Generator) -> None:
        self._size, self._cut_card, self._random = tables.shoe_size, tables.cut_card, random
        shoe = np.arange(self._size) % len(RANKS)
        self.cards = np.tile(shoe, (count, 1)).astype(np.uint8)
        self.left = np.full(count, self._size)
        self._count = np.zeros(count, dtype=np.intp)
        self._left_at_deal = self.left.copy()
        self._tags = np.array([HI_LO[rank] for rank in RANKS])

    def true_counts(self, lanes: Ints) -> Ints:
        """Rounded down."""
        counts: Ints = 52 * self._count[lanes] // np.maximum(self.left[lanes], 1)
        return counts

    def draw(self, lanes: Ints) -> Ints:
        """A card for each of these lanes, at random from those it has left."""
        left = self.left.take(lanes)
        if not left.all():
            for lane in lanes[left == 0]:
                self._refill(lane)
            left = self.left.take(lanes)
        first = lanes * self._size
        picked = first + (self._random.random(len(lanes)) * left).astype(np.intp)
        left -= 1
        last, every_card = first + left, self.cards.reshape(-1)
        cards = every_card.take(picked)
        every_card[picked] = every_card.take(last)
        every_card[last] = cards
        self.left[lanes] = left
        ranks: Ints = cards.astype(np.intp)
        self._count[lanes] += self._tags.take(ranks)
        return ranks

    def end_round(self) -> None:
        due = self.left <= self._cut_card
        self.left[due], self._count[due] = self._size, 0
        self._left_at_deal = self.left.copy()

    def _refill(self, lane: int) -> None:
        """Move this round's cards behind the discards. One player cannot hold a whole deck."""
        on_table = self._left_at_deal[lane]
        self._count[lane] = self._tags[self.cards[lane, :on_table]].sum()
        self.cards[lane] = np.roll(self.cards[lane], -on_table)
        self.left[lane] = self._size - on_table
