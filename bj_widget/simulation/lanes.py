"""Many shoes side by side, in NumPy alone. Each is a *lane*, and all draw at once."""

from abc import ABC, abstractmethod

import numpy as np

from ..analysis.exact.hands import Ints
from ..core.cards import RANKS
from ..core.counting import HIGHEST_COUNT
from .choices import Choices
from .tables import RuleTables


class Shoes(ABC):
    """`left` is each lane's undealt cards, and `count` the sum of the tags of those dealt."""

    def __init__(self, chosen: Choices, left: Ints, count: Ints) -> None:
        self.tags, self._scale, self.left, self.count = chosen.tags, chosen.scale, left, count

    @abstractmethod
    def draw(self, lanes: Ints) -> Ints: ...

    def true_counts(self, lanes: Ints, hole: Ints | None = None) -> Ints:
        """Rounded down, and without any hole cards, which the player has not seen."""
        count, unseen = self.count[lanes], self.left[lanes]
        if hole is not None:
            count, unseen = count - self.tags[hole], unseen + 1
        counts: Ints = 52 * count // (self._scale * np.maximum(unseen, 1))
        return counts.clip(-HIGHEST_COUNT, HIGHEST_COUNT)


class Lanes(Shoes):
    """In each row of `cards` the first `left` are undealt, and dealt cards pile up behind."""

    def __init__(
        self, lanes: int, tables: RuleTables, chosen: Choices, random: np.random.Generator
    ) -> None:
        self._size, self._cut_card, self._random = tables.shoe_size, tables.cut_card, random
        super().__init__(chosen, np.full(lanes, self._size), np.zeros(lanes, dtype=np.intp))
        self.cards = np.tile((np.arange(self._size) % len(RANKS)).astype(np.uint8), (lanes, 1))
        self._endless, self._left_at_deal = tables.endless, self.left.copy()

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
        if not self._endless:
            self.left[lanes] = left
        ranks: Ints = cards.astype(np.intp)
        self.count[lanes] += self.tags.take(ranks)
        return ranks

    def end_round(self) -> None:
        due = self.left <= self._cut_card
        self.left[due], self.count[due] = self._size, 0
        self._left_at_deal = self.left.copy()

    def _refill(self, lane: int) -> None:
        """Move this round's cards behind the discards. One player cannot hold a whole deck."""
        on_table = self._left_at_deal[lane]
        self.count[lane] = self.tags[self.cards[lane, :on_table]].sum()
        self.cards[lane] = np.roll(self.cards[lane], -on_table)
        self.left[lane] = self._size - on_table
