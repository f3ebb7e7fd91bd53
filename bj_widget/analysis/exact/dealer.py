"""How the dealer's hand ends, and what each ending pays."""

from functools import cache, lru_cache

import numpy as np

from ...core import payouts
from ...core.dealer import dealer_hits, peek_ends_round
from ...core.hands import Hand
from ...core.rules import Rules
from .draws import Draws
from .hands import (
    ACE,
    BUST_ROW,
    EXAMPLES,
    NEXT,
    SIZE,
    SOFT,
    TOTAL,
    Floats,
    Ints,
    Stock,
    orderings,
)

ENDINGS = ("17", "18", "19", "20", "21", "blackjack", "bust")
BLACKJACK_ENDING = ENDINGS.index("blackjack")

_ENDING_HANDS = [
    *(EXAMPLES[total, False] for total in range(17, 22)),
    Hand("A K"),
    EXAMPLES[22, False],
]


def ending_chances(rules: Rules, up: int, shoe: Stock) -> Floats:
    """The chance of each of the `ENDINGS`, from a shoe that still has the hole card in it."""
    chances: Floats = _endings_without(rules, up, shoe, np.array([0]), ACE, 0)[0]
    return chances


def _endings_without(
    rules: Rules, up: int, shoe: Stock, hands: Ints, value: int, more: Ints | int
) -> Floats:
    draws = _standing_hands(rules.hit_soft_17, up)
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
    return np.array([0.0 if peek_ends_round(end, rules) else 1.0 for end in _ENDING_HANDS])


def payback(rules: Rules, hand: Hand, surrendered: bool = False) -> Floats:
    """What comes back for each unit bet, stake included, against each of the `ENDINGS`."""
    bet = 2 * rules.blackjack_pays.denominator  # So that no fraction of a cent is lost.
    outcomes = (payouts.outcome(hand, False, surrendered, end, rules) for end in _ENDING_HANDS)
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


@cache
def _standing_hands(hit_soft_17: bool, up: int) -> Draws:
    """The sets of cards that the dealer can stand on, and in how many orders each can come."""
    rules = Rules(hit_soft_17=hit_soft_17)
    hits = np.zeros(BUST_ROW, dtype=bool)
    for (total, soft), hand in EXAMPLES.items():
        hits[(total == TOTAL) & (soft == SOFT)] = dealer_hits(hand, rules)
    hands, (ways,) = orderings(NEXT[0, [up]], hits)
    ending = np.where(
        (TOTAL[hands] == 21) & (SIZE[hands] == 2), BLACKJACK_ENDING, TOTAL[hands] - 17
    )
    without_up_card = np.empty(BUST_ROW + 1, dtype=np.intp)
    without_up_card[NEXT[:, up]] = np.arange(BUST_ROW)
    return Draws(without_up_card[hands], kinds=ending, weights=ways)
