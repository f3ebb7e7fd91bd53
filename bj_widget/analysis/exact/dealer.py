"""How the dealer's hand ends, and what each ending pays."""

from functools import cache, lru_cache

import numpy as np

from ...core import payouts
from ...core.dealer import dealer_hits, peek_ends_round
from ...core.hands import Hand
from ...core.rules import Rules
from .draws import Draws
from .hands import (
    BUST,
    COUNTS,
    EXAMPLES,
    NEXT,
    ONE,
    PLACES,
    SIZE,
    SOFT,
    TOTAL,
    Floats,
    Ints,
    orderings,
)

ENDINGS = ("17", "18", "19", "20", "21", "blackjack", "bust")
BLACKJACK = ENDINGS.index("blackjack")

_ENDING_HANDS = [
    *(EXAMPLES[total, False] for total in range(17, 22)),
    Hand("A K"),
    EXAMPLES[22, False],
]
_SHOES_AT_ONCE = 128  # Few enough for the work to stay in the processor's cache.


def dealer_odds(rules: Rules, up: int, shoes: Ints) -> Floats:
    """For each shoe, with the hole card still in it, the chance of each of the `ENDINGS`."""
    draws, ways = _standing_hands(rules.hit_soft_17, up)
    odds = np.empty((len(shoes), len(ENDINGS)))
    for start in range(0, len(shoes), _SHOES_AT_ONCE):
        part = slice(start, start + _SHOES_AT_ONCE)
        odds[part, :-1] = draws.chances(shoes[part]) @ ways
    odds[:, -1] = 1 - odds[:, :-1].sum(axis=1)  # The busts are most of the work, so skip it.
    return odds


def blackjack_chance(up: int, shoes: Ints) -> Floats:
    completes = TOTAL[NEXT[NEXT[0, up]]] == 21
    chance: Floats = shoes @ completes / np.maximum(shoes.sum(axis=-1), 1)
    return chance


def round_goes_on(rules: Rules, up: int, shoes: Ints) -> Floats:
    """The chance that the player gets to play, which only a peek can prevent."""
    ended = 1 - played_against(rules)[BLACKJACK]
    chance: Floats = 1 - ended * blackjack_chance(up, shoes)
    return chance


@lru_cache(maxsize=32)
def played_against(rules: Rules) -> Floats:
    """For each of the `ENDINGS`, 1 if the player gets to play against it, and otherwise 0."""
    return np.array([0.0 if peek_ends_round(end, rules) else 1.0 for end in _ENDING_HANDS])


def payback(rules: Rules, hand: Hand, surrendered: bool = False) -> Floats:
    """What comes back for each unit bet, stake included, against each of the `ENDINGS`."""
    bet = 2 * rules.blackjack_pays.denominator  # So that no fraction of a cent is lost.
    outcomes = (payouts.outcome(hand, False, surrendered, end, rules) for end in _ENDING_HANDS)
    return np.array([1 + payouts.net(outcome, bet, rules) / bet for outcome in outcomes])


def standing_payback(rules: Rules, up: int, shoes: Ints, totals: Ints) -> Floats:
    """What comes back on average from standing on each total, with each shoe."""
    # The hands of a split often leave the same shoe, so each shoe is numbered and done once.
    numbers = (shoes - shoes.min(axis=0)) @ PLACES
    _, first, same = np.unique(numbers, return_index=True, return_inverse=True)
    odds = dealer_odds(rules, up, shoes[first])[same]
    result: Floats = np.einsum("he,he->h", odds, _paybacks(rules)[totals])
    return result


@lru_cache(maxsize=32)
def _paybacks(rules: Rules) -> Floats:
    paybacks = np.array([payback(rules, EXAMPLES[max(total, 4), False]) for total in range(22)])
    joint: Floats = paybacks * played_against(rules)
    return joint


@cache
def _standing_hands(hit_soft_17: bool, up: int) -> tuple[Draws, Floats]:
    """The sets of cards that the dealer can stand on, and in how many orders each can come."""
    rules = Rules(hit_soft_17=hit_soft_17)
    hits = np.zeros(BUST, dtype=bool)
    for (total, soft), hand in EXAMPLES.items():
        hits[(total == TOTAL) & (soft == SOFT)] = dealer_hits(hand, rules)
    ways = orderings(NEXT[0, [up]], hits)[:, 0]
    hands = np.flatnonzero((ways > 0) & ~hits)
    ending = np.where((TOTAL[hands] == 21) & (SIZE[hands] == 2), BLACKJACK, TOTAL[hands] - 17)
    return Draws(COUNTS[hands] - ONE[up]), ways[hands, None] * np.eye(len(ENDINGS) - 1)[ending]
