"""One round that stops at every decision, quickly: it looks each rule up, and works none out.

To read the rules, see `game/round.py`. `simulation/tables.py` builds the tables from them, and says
what a hand, a position and an ending are. `many_rounds.py` does this file's work for arrays, and
the tests hold both to the engine, card for card.
"""

from functools import lru_cache
from types import SimpleNamespace

import numpy as np

from ..analysis.charts.cells import OFFERS, actions_of
from ..core.cards import RANKS, Card
from ..core.dealer import as_dealt
from ..core.hands import plus
from ..core.moves import DOUBLE, HIT, SPLIT, STAND, Action
from ..core.rules import Rules
from ..game.shoe import Shoe
from ..rounds.tables import (
    ENDED_BY_PEEK,
    EVEN,
    FIRST_HAND,
    HANDS,
    LAST_SPLIT_HAND,
    NO_CHOICE,
    RANK_CARDS,
    SPLIT_HAND,
    rule_tables,
)
from .spaces import ONLY_STAND, PEEKED

_NUMBER = {rank: number for number, rank in enumerate(RANKS)}
TOTAL, SOFT = [hand.total for hand in HANDS], [hand.soft for hand in HANDS]
# The tables have one hand for all the busts, but the last observation tells them apart.
TOTAL_WITH = [[plus(hand, card).total for card in RANK_CARDS] for hand in HANDS]
LEGAL = [actions_of(offer) or ONLY_STAND for offer in range(OFFERS)]


@lru_cache(maxsize=16)
def _as_lists(rules: Rules) -> SimpleNamespace:
    """Python reads one item of a list far sooner than one of an array."""
    tables = rule_tables(rules)._asdict()
    return SimpleNamespace(**{name: np.asarray(each).tolist() for name, each in tables.items()})


class OneRound:
    """`total`, `soft` and `legal` are the hand in play's. `net` is None until the round is over."""

    def __init__(self, rules: Rules, shoe: Shoe) -> None:
        self._tables = tables = _as_lists(rules)
        self._shoe = shoe
        self.cards: list[Card] = []  # As they were dealt, for the engine to show.
        self.staked, self._held = 1, 1
        self._endings: list[int] = []
        self.net: float | None = None

        self._first, self._up, second = self._draw(), self._draw(), self._draw()
        way = FIRST_HAND
        if tables.hole_card:
            self._up, self._hole = as_dealt(self._up, self._draw(), rules)
            way = tables.way_to_open[tables.two_cards[self._up][self._hole]]
        self.up = RANK_CARDS[self._up]
        self._meet(tables.opening[way][self._first][second])
        if way == ENDED_BY_PEEK:
            self.total, self.soft = PEEKED, False

    def play(self, action: Action) -> None:
        """Make a move, which must be legal."""
        tables, hand = self._tables, self._hand
        if action is STAND:
            self._end_hand(tables.after_stand[hand])
        elif action is HIT:
            self._take_card()
            self._stand_if_finished()
        elif action is DOUBLE:
            self.staked += 1
            self._end_hand(tables.after_double[hand][self._take_card()])
        elif action is SPLIT:
            self.staked, self._held = self.staked + 1, self._held + 1
            self._open_next_hand()
        else:
            self._end_hand(tables.after_surrender)

    def _draw(self) -> int:
        self.cards.append(card := self._shoe.draw())
        return _NUMBER[card.rank]

    def _meet(self, position: int) -> None:
        tables = self._tables
        self._hand = hand = tables.hand[position]
        self._offer = tables.offer[position] & tables.open_against[tables.column[self._up]]
        self.total, self.soft, self.legal = TOTAL[hand], SOFT[hand], LEGAL[self._offer]

    def _take_card(self) -> int:
        hand, card = self._hand, self._draw()
        self._meet(self._tables.after_hit[hand][card])
        self.total = TOTAL_WITH[hand][card]
        return card

    def _stand_if_finished(self) -> None:
        """A bust, or a split ace with its one card. A 21 waits to be told."""
        if self._offer == NO_CHOICE and self.total != 21:
            self.play(STAND)

    def _end_hand(self, ending: int) -> None:
        self._endings.append(ending)
        if len(self._endings) < self._held:
            self._open_next_hand()
        else:
            self._settle()

    def _open_next_hand(self) -> None:
        way = SPLIT_HAND if self._held < self._tables.max_hands else LAST_SPLIT_HAND
        self._meet(self._tables.opening[way][self._first][self._draw()])
        self._stand_if_finished()

    def _settle(self) -> None:
        tables, endings = self._tables, self._endings
        dealer = tables.two_cards[self._up][self._hole if tables.hole_card else self._draw()]
        if any(tables.waits[ending] for ending in endings):
            while tables.dealer_hits[dealer]:
                dealer = tables.with_card[dealer][self._draw()]
        half_bets = sum(tables.net[ending][dealer] - EVEN for ending in endings)
        self.net = tables.per_unit[EVEN + half_bets]
