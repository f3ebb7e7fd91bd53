"""Many shoes side by side, in NumPy alone. Each is a *lane*, and all draw at once."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..analysis.exact.hands import Flags, Ints
from ..core.cards import RANKS
from ..core.counting import HIGHEST_COUNT
from .choices import Choices
from .tables import RuleTables

_NO_TAGS = np.zeros(len(RANKS), dtype=np.intp)


def indices_where(flags: Flags) -> Ints:
    """`np.flatnonzero`, without its checks."""
    return flags.nonzero()[0]


def select(items: Ints, flags: Flags) -> Ints:
    """`items[flags]`, in half the time."""
    return items.take(indices_where(flags))


def cells(table: NDArray[Any], rows: Ints, columns: Ints) -> NDArray[Any]:
    """`table[rows, columns]`, in half the time."""
    found: NDArray[Any] = table.take(rows * table.shape[1] + columns)
    return found


class Shoes(ABC):
    """`left` is each lane's undealt cards, and `count` the sum of the tags of those dealt."""

    def __init__(self, chosen: Choices | None, left: Ints, count: Ints) -> None:
        self.tags, self._scale = (chosen.tags, chosen.scale) if chosen else (_NO_TAGS, 1)
        self.left, self.count = left, count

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
        self, lanes: int, tables: RuleTables, chosen: Choices | None, random: np.random.Generator
    ) -> None:
        self._size, self._cut_card, self.random = tables.shoe_size, tables.cut_card, random
        super().__init__(chosen, np.full(lanes, self._size), np.zeros(lanes, dtype=np.intp))
        self.cards = np.tile((np.arange(self._size) % len(RANKS)).astype(np.uint8), (lanes, 1))
        self._endless, self._left_at_deal = tables.endless, self.left.copy()
        self._counts = self.tags.any()

    def draw(self, lanes: Ints) -> Ints:
        """A card for each of these lanes, at random from those it has left."""
        if self._endless:
            return self._below(len(RANKS), len(lanes))
        left = self.left.take(lanes)
        if np.count_nonzero(left) < len(left):
            for lane in lanes[left == 0]:
                self._refill(lane)
            left = self.left.take(lanes)
        return self._deal(lanes, self._below(left, len(lanes)), left - 1)

    def take(self, lanes: Ints, card: int) -> Ints:
        """This card for each of these lanes, which must all have one left."""
        if self._endless:
            return np.full(len(lanes), card)
        return self._deal(lanes, (self.cards[lanes] == card).argmax(axis=1), self.left[lanes] - 1)

    def draw_from_fresh(self, lanes: Ints, count: int) -> list[Ints]:
        """Shuffle, and draw so many cards each. It is quicker, as all have as many left."""
        self.count[lanes] = 0
        if self._endless:
            return [self.draw(lanes) for _ in range(count)]
        lefts = range(self._size, self._size - count, -1)
        return [self._deal(lanes, self._below(left, len(lanes)), left - 1) for left in lefts]

    def _below(self, limit: Ints | int, count: int) -> Ints:
        return (self.random.random(count) * limit).astype(np.intp)

    def _deal(self, lanes: Ints, picks: Ints, left: Ints | int) -> Ints:
        """Swap the cards that were picked behind the `left` that will then be undealt."""
        first, every_card = lanes * self._size, self.cards.reshape(-1)
        picked, last = first + picks, first + left
        cards = every_card.take(picked)
        every_card[picked] = every_card.take(last)
        every_card[last] = cards
        self.left[lanes] = left
        ranks: Ints = cards.astype(np.intp)
        if self._counts:
            self.count[lanes] += self.tags.take(ranks)
        return ranks

    def shuffle(self, lanes: Ints) -> None:
        self.left[lanes], self.count[lanes] = self._size, 0

    def end_round(self) -> None:
        self.shuffle(np.flatnonzero(self.left <= self._cut_card))
        self._left_at_deal = self.left.copy()

    def _refill(self, lane: int) -> None:
        """Move this round's cards behind the discards. One player cannot hold a whole deck."""
        on_table = self._left_at_deal[lane]
        self.count[lane] = self.tags[self.cards[lane, :on_table]].sum()
        self.cards[lane] = np.roll(self.cards[lane], -on_table)
        self.left[lane] = self._size - on_table
