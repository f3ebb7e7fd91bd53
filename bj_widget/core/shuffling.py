"""When the shoe is shuffled."""

import math
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache

from .cards import DECK
from .options import INFINITE, RuleOptions


class Shuffling(Enum):
    EVERY_ROUND = auto()
    AT_THE_CUT_CARD = auto()
    WHEN_EMPTY = auto()
    NEVER = auto()  # An infinite deck.


def shuffling(rules: RuleOptions) -> Shuffling:
    if rules.decks == INFINITE:
        return Shuffling.NEVER
    if rules.reshuffle_below == 1:
        return Shuffling.EVERY_ROUND
    return Shuffling.AT_THE_CUT_CARD if rules.reshuffle_below else Shuffling.WHEN_EMPTY


def shoe_size(rules: RuleOptions) -> int:
    return real_decks(rules.decks) * len(DECK)


def real_decks(decks: float) -> int:
    """An infinite deck is dealt as one deck, from which no card ever leaves."""
    return 1 if decks == INFINITE else int(decks)


def keeps_a_count(rules: RuleOptions) -> bool:
    """Whether one round's cards tell anything of the next's."""
    return shuffling(rules) in (Shuffling.AT_THE_CUT_CARD, Shuffling.WHEN_EMPTY)


def cut_card(rules: RuleOptions) -> int:
    """A round that leaves this many cards, or fewer, is followed by a shuffle.

    That covers every kind of `Shuffling`: it is −1 for never, and the second card for always.
    """
    return -1 if rules.decks == INFINITE else _most_below(rules.reshuffle_below, shoe_size(rules))


@lru_cache(maxsize=64)
def _most_below(share: float, cards: int) -> int:
    return math.ceil(Fraction(str(share)) * cards) - 1  # Exactly: 0.4 is not a binary fraction.
