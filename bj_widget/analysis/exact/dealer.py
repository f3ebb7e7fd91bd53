"""How the dealer's hand ends, and what each ending pays."""

from functools import cache, lru_cache

import numpy as np

from ...core import payouts
from ...core.dealer import dealer_hits, peek_ends_round
from ...core.hands import Hand
from ...core.rules import Rules
from .coverage import check_covered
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
