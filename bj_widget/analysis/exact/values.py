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
from .dealer import BLACKJACK_ENDING, blackjack_chance, payback, round_goes_on, standing_payback
from .hands import (
    BUST_ROW,
    COPIES_HELD,
    EXAMPLES,
    NEXT,
    SIZE,
    TOTAL,
    Flags,
    Floats,
    Ints,
    Stock,
    by_size,
    orderings,
)

TWO_CARDS = np.flatnonzero(SIZE == 2)
_MOST_IN_A_HAND = COPIES_HELD.max(axis=0)


class HandChances:
    """What does not depend on how the player plays: the next card, and the worth of standing.

    `shoe` holds every card but the up card and those gone elsewhere: each hand is taken out of it.
    Only hands that hold the cards of the hand `start` are worked out.
    """

    def __init__(self, rules: Rules, up: int, shoe: Stock, start: int = 0) -> None:
        self.rules, self.up, self.shoe = rules, up, shoe
        possible = SIZE >= 2
        for value in np.flatnonzero((COPIES_HELD[start] > 0) | (shoe < _MOST_IN_A_HAND)):
            held = COPIES_HELD[:, value]
            possible &= (COPIES_HELD[start, value] <= held) & (held < shoe[value] + 1)
        self.groups, hands = by_size(possible), np.flatnonzero(possible)
        left = (shoe - COPIES_HELD[hands]).clip(0)  # The last of a value may be part of a card.

        self.draw = np.zeros((BUST_ROW, 10))
        self.draw[hands] = left / (shoe.sum() - SIZE[hands, None])
        self.goes_on, self.blackjack = np.zeros(BUST_ROW), np.zeros(BUST_ROW)
        self.goes_on[hands] = round_goes_on(rules, up, left)
        self.blackjack[hands] = blackjack_chance(up, left)
        self.standing = np.zeros(BUST_ROW + 1)  # Paybacks, so that a bust is simply 0.
        self.standing[hands] = standing_payback(rules, up, shoe, hands)
        self._after_splits: dict[int, tuple[Ints, Floats]] = {}

    def standing_after_split(self, value: int, hands: Ints, more: Ints) -> Floats:
        """Like `standing`, with more cards of the pair's value gone.

        The first answers are kept, because every chart asks about much the same hands.
        """
        asked, paybacks = more * BUST_ROW + hands, np.zeros(len(hands))  # These are in order.
        new = np.ones(len(hands), dtype=bool)
        if value in self._after_splits:
            known, answers = self._after_splits[value]
            place = np.searchsorted(known, asked).clip(max=len(known) - 1)
            paybacks, new = answers[place], known[place] != asked
        if new.any():
            paybacks[new] = standing_payback(
                self.rules, self.up, self.shoe, hands[new], value=value, more=more[new]
            )
            self._after_splits.setdefault(value, (asked, paybacks))
        return paybacks

    def after_one_card(self, paybacks: Floats, hands: Ints) -> Floats:
        average: Floats = np.einsum("hc,hc->h", self.draw[hands], paybacks[NEXT[hands]])
        return average


class Values:
    """The moves' values when later cards are taken wherever `hits` says, or else at best."""

    def __init__(self, chances: HandChances, hits: Flags | None = None) -> None:
        self.chances = chances
        self.hits = np.zeros(BUST_ROW, dtype=bool) if hits is None else hits
        hitting, playing = np.zeros(BUST_ROW), chances.standing.copy()
        for group in reversed(chances.groups):
            hitting[group] = chances.after_one_card(playing, group)
            if hits is None:
                self.hits[group] = (hitting[group] > playing[group]) & (TOTAL[group] < 21)
            playing[group] = np.where(self.hits[group], hitting[group], playing[group])

        doubling = np.zeros(BUST_ROW)
        doubling[TWO_CARDS] = chances.after_one_card(chances.standing, TWO_CARDS)
        surrendering = _early(chances.rules, EXAMPLES[16, False], True, chances.blackjack)
        stake = chances.goes_on
        self.net = {
            HIT: hitting - stake,
            STAND: chances.standing[:BUST_ROW] - stake,
            DOUBLE: 2 * (doubling - stake),
            SURRENDER: surrendering - stake,
        }

    def best(self, hand: int, among: Sequence[Action]) -> Action:
        return max(among, key=lambda action: self.net[action][hand])

    @cached_property
    def stands_after_hitting(self) -> tuple[Ints, Floats]:
        """The hands that hitting ends on, and for each of `TWO_CARDS` the ways to reach them."""
        return orderings(TWO_CARDS, self.hits)


def blackjack_value(rules: Rules, dealer_blackjack: float) -> float:
    """The net of a player's blackjack, given the chance that the dealer has one too."""
    return float(_early(rules, Hand("A K"), False, np.array(dealer_blackjack))) - 1


def _early(rules: Rules, hand: Hand, surrendered: bool, dealer_blackjack: Floats) -> Floats:
    """The payback of a hand that only a dealer's blackjack can affect."""
    back = payback(rules, hand, surrendered)
    average: Floats = back[0] + dealer_blackjack * (back[BLACKJACK_ENDING] - back[0])
    return average
