"""How the dealer's hand ends, and what each ending pays."""

from functools import cache, lru_cache, partial, reduce

import numpy as np

from ..core import payouts
from ..core.hands import Hand
from ..core.moves import dealer_hits, peek_ends_round
from ..core.rules import Rules
from .hand_arrays import (
    ACE,
    BUST_ROW,
    COPIES_HELD,
    EXAMPLES,
    NEXT,
    SIZE,
    SOFT,
    TOTAL,
    WITHOUT,
    Floats,
    Ints,
    Stock,
    check_covered,
    distinct,
    orderings,
)

# The chance of drawing given cards, in a given order, for many shoes and many draws at once.
#
# It is a ratio of falling factorials: 2, 2, 5 from a deck is (4 × 3) × 4 / (52 × 51 × 50).
# A shoe and a set of cards are each a row of counts, with a column for each value.

_MOST_CARDS, _LONGEST = 9 * 52, 22
_AT_ONCE = 25_000  # Few enough numbers for the work to stay in the processor's cache.


def _falling(cards: Stock) -> Floats:
    """At [n, k]: n × (n − 1) × … for k factors. That is the ways to draw k cards from n."""
    return _FALLING[cards] if cards.dtype.kind == "i" else _multiplied_out(cards)


def _one_in(cards: Stock) -> Floats:
    return _ONE_IN[cards] if cards.dtype.kind == "i" else _inverse(_falling(cards))


def _multiplied_out(cards: Stock) -> Floats:
    ways = np.ones((*cards.shape, _LONGEST + 1))
    np.maximum(cards[..., None] - np.arange(_LONGEST), 0.0).cumprod(axis=-1, out=ways[..., 1:])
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


# Aces, 2s and 3s vary most from one hand to the next, so these halves have about equal variety.
_HALVES = (_half([2, 3, 4, 5, 6, 7, 8]), _half([0, 1, 9]))


def chances_of(sets: Ints, shoes: Stock) -> Floats:
    """A row for each shoe, and a column for each set."""
    chances: Floats = _ways(sets, shoes) * _one_in(shoes.sum(axis=1))[:, sets.sum(axis=1)]
    return chances


def _ways(sets: Ints, shoes: Stock) -> Floats:
    ways, falling = np.ones((len(shoes), len(sets))), _falling(shoes.T)
    for value in np.flatnonzero(sets.any(axis=0)).tolist():
        ways *= falling[value].take(sets[:, value], axis=1)
    return ways


class _Groups:
    """Sets in order, so that those of one kind, size and count of one value are together."""

    def __init__(self, sets: Ints, kind_of: Ints, weights: Floats, value: int) -> None:
        shape = kind_of.max() + 1, _LONGEST, _LONGEST
        group_of = np.ravel_multi_index((kind_of, SIZE[sets], COPIES_HELD[sets, value]), shape)
        order = np.argsort(group_of, kind="stable")
        groups, self._starts = np.unique(group_of[order], return_index=True)
        kinds, self.sizes, self.copies = np.unravel_index(groups, shape)
        self.kind_starts = np.searchsorted(kinds, np.arange(shape[0]))
        self._weights = weights[order]
        # Without that value: the different halves, and each set's.
        others = WITHOUT[sets[order], value]
        self._halves = [distinct(half[others]) for half in _HALVES]

    def add_up(self, shoe: Stock, stems: Ints) -> Floats:
        """For each stem and group, the weighted ways to draw its cards of the other values."""
        factors = []
        for half, (set_halves, half_of_set) in zip(_HALVES, self._halves, strict=True):
            stem_halves, half_of_stem = distinct(half[stems])
            ways = _ways(COPIES_HELD[set_halves], shoe - COPIES_HELD[stem_halves])
            factors.append((ways.take(half_of_set, axis=1), half_of_stem))
        (small, small_of), large = factors
        return _sums_of_products((small * self._weights, small_of), large, self._starts)


class Draws:
    """Some sets of cards, each of some kind and with a weight, to be added up by kind.

    Two things save most of the work. The ways to draw a set are those of its small cards times
    those of its large ones, and there are few different halves. And among shoes that differ in one
    value alone, a set's chance changes only with its size and its count of that value. So the sets
    are added up in such groups once, and the groups then serve all those shoes.
    """

    def __init__(self, sets: Ints, kinds: Ints, weights: Floats) -> None:
        """Each set is given as the index of a hand."""
        self.kinds, kind_of = distinct(kinds)
        self._groups = cache(partial(_Groups, sets, kind_of, weights))

    def totals(self, shoe: Stock, hands: Ints, value: int, more: Ints | int) -> Floats:
        """Each kind's weighted chance, once a hand and `more` cards of a value leave the shoe."""
        groups = self._groups(value)
        stems, stem_of = distinct(WITHOUT[hands, value])
        by_group = groups.add_up(shoe, stems)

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


def _sums_of_products(one: tuple[Floats, Ints], other: tuple[Floats, Ints], starts: Ints) -> Floats:
    """Multiply the chosen rows of two tables, and add up the runs of columns from each start."""
    (table, rows), (other_table, other_rows) = one, other
    sums = np.empty((len(rows), len(starts)))
    step = max(_AT_ONCE // table.shape[1], 1)
    for start in range(0, len(rows), step):
        part = slice(start, start + step)
        products = table.take(rows[part], axis=0)
        products *= other_table.take(other_rows[part], axis=0)
        np.add.reduceat(products, starts, axis=1, out=sums[part])
    return sums


ENDINGS = ("17", "18", "19", "20", "21", "blackjack", "bust")
BLACKJACK_ENDING = ENDINGS.index("blackjack")


@lru_cache(maxsize=64)
def ending_hands(rules: Rules) -> list[Hand]:
    """A hand for each of the `ENDINGS`. Rules that have any other ending are refused."""
    check_covered(rules)
    bust, *other_busts = (EXAMPLES[total, False] for total in range(22, 27))
    alike = [(bust, other) for other in other_busts]
    alike += [(EXAMPLES[end, False], EXAMPLES[end, True]) for end in range(17, 22)]
    for hand in EXAMPLES.values():
        if hand.total < 17 and not dealer_hits(hand, rules):
            raise NotImplementedError("The odds do not cover a dealer who stands below 17.")
        for one, other in alike:
            if len({payouts.outcome(hand, False, False, end, rules) for end in (one, other)}) > 1:
                raise NotImplementedError(
                    f"The odds take a dealer's {one.label} and {other.label} for one ending, "
                    "but these rules settle them differently."
                )
    return [*(EXAMPLES[total, False] for total in range(17, 22)), Hand("A K"), bust]


def ending_chances(rules: Rules, up: int, shoe: Stock) -> Floats:
    """The chance of each of the `ENDINGS`, from a shoe that still has the hole card in it."""
    chances: Floats = _endings_without(rules, up, shoe, np.array([0]), ACE, 0)[0]
    return chances


def _endings_without(
    rules: Rules, up: int, shoe: Stock, hands: Ints, value: int, more: Ints | int
) -> Floats:
    draws = _standing_hands(_hit_by_dealer(rules), up)
    odds = np.zeros((len(hands), len(ENDINGS)))
    odds[:, draws.kinds] = draws.totals(shoe, hands, value, more)
    odds[:, -1] = 1 - odds[:, :-1].sum(axis=1)  # The busts are most of the work, so skip it.
    return odds


def blackjack_chance(up: int, shoes: Stock) -> Floats:
    completes = TOTAL[NEXT[NEXT[0, up]]] == 21
    chance: Floats = shoes[..., completes].sum(axis=-1) / np.maximum(shoes.sum(axis=-1), 1)
    return chance


def round_goes_on(rules: Rules, up: int, shoes: Stock) -> Floats:
    """The chance that the player gets to play, which only a peek can prevent."""
    ended = 1 - played_against(rules)[BLACKJACK_ENDING]
    chance: Floats = 1 - ended * blackjack_chance(up, shoes)
    return chance


@lru_cache(maxsize=32)
def played_against(rules: Rules) -> Floats:
    """For each of the `ENDINGS`, 1 if the player gets to play against it, and otherwise 0."""
    return np.array([0.0 if peek_ends_round(end, rules) else 1.0 for end in ending_hands(rules)])


def payback(rules: Rules, hand: Hand, surrendered: bool = False) -> Floats:
    """What comes back for each unit bet, stake included, against each of the `ENDINGS`."""
    bet = 2 * rules.blackjack_pays.denominator  # So that no fraction of a cent is lost.
    outcomes = (
        payouts.outcome(hand, False, surrendered, end, rules) for end in ending_hands(rules)
    )
    return np.array([1 + payouts.net(outcome, bet, rules) / bet for outcome in outcomes])


def standing_payback(
    rules: Rules, up: int, shoe: Stock, hands: Ints, *, value: int = ACE, more: Ints | int = 0
) -> Floats:
    """What comes back on average from standing on each hand.

    The hand's cards come out of the shoe, and so do `more` of one value, as after a split.
    """
    odds = _endings_without(rules, up, shoe, hands, value, more)
    result: Floats = np.einsum("he,he->h", odds, _paybacks(rules)[TOTAL[hands]])
    return result


@lru_cache(maxsize=32)
def _paybacks(rules: Rules) -> Floats:
    paybacks = np.array([payback(rules, EXAMPLES[max(total, 4), False]) for total in range(22)])
    joint: Floats = paybacks * played_against(rules)
    return joint


@lru_cache(maxsize=64)
def _hit_by_dealer(rules: Rules) -> frozenset[tuple[int, bool]]:
    return frozenset(key for key, hand in EXAMPLES.items() if dealer_hits(hand, rules))


@cache
def _standing_hands(dealer_hits_on: frozenset[tuple[int, bool]], up: int) -> Draws:
    """The sets of cards that the dealer can stand on, and in how many orders each can come."""
    hits = np.zeros(BUST_ROW, dtype=bool)
    for total, soft in dealer_hits_on:
        hits[(total == TOTAL) & (soft == SOFT)] = True
    hands, (ways,) = orderings(NEXT[0, [up]], hits)
    ending = np.where(
        (TOTAL[hands] == 21) & (SIZE[hands] == 2), BLACKJACK_ENDING, TOTAL[hands] - 17
    )
    without_up_card = np.empty(BUST_ROW + 1, dtype=np.intp)
    without_up_card[NEXT[:, up]] = np.arange(BUST_ROW)
    return Draws(without_up_card[hands], kinds=ending, weights=ways)
