"""The value of a split, resplits included.

Each split hand is played on its own cards alone, so the order of the hands cannot matter, and
what the others draw averages out. All that is known of the others is which of their second cards
matched the pair. "Did not match" is "any card, less those that match", so every case becomes
one hand played from a shoe with some matching cards removed, counted with a plus or minus sign.
"""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.polynomial import Polynomial

from ...core.cards import Card
from ...core.hands import EMPTY, Hand, plus
from ...core.moves import DOUBLE, HIT, SPLIT, STAND, Action, legal_plays
from .dealer import round_goes_on, standing_payback
from .draws import NEGLIGIBLE, Draws
from .hands import BUST, CARDS, COUNTS, NEXT, ONE, TEN, TOTAL, Floats, column, index_of
from .values import TWO_CARDS, Values

Choose: TypeAlias = Callable[[Hand, tuple[Action, ...]], Action]


def best_play(values: Values) -> Choose:
    """Split again whenever allowed, and play each hand as is best for the same cards unsplit."""
    return lambda hand, legal: SPLIT if SPLIT in legal else values.best(index_of(hand), legal)


def split_value(
    values: Values, choose: Choose, card: Card, matching: int, room: int, can_pay: bool = True
) -> float:
    """The joint net of all the hands from splitting a pair of `card`, per unit bet.

    `matching` unseen cards would pair it again, and there is `room` for that many more hands.
    """
    rules, up = values.chances.rules, values.chances.up
    value = column(card)
    # A second card of each value that does not match, and last the one that does.
    other_ten = Card("K" if card.rank == "10" else "10")
    seconds = [*CARDS[:TEN], other_ten, *CARDS[TEN + 1 :], card]
    hands = [plus(plus(EMPTY, card), second) for second in seconds]
    legal = [legal_plays(rules, hand, 2, can_pay) for hand in hands]
    resplits = room > 0 and choose(hands[-1], legal[-1]) is SPLIT
    if resplits or room == 0:
        legal[-1] = tuple(action for action in legal[-1] if action is not SPLIT)
    legal[value] = tuple(action for action in legal[value] if action is not SPLIT)
    moves = [STAND if h.total == 21 else choose(h, ok) for h, ok in zip(hands, legal, strict=True)]

    weights = _weights(room if resplits else 0)[: matching + 1]
    removed = np.arange(len(weights))
    shoes = values.chances.shoe - (2 + removed[:, None]) * ONE[value]
    second_values = [column(second) for second in seconds]

    # What each of the openings pays back from each shoe, times the chance of its second card.
    endings = np.array(
        [_endings(values, index_of(h), m) for h, m in zip(hands, moves, strict=True)]
    )
    finals = np.flatnonzero(endings.any(axis=0))
    drawn = COUNTS[finals] - ONE[value]
    chances = Draws(drawn).chances(shoes)
    shoe, final = np.nonzero(chances > NEGLIGIBLE)
    left = shoes[shoe] - drawn[final]
    chances[shoe, final] *= standing_payback(rules, up, left, TOTAL[finals][final])
    paid_back = chances @ endings[:, finals].T

    second_chance = shoes[:, second_values] / shoes.sum(axis=1, keepdims=True)
    stakes = np.array([2 if move is DOUBLE else 1 for move in moves])
    goes_on = round_goes_on(rules, up, shoes[:, None] - ONE[second_values])
    net = paid_back - stakes * second_chance * goes_on

    # Where tens are split by rank, only some cards of the pair's value match it.
    matches = (matching - removed) / np.maximum(shoes[:, value], 1)
    net[:, value] *= 1 - matches
    by_kind = np.column_stack([net[:, :-1].sum(axis=1), net[:, -1] * matches])
    all_matched = np.cumprod([1, *((matching - removed) / shoes.sum(axis=1))[:-1]])
    return float(all_matched @ (weights * by_kind).sum(axis=1))


def _endings(values: Values, opening: int, move: Action) -> Floats:
    """The ways to end on each hand, times the bets riding on it."""
    if move is HIT:
        ways: Floats = values.stands_after_hitting[np.searchsorted(TWO_CARDS, opening)]
        return ways
    ways = np.zeros(BUST + 1)
    ways[NEXT[opening] if move is DOUBLE else opening] = 2 if move is DOUBLE else 1
    return ways[:BUST]


@cache
def _weights(room: int) -> Floats:
    """Row j counts hands played with j matching cards removed: unpaired ones, then paired ones.

    The counting is done with polynomials, in which x stands for a card that matches.
    """
    x = Polynomial([0, 1])
    unpaired = paired = 0 * x

    def deal(waiting: int, matched: int, missed: int) -> None:
        nonlocal unpaired, paired
        if waiting and matched < room:
            deal(waiting + 1, matched + 1, missed)
            deal(waiting - 1, matched, missed + 1)
            return
        # The hands still waiting take any card. Each of the others took one that missed.
        take_any = waiting * x**matched * (1 - x) ** missed
        paired += take_any
        unpaired += take_any + missed * x**matched * (1 - x) ** max(missed - 1, 0)

    deal(2, 0, 0)
    weights = np.zeros((2 * room + 1, 2))
    for kind, count in enumerate((unpaired, paired)):
        weights[: len(count.coef), kind] = count.coef
    return weights
