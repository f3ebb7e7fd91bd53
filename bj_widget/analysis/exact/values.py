"""What each move is worth, for every hand against one up card.

Under a peek the player plays only if the dealer has no blackjack, and that also tilts the
player's own draws. So a value here is joint: the net, counted as 0 in the rounds that a peek
ends. Dividing by `goes_on` gives the value as the player meets it.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...core.hands import Hand
from ...core.moves import DOUBLE, HIT, STAND, SURRENDER, Action
from ...core.rules import Rules
from .dealer import BLACKJACK, blackjack_chance, payback, round_goes_on, standing_payback
from .hands import (
    BUST,
    COUNTS,
    EXAMPLES,
    NEXT,
    SIZE,
    TOTAL,
    Flags,
    Floats,
    Ints,
    by_size,
    orderings,
)

TWO_CARDS = np.flatnonzero(SIZE == 2)


class HandChances:
    """What does not depend on how the player plays: the next card, and the worth of standing.

    `shoe` holds every card but the up card and those gone elsewhere: each hand is taken out of it.
    Only hands that hold the cards of the hand `start` are worked out.
    """

    def __init__(self, rules: Rules, up: int, shoe: Ints, start: int = 0) -> None:
        self.rules, self.up, self.shoe = rules, up, shoe
        possible = ((COUNTS[start] <= COUNTS) & (shoe >= COUNTS)).all(axis=1) & (SIZE >= 2)
        self.groups = by_size(possible)
        left = shoe - COUNTS[possible]

        self.draw = np.zeros((BUST, 10))
        self.draw[possible] = left / left.sum(axis=1, keepdims=True)
        self.goes_on, self.blackjack = np.zeros(BUST), np.zeros(BUST)
        self.goes_on[possible] = round_goes_on(rules, up, left)
        self.blackjack[possible] = blackjack_chance(up, left)
        self.standing = np.zeros(BUST + 1)  # Paybacks, so that a bust is simply 0.
        self.standing[:BUST][possible] = standing_payback(rules, up, left, TOTAL[possible])

    def after_one_card(self, paybacks: Floats, hands: Ints) -> Floats:
        average: Floats = np.einsum("hc,hc->h", self.draw[hands], paybacks[NEXT[hands]])
        return average


class Values:
    """The moves' values when later cards are taken wherever `hits` says, or else at best."""

    def __init__(self, chances: HandChances, hits: Flags | None = None) -> None:
        self.chances = chances
        self.hits = np.zeros(BUST, dtype=bool) if hits is None else hits
        hitting, playing = np.zeros(BUST), chances.standing.copy()
        for group in reversed(chances.groups):
            hitting[group] = chances.after_one_card(playing, group)
            if hits is None:
                self.hits[group] = (hitting[group] > playing[group]) & (TOTAL[group] < 21)
            playing[group] = np.where(self.hits[group], hitting[group], playing[group])

        doubling = np.zeros(BUST)
        doubling[TWO_CARDS] = chances.after_one_card(chances.standing, TWO_CARDS)
        surrendering = _early(chances.rules, EXAMPLES[16, False], True, chances.blackjack)
        stake = chances.goes_on
        self.net = {
            HIT: hitting - stake,
            STAND: chances.standing[:BUST] - stake,
            DOUBLE: 2 * (doubling - stake),
            SURRENDER: surrendering - stake,
        }

    def best(self, hand: int, among: Sequence[Action]) -> Action:
        return max(among, key=lambda action: self.net[action][hand])

    @cached_property
    def stands_after_hitting(self) -> Floats:
        """For each of `TWO_CARDS`, the number of ways to end on each hand after hitting it."""
        return (orderings(TWO_CARDS, self.hits) * ~self.hits[:, None]).T.copy()


def blackjack_value(rules: Rules, dealer_blackjack: float) -> float:
    """The net of a player's blackjack, given the chance that the dealer has one too."""
    return float(_early(rules, Hand("A K"), False, np.array(dealer_blackjack))) - 1


def _early(rules: Rules, hand: Hand, surrendered: bool, dealer_blackjack: Floats) -> Floats:
    """The payback of a hand that only a dealer's blackjack can affect."""
    back = payback(rules, hand, surrendered)
    average: Floats = back[0] + dealer_blackjack * (back[BLACKJACK] - back[0])
    return average
