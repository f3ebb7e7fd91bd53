"""Every hand that is not bust, each linked to the hands one card on.

Order never matters to a total, so a hand is a count of each card value, and there are only
about 3,100. Arrays here have a row for each hand, and a column for each value: 2 to 10, then ace.
"""

from collections.abc import Iterable
from dataclasses import fields
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..core import payouts
from ..core.cards import INFINITE, Card
from ..core.hands import Hand
from ..core.moves import dealer_hits
from ..core.rules import Rules
from ..text.words import listed

Floats: TypeAlias = NDArray[np.float64]
# NumPy's own size of index. It has 32 bits in a browser, so a large number must ask for 64.
Ints: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
# How many cards of each value. An average shoe holds fractions of a card.
Stock: TypeAlias = NDArray[Any]

CARDS = tuple(Card(rank) for rank in (*range(2, 11), "A"))  # One of each value.

UPS = range(len(CARDS))  # Each up card's column.
TEN, ACE = 8, 9
PIPS = np.array([2, 3, 4, 5, 6, 7, 8, 9, 10, 1])
ONE = np.eye(10, dtype=np.intp)
COPIES_IN_A_DECK = np.array([4] * 8 + [16, 4])


def decks_to_count(decks: float) -> float:
    """An infinite deck is worked out as one so large that no chance moves in its 12th digit."""
    return 2.0**40 if decks == INFINITE else decks


def _every_hand() -> Ints:
    hands = np.zeros((1, 10), dtype=np.intp)
    for card in ONE:
        hands = np.concatenate([hands + copies * card for copies in range(22)])
        hands = hands[hands @ PIPS <= 21]
    return hands


# Sorted by this key, which reads a hand's counts as the digits of one number.
_PLACES = 64 ** np.arange(10, dtype=np.int64)
COPIES_HELD = _every_hand()
_KEYS = COPIES_HELD @ _PLACES

BUST_ROW = len(COPIES_HELD)  # The row after the last, where a hand goes when it busts.
SIZE = COPIES_HELD.sum(axis=1)
HARD = COPIES_HELD @ PIPS
SOFT = (COPIES_HELD[:, ACE] > 0) & (HARD <= 11)
TOTAL = HARD + 10 * SOFT
# At [hand, value], the hand with one more such card. That card adds its place to the hand's key.
_WITH_CARD = np.searchsorted(_KEYS, _KEYS[:, None] + _PLACES)
NEXT = np.where(HARD[:, None] + PIPS <= 21, _WITH_CARD, BUST_ROW)
# At [hand, value], the hand without its cards of that value.
WITHOUT = np.searchsorted(_KEYS, _KEYS[:, None] - COPIES_HELD * _PLACES)


def column(card: Card) -> int:
    return card.value - 2


def counts_of(cards: Iterable[Card]) -> Ints:
    return np.bincount([column(card) for card in cards], minlength=10)


def index_of(cards: Iterable[Card]) -> int:
    index = 0
    for card in cards:
        index = NEXT.item(index, card.value - 2)
    return index


def hand_at(index: int) -> Hand:
    return Hand(
        [card for card, count in zip(CARDS, COPIES_HELD[index], strict=True) for _ in range(count)]
    )


def by_size(among: Flags) -> list[Ints]:
    """These hands in groups, the fewest cards first. A hit leads from each group to the next."""
    hands = np.flatnonzero(among)
    hands = hands[np.argsort(SIZE[hands], kind="stable")]
    return np.split(hands, np.flatnonzero(np.diff(SIZE[hands])) + 1)


def orderings(starts: Ints, hits: Flags) -> tuple[Ints, Floats]:
    """The hands that come of hitting a start, and then whenever `hits`, and in how many orders.

    The orders have a row for each start, and a column for each of those hands.
    """
    reached = np.zeros(BUST_ROW + 1, dtype=bool)
    reached[NEXT[starts]] = True
    hit = []
    for group in by_size(hits):
        if len(group := group[reached[group]]):
            hit.append(group)
            reached[NEXT[group]] = True

    row = reached.cumsum() - 1  # Only the hands that are reached get one.
    ways = np.zeros((row[-1] + 1, len(starts)))
    ways[row[NEXT[starts]], np.arange(len(starts))[:, None]] = 1
    for group in hit:
        arrived = ways[row[group]]
        for next_rows in row[NEXT[group]].T:
            ways[next_rows] += arrived
    ends = np.flatnonzero(reached[:BUST_ROW] & ~hits)
    return ends, ways[row[ends]].T


def distinct(numbers: Ints) -> tuple[Ints, Ints]:
    """Each different number once, and which of those every number is. Quick for small ones."""
    present = np.flatnonzero(np.bincount(numbers))
    places = np.empty(present[-1] + 1, dtype=np.intp)
    places[present] = np.arange(len(present))
    return present, places[numbers]


def _examples(size_order: int) -> dict[tuple[int, bool], Hand]:
    """Of the hands with each (total, soft), the one that comes last in this order of sizes."""
    order = np.argsort(size_order * SIZE, kind="stable")
    keys = zip(TOTAL[order].tolist(), SOFT[order].tolist(), strict=True)
    return {
        key: hand_at(index) for key, index in sorted(dict(zip(keys, order, strict=True)).items())
    }


# A hand for each (total, soft), on which to ask the engine. None is a blackjack.
EXAMPLES = _examples(-1) | {(21, True): Hand("A 5 5")}
EXAMPLES |= {(total, False): Hand([10, 10, total - 20]) for total in range(22, 31)}
LONG_EXAMPLES = _examples(+1)  # With as many cards as can be, to check that those play alike.


# Refusing rules that the odds and the fast loops would get wrong.
#
# Both ask `core` about one example of each total, and take its answer for every such hand.

# Add an option here once the tests hold both the odds and the loops to the engine under it.
COVERED = (
    "decks hit_soft_17 peek blackjack_pays double_on double_after_split split_on max_hands "
    "resplit_aces hit_split_aces surrender reshuffle_below twenty_one_wins hole_card_first "
    "hole_card insurance dealer_wins_ties dealer_blackjack_ties_21 "
    "min_bet max_bet max_players betting"
)


@lru_cache(maxsize=64)
def check_covered(rules: Rules) -> None:
    if unknown := sorted({option.name for option in fields(rules)} - {*COVERED.split()}):
        raise NotImplementedError(f"The odds and the fast loops do not cover {listed(unknown)}.")
    for key, long in LONG_EXAMPLES.items():
        if _treatment(long, True, rules) != _treatment(EXAMPLES[key], False, rules):
            raise NotImplementedError(
                f"The odds and the fast loops go by a hand's total alone, but these rules treat "
                f"{EXAMPLES[key]} and {long} differently."
            )


def _treatment(hand: Hand, from_split: bool, rules: Rules) -> list[object]:
    """How the rules take this hand, as the player's and as the dealer's."""
    others = [EXAMPLES[total, False] for total in range(17, 24)]
    return [
        dealer_hits(hand, rules),
        payouts.waits_for_dealer(hand, from_split, False, rules),
        *(payouts.outcome(hand, from_split, False, other, rules) for other in others),
        *(payouts.outcome(other, False, False, hand, rules) for other in others),
    ]
