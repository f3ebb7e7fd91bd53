"""One round that stops at every decision: `rounds/many_rounds.py`, for plain numbers.

It is here for speed alone. On the engine's own round, the environment is about a third as fast.
"""

from functools import lru_cache
from types import SimpleNamespace

import numpy as np

from ..core.cards import RANKS, Card
from ..core.dealer import as_dealt
from ..core.moves import DOUBLE, SPLIT, Action
from ..core.rules import Rules
from ..game.shoe import Shoe
from ..rounds.tables import (
    ASKING,
    EVEN,
    FIRST_HAND,
    LAST_SPLIT_HAND,
    MOVES,
    RANK_CARDS,
    SPLIT_HAND,
    SPLITTING,
)
from .states import agent_states

_RANK_NUMBERS = {rank: number for number, rank in enumerate(RANKS)}


@lru_cache(maxsize=16)
def _as_lists(rules: Rules) -> SimpleNamespace:
    """Python reads one item of a list far sooner than one of an array."""
    states = agent_states(rules)
    fields = states.choices.tables._asdict() | states.choices._asdict() | states._asdict()
    arrays = {name: each.tolist() for name, each in fields.items() if type(each) is np.ndarray}
    return SimpleNamespace(**fields | arrays)


class OneRound:
    """`total`, `soft` and `legal` are the hand in play's. `net` is None until the round is over."""

    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self._tables = tables = _as_lists(rules)
        self._rules, self._shoe = rules, shoe
        self.cards: list[Card] = []  # As they were dealt, for the engine to show.
        self.staked, self._held = 1, 1
        self._endings: list[int] = []
        self.net: float | None = None

        self._first, self._up, second = self._draw(), self._draw(), self._draw()
        way = FIRST_HAND
        if rules.hole_card:
            self._up, self._hole = as_dealt(self._up, self._draw(), rules)
            way = tables.way_to_open[tables.two_cards[self._up][self._hole]]
        self.up = RANK_CARDS[self._up]
        self._carry_on(self._opening(way, second))

    def play(self, action: Action) -> None:
        """Make a move, which must be legal."""
        self.staked += action is DOUBLE or action is SPLIT
        self._carry_on(self._tables.after_move[self._state][MOVES.index(action)])

    def _carry_on(self, state: int) -> None:
        tables = self._tables
        while state < ASKING:
            if state > SPLITTING:
                state = tables.after_card[state][self._draw()]
                continue
            if state == SPLITTING:
                self._held += 1
            else:
                self._endings.append(state)
            if len(self._endings) == self._held:
                self._settle()
                break
            way = SPLIT_HAND if self._held < self._rules.max_hands else LAST_SPLIT_HAND
            state = self._opening(way, self._draw())
        self._state, self.legal = state, tables.legal[state]
        self.total, self.soft = tables.total[state], tables.soft[state]

    def _opening(self, way: int, second: int) -> int:
        state: int = self._tables.opening[1][way][self._up][self._first][second]
        return state

    def _draw(self) -> int:
        self.cards.append(card := self._shoe.draw())
        return _RANK_NUMBERS[card.rank]

    def _settle(self) -> None:
        tables, endings = self._tables, self._endings
        dealer = tables.two_cards[self._up][self._hole if self._rules.hole_card else self._draw()]
        if any(tables.waits[ending] for ending in endings):
            while tables.dealer_hits[dealer]:
                dealer = tables.with_card[dealer][self._draw()]
        half_bets = sum(tables.net[ending][dealer] - EVEN for ending in endings)
        self.net = tables.per_unit[EVEN + half_bets]
