"""What a strategy chooses, laid over the rule tables, so that a card leads straight to the next.

A hand is then always in one *state*: an ending, or `SPLITTING`, or a hand that is about to draw.
Where an index play has a say, a card leads to a state that `by_count` turns into one of those.
"""

import math
from typing import NamedTuple

import numpy as np

from ..analysis.charts.cells import Moves
from ..analysis.counting.count import tags_of
from ..analysis.counting.index_plays import IndexPlays, Playbook, chart_at, plays_of
from ..analysis.exact.hands import Ints
from ..core.moves import DOUBLE, HIT, PLAYS, SPLIT, STAND, SURRENDER
from .tables import HANDS, NO_CHOICE, RANK_CARDS, UP_CARDS, RuleTables

SPLITTING = 63  # The endings come before it, and the states that draw a card come after.
# A true count's *level* is its place among these, from which no index is further.
LOWEST_LEVEL, LEVELS = -32, 64

# The states that draw: each hand hitting against each up card, and then each hand doubling.
# One hand's states are neighbours, which keeps the busy ones together in the processor's cache.
_DRAWING = SPLITTING + 1 + np.arange(len(HANDS) * (UP_CARDS + 1)).reshape(len(HANDS), -1).T
_HITTING, _DOUBLING = _DRAWING[:-1], _DRAWING[-1]
_STATES = int(_DRAWING.max()) + 1


class Choices(NamedTuple):
    opening: Ints  # [way, up card, first card, second]: a state
    after_card: Ints  # [state, card]: a state
    by_count: Ints  # [state, level]: a state
    insures: Ints  # [up card, level]
    reads_count: bool  # Whether those last two change anything.
    tags: Ints  # [card]: its tag, times the scale
    scale: int


def choices(tables: RuleTables, strategy: Playbook) -> Choices:
    plays = strategy if isinstance(strategy, IndexPlays) else IndexPlays(strategy)
    counts = np.arange(LEVELS) + LOWEST_LEVEL
    # Between one index and the next, the states are the same.
    starts = sorted({LOWEST_LEVEL, *(play.index for play in plays_of(plays))})
    by_start = np.stack([_states(tables, chart_at(plays, start)) for start in starts], axis=-1)
    by_level = by_start[..., np.searchsorted(starts, counts, side="right") - 1]

    state, varies = by_level[..., 0].copy(), (by_start != by_start[..., :1]).any(axis=-1)
    state[varies] = _STATES + np.arange(varies.sum())
    unchanged = np.arange(_STATES).repeat(LEVELS).reshape(_STATES, LEVELS)

    after_card = np.zeros((_STATES, len(RANK_CARDS)), dtype=np.intp)
    after_card[_HITTING] = state[:, tables.after_hit]
    after_card[_DOUBLING] = tables.after_double
    insure_at = math.inf if plays.insure_at is None else plays.insure_at
    tags = [0 if tables.endless else tags_of(plays.count)[card.rank] for card in RANK_CARDS]
    scale = math.lcm(*(tag.denominator for tag in tags))
    return Choices(
        opening=state[tables.column][:, tables.opening].swapaxes(0, 1),
        after_card=after_card,
        by_count=np.concatenate([unchanged, by_level[varies]]),
        insures=np.outer(tables.insurable, counts >= insure_at),
        reads_count=len(plays) > 0,
        tags=np.array([int(tag * scale) for tag in tags]),
        scale=scale,
    )


def _states(tables: RuleTables, moves: Moves) -> Ints:
    """The state that each position leads to, at [up card's column, position]."""
    ups, hand = np.arange(UP_CARDS)[:, None], tables.hand
    move = moves[tables.row, ups, tables.offer & tables.open_against[ups]]
    move = np.where(tables.offer == NO_CHOICE, PLAYS.index(STAND), move)
    leads_to = {
        HIT: _HITTING[:, hand],
        STAND: tables.after_stand[hand],
        DOUBLE: _DOUBLING[hand],
        SPLIT: SPLITTING,
        SURRENDER: tables.after_surrender,
    }
    return np.select([move == PLAYS.index(play) for play in leads_to], list(leads_to.values()))
