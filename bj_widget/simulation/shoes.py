"""Many shoes side by side, in NumPy alone. Each is a *lane*, and all draw at once."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..analysis.hand_arrays import Flags, Floats, Ints
from ..core.cards import DECK, INFINITE, RANKS
from ..core.counting import HIGHEST_COUNT
from .choices import Choices, whole_count

MOST_CARDS_A_ROUND = 200  # For one seat.
_NUMBERS_AT_ONCE = 568
_RANK_OF = np.arange(len(DECK)) % len(RANKS)  # For each place in DECK.


def indices_where(flags: Flags) -> Ints:
    """`np.flatnonzero`, without its checks."""
    return flags.nonzero()[0]


def select(items: Ints, flags: Flags) -> Ints:
    """`items[flags]`, in half the time."""
    return items.take(indices_where(flags))


def cells(table: NDArray[Any], rows: Ints | Flags, columns: Ints | Flags) -> NDArray[Any]:
    """`table[rows, columns]`, in half the time."""
    found: NDArray[Any] = table.take(rows * table.shape[1] + columns)
    return found


class Lanes:
    """In each row of `cards` the first `left` are undealt, and dealt cards pile up behind.

    `count` is each lane's running count of the cards dealt.
    """

    def __init__(self, lanes: int, choices: Choices, random: np.random.Generator) -> None:
        rules = choices.tables.rules
        self._size, self._cut_card, self.random = rules.shoe_size, rules.cut_card, random
        self.tags, self.start, self.imbalance, self._divisors = whole_count(choices)
        self.left, self.count = np.full(lanes, self._size), np.full(lanes, self.start)
        self.new_shoe = (np.arange(self._size) % len(DECK)).astype(np.uint8)
        self.cards = np.tile(self.new_shoe, (lanes, 1))  # Each is its place in DECK.
        self.endless, self._left_at_deal = rules.decks == INFINITE, self.left.copy()
        self._counts = self.tags.any()
        self._opened_a_deck: list[int] = []  # These lanes, in this round.

    def true_counts(self, lanes: Ints, hole: Ints | None = None) -> Floats:
        """Without any hole cards, which the player has not seen."""
        count, unseen = self.count.take(lanes), self.left.take(lanes)
        if hole is not None:
            count, unseen = count - self.tags.take(hole), unseen + 1
        counts: Floats = 52.0 * count / self._divisors.take(unseen)
        return counts

    def whole_counts(self, lanes: Ints) -> Ints:
        """Each true count rounded down, as a place among the counts from the lowest."""
        counts = np.floor(self.true_counts(lanes)).astype(np.intp)
        places: Ints = np.minimum(np.maximum(counts + HIGHEST_COUNT, 0), 2 * HIGHEST_COUNT)
        return places

    def draw(self, lanes: Ints) -> Ints:
        """A rank for each of these lanes, at random from those it has left."""
        if self.endless:
            return self.below(len(RANKS), lanes)
        left = self.left.take(lanes)
        if np.count_nonzero(left) < len(left):
            for lane in lanes[left == 0]:
                self._refill(lane)
            left = self.left.take(lanes)
        return self._deal(lanes, self.below(left, lanes), left - 1)

    def take(self, lanes: Ints, rank: int) -> Ints:
        """This rank for each of these lanes, which must all have one left."""
        if self.endless:
            return np.full(len(lanes), rank)
        picks = (self.cards[lanes] % len(RANKS) == rank).argmax(axis=1)
        return self._deal(lanes, picks, self.left[lanes] - 1)

    def draw_from_fresh(self, lanes: Ints, count: int) -> list[Ints]:
        """Shuffle, and draw so many cards each. It is quicker, as all have as many left."""
        self.count[lanes] = self.start
        if self.endless:
            return [self.draw(lanes) for _ in range(count)]
        lefts = range(self._size, self._size - count, -1)
        return [self._deal(lanes, self.below(left, lanes), left - 1) for left in lefts]

    def below(self, limit: Ints | int, lanes: Ints) -> Ints:
        return (self.random.random(len(lanes)) * limit).astype(np.intp)

    def _deal(self, lanes: Ints, picks: Ints, left: Ints | int) -> Ints:
        """Swap the cards that were picked behind the `left` that will then be undealt."""
        first, every_card = lanes * self._size, self.cards.reshape(-1)
        picked, last = first + picks, first + left
        cards = every_card.take(picked)
        every_card[picked] = every_card.take(last)
        every_card[last] = cards
        self.left[lanes] = left
        ranks: Ints = _RANK_OF.take(cards)
        if self._counts:
            self.count[lanes] = self.count.take(lanes) + self.tags.take(ranks)
        return ranks

    def shuffle(self, lanes: Ints) -> None:
        self.left[lanes] = self._left_at_deal[lanes] = self._size
        self.count[lanes] = self.start

    def end_round(self) -> None:
        is_due = self.left <= self._cut_card
        is_due[self._opened_a_deck], self._opened_a_deck = True, []
        self.shuffle(indices_where(is_due))
        self._left_at_deal = self.left.copy()

    def _refill(self, lane: int) -> None:
        """Put the discards in front of this round's cards. If there are none, open a new deck."""
        on_table, discards = np.split(self.cards[lane], [self._left_at_deal[lane]])
        self._left_at_deal[lane] = self._size  # So these discards cannot be taken again.
        if len(discards):
            self.cards[lane], left = np.concatenate([np.sort(discards), on_table]), len(discards)
        else:
            self.cards[lane], left = self.new_shoe, len(DECK)
            self._opened_a_deck.append(lane)
        self.left[lane] = left
        self.count[lane] = self.imbalance - self.tags[_RANK_OF[self.cards[lane, :left]]].sum()


class SeededLanes(Lanes):
    """Each lane deals the very cards that the engine's `Shoe` deals from the same seed."""

    def __init__(self, seeds: Sequence[int], choices: Choices, seats: int) -> None:
        super().__init__(len(seeds), choices, np.random.default_rng(0))
        self._randoms = [Random(seed) for seed in seeds]
        kept = _NUMBERS_AT_ONCE + seats * MOST_CARDS_A_ROUND
        self._numbers = _next_numbers(self._randoms, kept)  # A row for each lane.
        self._row_starts = np.arange(len(seeds)) * kept
        self._next = self._row_starts.copy()

    def draw(self, lanes: Ints) -> Ints:
        return _RANK_OF.take(self.below(len(DECK), lanes)) if self.endless else super().draw(lanes)

    def below(self, limit: Ints | int, lanes: Ints) -> Ints:
        places = self._next.take(lanes)
        self._next[lanes] = places + 1
        return (self._numbers.take(places) * limit).astype(np.intp)

    def shuffle(self, lanes: Ints) -> None:
        super().shuffle(lanes)
        self.cards[lanes] = self.new_shoe

    def end_round(self) -> None:
        super().end_round()
        spent = _NUMBERS_AT_ONCE
        if len(low := indices_where(self._next - self._row_starts >= spent)):
            fresh = _next_numbers([self._randoms[lane] for lane in low], spent)
            self._numbers[low] = np.hstack([self._numbers[low, spent:], fresh])
            self._next[low] -= spent


def _next_numbers(randoms: Sequence[Random], count: int) -> Floats:
    """What so many calls of each `random()` would give. A call takes 53 bits from two words."""
    words = np.frombuffer(b"".join(each.randbytes(8 * count) for each in randoms), dtype="<u4")
    numbers: Floats = (words[::2] >> 5) * 2.0**-27 + (words[1::2] >> 6) * 2.0**-53
    return numbers.reshape(len(randoms), count)
