"""What each move is worth, for every hand against one up card.

Under a peek the player plays only if the dealer has no blackjack, and that also tilts the
player's own draws. So a value here is joint: the net, counted as 0 in the rounds that a peek
ends. Dividing by `goes_on` gives the value as the player meets it.
"""

import math
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import TypeAlias

import numpy as np

from ..core.cards import BY_RANK, Card
from ..core.hands import EMPTY, Hand, plus
from ..core.moves import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, legal_plays
from ..core.rules import Rules
from .dealer import (
    BLACKJACK_ENDING,
    blackjack_chance,
    chances_of,
    payback,
    round_goes_on,
    standing_payback,
)
from .hand_arrays import (
    BUST_ROW,
    CARDS,
    COPIES_HELD,
    EXAMPLES,
    NEXT,
    ONE,
    SIZE,
    TEN,
    TOTAL,
    Flags,
    Floats,
    Ints,
    Stock,
    by_size,
    column,
    index_of,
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
        self._rules, self.up, self.shoe = rules, up, shoe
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
                self._rules, self.up, self.shoe, hands[new], value=value, more=more[new]
            )
            self._after_splits.setdefault(value, (asked, paybacks))
        return paybacks

    def after_one_card(self, paybacks: Floats, hands: Ints) -> Floats:
        average: Floats = np.einsum("hc,hc->h", self.draw[hands], paybacks[NEXT[hands]])
        return average


class Values:
    """The moves' values when later cards are taken wherever `hits` says, or else at best."""

    def __init__(self, rules: Rules, chances: HandChances, hits: Flags | None = None) -> None:
        self.rules, self.chances = rules, chances
        self.hits = np.zeros(BUST_ROW, dtype=bool) if hits is None else hits
        hitting, playing = np.zeros(BUST_ROW), chances.standing.copy()
        for group in reversed(chances.groups):
            hitting[group] = chances.after_one_card(playing, group)
            if hits is None:
                self.hits[group] = (hitting[group] > playing[group]) & (TOTAL[group] < 21)
            playing[group] = np.where(self.hits[group], hitting[group], playing[group])

        doubling = np.zeros(BUST_ROW)
        doubling[TWO_CARDS] = chances.after_one_card(chances.standing, TWO_CARDS)
        surrendering = _early(rules, EXAMPLES[16, False], True, chances.blackjack)
        stake = chances.goes_on
        self.net = {
            HIT: hitting - stake,
            STAND: chances.standing[:BUST_ROW] - stake,
            DOUBLE: 2 * (doubling - stake),
            SURRENDER: surrendering - stake,
        }

    def best_play(self, hand: Hand, legal: tuple[Action, ...]) -> Action:
        """Split again whenever allowed, and play a hand as is best for the same cards unsplit."""
        if SPLIT in legal:
            return SPLIT
        index = index_of(hand)
        return max(legal, key=lambda action: self.net[action][index])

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


# The value of a split, resplits included.
#
# Each split hand is played on its own cards alone, so the order of the hands cannot matter, and
# what the others draw averages out. All that is known of the others is which of their second cards
# matched the pair. "Did not match" is "any card, less those that match", so every case becomes
# one hand played from a shoe with some matching cards removed, counted with a plus or minus sign.

Choose: TypeAlias = Callable[[Hand, tuple[Action, ...]], Action]


def split_value(
    values: Values, choose: Choose, card: Card, matching: float, room: int, can_pay: bool = True
) -> float:
    """The joint net of all the hands from splitting a pair of `card`, per unit bet.

    `matching` unseen cards would pair it again, and there is `room` for that many more hands.
    """
    rules, up = values.rules, values.chances.up
    value = column(card)
    hands, openings, offered = _split_hands(rules, card, can_pay)
    legal = list(offered)
    resplits = room > 0 and choose(hands[-1], legal[-1]) is SPLIT
    if resplits or room == 0:
        legal[-1] = tuple(action for action in legal[-1] if action is not SPLIT)
    legal[value] = tuple(action for action in legal[value] if action is not SPLIT)
    moves = [STAND if h.total == 21 else choose(h, ok) for h, ok in zip(hands, legal, strict=True)]

    weights = _weights(room if resplits else 0)[: math.ceil(min(matching, 2 * room)) + 1]
    removed = np.arange(len(weights))
    shoes = values.chances.shoe - (2 + removed[:, None]) * ONE[value]
    second_values = [*range(len(CARDS)), value]

    # What each of the openings pays back from each shoe, times the chance of its second card.
    finals, endings = _endings(values, openings, moves)
    chances = chances_of(COPIES_HELD[finals] - ONE[value], shoes)
    depth, final = np.nonzero(chances)
    chances[depth, final] *= values.chances.standing_after_split(value, finals[final], 1 + depth)
    paid_back = np.einsum("sf,of->so", chances, endings)

    second_chance = shoes[:, second_values] / shoes.sum(axis=1, keepdims=True)
    stakes = np.array([2 if move is DOUBLE else 1 for move in moves])
    goes_on = round_goes_on(rules, up, shoes[:, None] - ONE[second_values])
    net = paid_back - stakes * second_chance * goes_on

    # Where tens are split by rank, only some cards of the pair's value match it.
    matches = (matching - removed).clip(0) / np.where(shoes[:, value] > 0, shoes[:, value], 1)
    net[:, value] *= 1 - matches
    by_kind = np.column_stack([net[:, :-1].sum(axis=1), net[:, -1] * matches])
    all_matched = np.cumprod([1, *((matching - removed) / shoes.sum(axis=1))[:-1]])
    return float(all_matched @ (weights * by_kind).sum(axis=1))


@lru_cache(maxsize=1000)
def _split_hands(
    rules: Rules, card: Card, can_pay: bool
) -> tuple[list[Hand], list[int], list[tuple[Action, ...]]]:
    """With a second card of each value that does not match, and last with the one that does."""
    other_ten = BY_RANK["K" if card.rank == "10" else "10"]
    seconds = [*CARDS[:TEN], other_ten, *CARDS[TEN + 1 :], card]
    hands = [plus(plus(EMPTY, card), second) for second in seconds]
    legal = [legal_plays(rules, hand, 2, can_pay) for hand in hands]
    return hands, list(map(index_of, hands)), legal


def split_bounds(values: Values, card: Card) -> tuple[float, float]:
    """Lower and upper bounds on the value of a split without resplits, for next to no work.

    It takes two hands from the values already known. Those lack the other hand's first card, and
    the margin is well over what one card can change, which a test checks.
    """
    chances = values.chances
    _, openings, legal = _split_hands(values.rules, card, True)
    draws, one_hand = chances.draw[index_of([card, card])].tolist(), 0.0
    for chance, opening, moves in zip(draws, openings, legal, strict=False):
        one_hand += chance * max(values.net[move][opening] for move in moves if move is not SPLIT)
    margin = 15 / float(chances.shoe.sum())
    return 2 * one_hand - margin, 2 * one_hand + margin


def _endings(values: Values, openings: list[int], moves: list[Action]) -> tuple[Ints, Floats]:
    """The hands that can be ended on, and each opening's ways to, times the bets riding on it."""
    ways = np.zeros((len(openings), BUST_ROW + 1))
    for row, opening, move in zip(ways, openings, moves, strict=True):
        if move is HIT:
            ends, orders = values.stands_after_hitting
            row[ends] = orders[np.searchsorted(TWO_CARDS, opening)]
        elif move is DOUBLE:
            row[NEXT[opening]] = 2
        else:
            row[opening] = 1
    finals = np.flatnonzero(ways.sum(axis=0)[:BUST_ROW] > 0)
    return finals, ways[:, finals]


@cache
def _weights(room: int) -> Floats:
    """Row j counts hands played with j matching cards removed: unpaired ones, then paired ones.

    The counting is done with polynomials, in which x stands for a card that matches.
    """
    weights = np.zeros((2 * room + 1, 2))
    unpaired = weights[:, 0]

    def term(matched: int, missed: int) -> Floats:
        """The coefficients of x ** matched * (1 - x) ** missed."""
        coefficients = np.zeros(len(weights))
        for power in range(missed + 1):
            coefficients[matched + power] = (-1) ** power * math.comb(missed, power)
        return coefficients

    def deal(waiting: int, matched: int, missed: int) -> None:
        if waiting and matched < room:
            deal(waiting + 1, matched + 1, missed)
            deal(waiting - 1, matched, missed + 1)
            return
        # The hands still waiting take any card. Each of the others took one that missed.
        if waiting:
            weights[:] += waiting * term(matched, missed)[:, None]
        if missed:
            unpaired[:] += missed * term(matched, missed - 1)

    deal(2, 0, 0)
    return weights
