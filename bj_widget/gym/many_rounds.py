"""A round in each of many lanes, stopping at every decision. The rules come from the tables."""

from functools import partial

import numpy as np

from ..analysis.exact.hands import Flags, Floats, Ints
from ..core.cards import RANKS, Card
from ..core.moves import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action, barred_against
from ..core.rules import Rules
from ..rounds.by_numpy import settle
from ..rounds.shoes import Lanes, cells, indices_where, select
from ..rounds.tables import (
    ENDED_BY_PEEK,
    FIRST_HAND,
    LAST_SPLIT_HAND,
    NO_CHOICE,
    RANK_CARDS,
    SPLIT_HAND,
    rule_tables,
)
from .one_round import TOTAL, TOTAL_WITH
from .spaces import PEEKED
from .starts import Start

_TOTAL, _TOTAL_WITH = np.array(TOTAL), np.array(TOTAL_WITH)


class ManyRounds:
    """Each array has an entry for each lane. `hand`, `total` and `offer` are the hand in play's."""

    def __init__(self, count: int, rules: Rules, random: np.random.Generator) -> None:
        self._tables = tables = rule_tables(rules)
        self.shoes = Lanes(count, tables, None, random)
        self._bars_a_move = any(barred_against(card, rules) for card in RANK_CARDS)
        self._opening = tables.opening.reshape(-1, len(RANK_CARDS))  # [way and first card, second]
        self.hand, self.total, self.offer = np.zeros((3, count), dtype=np.intp)
        self.up, self._hole, self._first_card = np.zeros((3, count), dtype=np.intp)
        # The bets that are down, the hands that are held, and how many of those are finished.
        self.staked, self._held, self._done = np.zeros((3, count), dtype=np.intp)
        self._endings = np.zeros((rules.max_hands, count), dtype=np.intp)
        self._moves = {
            STAND: self._stand,
            HIT: self._hit,
            DOUBLE: self._double,
            SPLIT: self._split,
            SURRENDER: self._surrender,
        }

    def deal(self, lanes: Ints) -> None:
        self._begin(lanes, *self.shoes.draw_from_fresh(lanes, 3 + self._tables.hole_card))

    def deal_start(self, lanes: Ints, start: Start) -> None:
        def take(card: Card) -> Ints:
            return self.shoes.take(lanes, RANKS.index(card.rank))

        self.shoes.shuffle(lanes)
        (first, second, *hits), up = start.cards(take, partial(self.shoes.draw, lanes))
        hole = self.shoes.draw(lanes) if self._tables.hole_card else None
        peeked = self._begin(lanes, first, second, up, hole)
        for card in hits:
            self._give(lanes, card)
        if start.hand and len(peeked):
            self.deal_start(peeked, start)

    def play(self, lanes: Ints, action: Action) -> None:
        """Make this move, which must be legal, in each of these lanes."""
        if len(lanes):
            self._moves[action](lanes)

    def settle(self, playing: Flags) -> tuple[Ints, Floats]:
        """Those of these lanes that have no hand left to play, and their nets in bets."""
        tables, lanes = self._tables, indices_where(playing & (self._done == self._held))
        second = self._hole[lanes] if tables.hole_card else self.shoes.draw(lanes)
        dealer = cells(tables.two_cards, self.up[lanes], second)
        whose, endings = self._finished_hands(lanes)
        nets = settle(tables, self.shoes, lanes, dealer, whose=whose, endings=endings)
        return lanes, tables.per_unit[nets]

    # The moves

    def _stand(self, lanes: Ints) -> None:
        self._end_hand(lanes, self._tables.after_stand[self.hand[lanes]])

    def _hit(self, lanes: Ints) -> None:
        self._give(lanes, self.shoes.draw(lanes))
        self._stand_if_finished(lanes)

    def _double(self, lanes: Ints) -> None:
        cards = self.shoes.draw(lanes)
        endings = cells(self._tables.after_double, self.hand[lanes], cards)
        self.staked[lanes] += 1
        self._give(lanes, cards)
        self._end_hand(lanes, endings)

    def _split(self, lanes: Ints) -> None:
        self.staked[lanes] += 1
        self._held[lanes] += 1
        self._open_next_hand(lanes)

    def _surrender(self, lanes: Ints) -> None:
        self._end_hand(lanes, self._tables.after_surrender)

    # Their steps

    def _begin(
        self, lanes: Ints, first: Ints, second: Ints, up: Ints, hole: Ints | None = None
    ) -> Ints:
        """Returns the lanes whose round the peek ends."""
        tables, way = self._tables, np.full(len(lanes), FIRST_HAND)
        if hole is not None:
            self._hole[lanes], way = hole, tables.way_to_open[cells(tables.two_cards, up, hole)]
        self.up[lanes], self._first_card[lanes] = up, first
        self.staked[lanes], self._held[lanes], self._done[lanes] = 1, 1, 0
        self._open(lanes, way, first, second)
        if self._bars_a_move:
            self.offer[lanes] &= tables.open_against[tables.column[up]]
        peeked = select(lanes, way == ENDED_BY_PEEK)
        self.total[peeked] = PEEKED
        return peeked

    def _open(self, lanes: Ints, way: Ints, first: Ints, second: Ints) -> None:
        hands = self._meet(lanes, cells(self._opening, way * len(RANK_CARDS) + first, second))
        self.total[lanes] = _TOTAL[hands]

    def _give(self, lanes: Ints, cards: Ints) -> None:
        hands = self.hand[lanes]
        self._meet(lanes, cells(self._tables.after_hit, hands, cards))
        self.total[lanes] = cells(_TOTAL_WITH, hands, cards)

    def _meet(self, lanes: Ints, positions: Ints) -> Ints:
        self.hand[lanes] = hands = self._tables.hand[positions]
        self.offer[lanes] = self._tables.offer[positions]
        return hands

    def _stand_if_finished(self, lanes: Ints) -> None:
        """A bust, or a split ace with its one card. A 21 waits to be told."""
        self.play(
            select(lanes, (self.offer[lanes] == NO_CHOICE) & (self.total[lanes] != 21)), STAND
        )

    def _end_hand(self, lanes: Ints, endings: Ints | int) -> None:
        done = self._done[lanes]
        self._endings.reshape(-1)[done * len(self._done) + lanes] = endings  # [done, lanes]
        self._done[lanes] = done = done + 1
        if len(waiting := select(lanes, done < self._held[lanes])):
            self._open_next_hand(waiting)

    def _open_next_hand(self, lanes: Ints) -> None:
        way = np.where(self._held[lanes] < self._tables.max_hands, SPLIT_HAND, LAST_SPLIT_HAND)
        self._open(lanes, way, self._first_card[lanes], self.shoes.draw(lanes))
        self._stand_if_finished(lanes)

    def _finished_hands(self, lanes: Ints) -> tuple[Ints, Ints]:
        """Which of these lanes each hand belongs to, and how it ended: first hands, then second."""
        held, some = self._held[lanes], np.arange(len(lanes))
        whose, endings = [some], [self._endings[0][lanes]]
        while len(some := indices_where(held > len(whose))):
            endings.append(self._endings[len(whose)][lanes[some]])
            whose.append(some)
        return np.concatenate(whose), np.concatenate(endings)
