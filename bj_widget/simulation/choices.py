"""What a chart chooses, laid over the rule tables, so that a card leads straight to the next.

A hand is then always in one *state*: an ending, or `SPLITTING`, or a hand that is about to draw.
"""

from typing import NamedTuple

import numpy as np

from ..analysis.charts.cells import Moves
from ..analysis.exact.hands import Ints
from ..core.moves import DOUBLE, HIT, PLAYS, SPLIT, STAND, SURRENDER
from .tables import CARDS, HANDS, NO_CHOICE, RuleTables

SPLITTING = 63  # The endings come before it, and the states that draw a card come after.
_UP_CARDS = 10


class Choices(NamedTuple):
    opening: Ints  # [way, up card, first card, second]: a state
    after_card: Ints  # [state, card]: a state


def choices(tables: RuleTables, moves: Moves) -> Choices:
    # The states that draw: each hand hitting against each up card, and then each hand doubling.
    # One hand's states are neighbours, which keeps the busy ones together in the processor's cache.
    numbers = SPLITTING + 1 + np.arange(len(HANDS) * (_UP_CARDS + 1)).reshape(len(HANDS), -1).T
    hitting, doubling = numbers[:-1], numbers[-1]

    # The state that each position leads to, at [up card's column, position].
    hand = tables.hand
    move = moves[tables.row, :, tables.offer].T
    move = np.where(tables.offer == NO_CHOICE, PLAYS.index(STAND), move)
    leads_to = {
        HIT: hitting[:, hand],
        STAND: tables.after_stand[hand],
        DOUBLE: doubling[hand],
        SPLIT: SPLITTING,
        SURRENDER: tables.after_surrender,
    }
    state = np.select([move == PLAYS.index(play) for play in leads_to], list(leads_to.values()))

    after_card = np.zeros((numbers.max() + 1, len(CARDS)), dtype=np.intp)
    after_card[hitting] = state[:, tables.after_hit]
    after_card[doubling] = tables.after_double
    by_up_card = state[tables.column][:, tables.opening]
    return Choices(opening=by_up_card.swapaxes(0, 1), after_card=after_card)
