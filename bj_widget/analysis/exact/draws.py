"""The chance of drawing given cards, in a given order, for many shoes and many draws at once.

It is a ratio of falling factorials: 2, 2, 5 from a deck is (4 × 3) × 4 / (52 × 51 × 50).
A shoe and a set of cards are each a row of counts, with a column for each value.
"""

from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from .hands import COPIES_HELD, SIZE, WITHOUT, Floats, Ints, Stock, distinct

_MOST_CARDS, _LONGEST = 9 * 52, 22
_AT_ONCE = 40_000  # Few enough numbers for the work to stay in the processor's cache.


def _falling(cards: Stock) -> Floats:
    """At [n, k]: n × (n − 1) × … for k factors. That is the ways to draw k cards from n."""
    return _FALLING[cards] if cards.dtype.kind == "i" else _multiplied_out(cards)


def _one_in(cards: Stock) -> Floats:
    return _ONE_IN[cards] if cards.dtype.kind == "i" else _inverse(_falling(cards))


def _multiplied_out(cards: Stock) -> Floats:
    ways = np.ones((len(cards), _LONGEST + 1))
    np.maximum(cards[:, None] - np.arange(_LONGEST), 0.0).cumprod(axis=1, out=ways[:, 1:])
    return ways


def _inverse(ways: Floats) -> Floats:
    inverse: Floats = np.divide(1, ways, out=np.zeros_like(ways), where=ways > 0)
    return inverse


# Whole numbers of cards are looked up.
_FALLING = _multiplied_out(np.arange(_MOST_CARDS + 1))
_ONE_IN = _inverse(_FALLING)


def _half(values: list[int]) -> Ints:
    """For each hand, the hand without its cards of these values."""
    return reduce(lambda hands, value: WITHOUT[hands, value], values, np.arange(len(COPIES_HELD)))


# Aces, 2s and 3s vary most from one hand to the next, so this parts the variety about evenly.
_HALVES = (_half([2, 3, 4, 5, 6, 7, 8]), _half([0, 1, 9]))


def chances_of(sets: Ints, shoes: Stock) -> Floats:
    """A row for each shoe, and a column for each set."""
    chances: Floats = _ways(sets, shoes) * _one_in(shoes.sum(axis=1))[:, sets.sum(axis=1)]
    return chances


def _ways(sets: Ints, shoes: Stock) -> Floats:
    ways = np.ones((len(shoes), len(sets)))
    for value in np.flatnonzero(sets.any(axis=0)):
        ways *= _falling(shoes[:, value]).take(sets[:, value], axis=1)
    return ways


class _Groups(NamedTuple):
    """Sets in order, so that those of one kind, size and count of one value are together."""

    halves: list[tuple[Ints, Ints]]  # Without that value: the different halves, and each set's.
    weights: Floats
    starts: Ints
    sizes: Ints
    copies: Ints
    kind_starts: Ints


class Draws:
    """Some sets of cards, each of some kind and with a weight, to be added up by kind.

    Two things save most of the work. The ways to draw a set are those of its small cards times
    those of its large ones, and there are few different halves. And among shoes that differ in one
    value alone, a set's chance changes only with its size and its count of that value. So the sets
    are added up in such groups once, and the groups then serve all those shoes.
    """

    def __init__(self, sets: Ints, kinds: Ints, weights: Floats) -> None:
        """Each set is given as the index of a hand."""
        self._sets, self._weights = sets, weights
        self.kinds, self._kind_of = distinct(kinds)
        self._groups = cache(self._grouped)

    def totals(self, shoe: Stock, hands: Ints, value: int, more: Ints | int) -> Floats:
        """Each kind's weighted chance, once a hand and `more` cards of a value leave the shoe."""
        groups = self._groups(value)
        stems, stem_of = distinct(WITHOUT[hands, value])
        by_group = self._add_up(groups, shoe, stems)

        # A different shoe is a stem and a number of cards of that value.
        gone = COPIES_HELD[hands, value] + more
        width = gone.max() + 1
        shoes, shoe_of = distinct(stem_of * width + gone)
        stem, gone = np.divmod(shoes, width)
        # The rest of a group's chance depends only on that number, and on the stem's size.
        cases, case_of = distinct(SIZE[stems][stem] * width + gone)
        stem_size, gone = np.divmod(cases, width)
        rest = _falling(shoe[value] - gone)[:, groups.copies]
        rest *= _one_in(shoe.sum() - stem_size - gone)[:, groups.sizes]

        totals = _sums_of_products((by_group, stem), (rest, case_of), groups.kind_starts)
        return totals[shoe_of]

    def _grouped(self, value: int) -> _Groups:
        shape = len(self.kinds), _LONGEST, _LONGEST
        facts = self._kind_of, SIZE[self._sets], COPIES_HELD[self._sets, value]
        group_of = np.ravel_multi_index(facts, shape)
        order = np.argsort(group_of, kind="stable")
        groups, starts = np.unique(group_of[order], return_index=True)
        kinds, sizes, copies = np.unravel_index(groups, shape)
        others = WITHOUT[self._sets[order], value]
        return _Groups(
            halves=[distinct(half[others]) for half in _HALVES],
            weights=self._weights[order],
            starts=starts,
            sizes=sizes,
            copies=copies,
            kind_starts=np.searchsorted(kinds, np.arange(len(self.kinds))),
        )

    @staticmethod
    def _add_up(groups: _Groups, shoe: Stock, stems: Ints) -> Floats:
        """For each stem and group, the weighted ways to draw its cards of the other values."""
        factors = []
        for half, (set_halves, half_of_set) in zip(_HALVES, groups.halves, strict=True):
            stem_halves, half_of_stem = distinct(half[stems])
            ways = _ways(COPIES_HELD[set_halves], shoe - COPIES_HELD[stem_halves])
            factors.append((ways.take(half_of_set, axis=1), half_of_stem))
        (small, small_of), large = factors
        return _sums_of_products((small * groups.weights, small_of), large, groups.starts)


def _sums_of_products(one: tuple[Floats, Ints], other: tuple[Floats, Ints], starts: Ints) -> Floats:
    """Multiply the chosen rows of two tables, and add up the runs of columns from each start."""
    (table, rows), (other_table, other_rows) = one, other
    sums = np.empty((len(rows), len(starts)))
    for part in _parts(len(rows), table.shape[1]):
        products = table.take(rows[part], axis=0)
        products *= other_table.take(other_rows[part], axis=0)
        np.add.reduceat(products, starts, axis=1, out=sums[part])
    return sums


def _parts(rows: int, columns: int) -> list[slice]:
    step = max(_AT_ONCE // columns, 1)
    return [slice(start, start + step) for start in range(0, rows, step)]
