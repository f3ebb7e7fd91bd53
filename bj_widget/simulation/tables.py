"""The kernel's tables, filled in by asking the engine and the chart about example hands."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ..analysis.cells import PLAIN, offer_of, row_index, row_of
from ..analysis.chart import Chart
from ..analysis.hands import EXAMPLES, column
from ..engine import payouts
from ..engine.cards import RANKS, Card
from ..engine.counting import HI_LO
from ..engine.hands import EMPTY, Hand, is_blackjack, plus
from ..engine.moves import (
    DOUBLE,
    HIT,
    PLAYS,
    SPLIT,
    SURRENDER,
    dealer_hits,
    legal_plays,
    stands_by_itself,
)
from ..engine.rules import Rules
from . import kernel

_CARDS = [Card(rank) for rank in RANKS]
_PAIRS = [[plus(plus(EMPTY, first), second) for second in _CARDS] for first in _CARDS]
_BLACKJACK = Hand("A K")
_DRAWING = kernel.SPLITTING + 1  # The first of the states that take a card.


class _End(NamedTuple):
    hand: Hand
    bets: int = 1
    surrendered: bool = False


def _typical(hand: Hand, may_be_blackjack: bool = True) -> Hand:
    """The one example that stands for all hands that play alike."""
    if may_be_blackjack and is_blackjack(hand):
        return _BLACKJACK
    return EXAMPLES[min(hand.total, 22), hand.soft]


def _after(hand: Hand, card: Card) -> Hand:
    return _typical(plus(hand, card), may_be_blackjack=False)


_DEALERS = [*EXAMPLES.values(), _BLACKJACK]


class _Player:
    """Numbers the states of the player's hand as they are met."""

    def __init__(self, chart: Chart) -> None:
        self._moves = chart._moves
        self.ends: dict[_End, int] = {}
        self.drawing: dict[tuple[Hand, int | None], int] = {}  # No up card means a double.
        self.unfilled: list[tuple[Hand, int | None]] = []

    def state(self, hand: Hand, row: int, up: int, offer: int) -> int:
        move = PLAYS[self._moves[row, up, offer]]
        if move is SPLIT:
            return kernel.SPLITTING
        if move in (HIT, DOUBLE):
            key = hand, (up if move is HIT else None)
            if key not in self.drawing:
                self.drawing[key] = _DRAWING + len(self.drawing)
                self.unfilled.append(key)
            return self.drawing[key]
        return self.end(hand, surrendered=move is SURRENDER)

    def end(self, hand: Hand, bets: int = 1, surrendered: bool = False) -> int:
        total = 16 if surrendered else min(hand.total, 22)
        same = hand if hand is _BLACKJACK else EXAMPLES[max(total, 4), False]
        return self.ends.setdefault(_End(same, bets, surrendered), len(self.ends))

    def after_card(self, hand: Hand, up: int | None, card: Card) -> int:
        hand = _after(hand, card)
        if up is None or hand.total >= 21:
            return self.end(hand, bets=2 if up is None else 1)
        return self.state(hand, row_index(hand.total, hand.soft, False), up, PLAIN)


@lru_cache(maxsize=16)
def build_tables(chart: Chart, rules: Rules) -> kernel.Array:
    tables = np.zeros(1, dtype=kernel.TABLES)
    t = tables[0]
    t["size"], t["shuffle_at"] = 52 * rules.decks, rules._shuffle_at
    t["max_hands"], t["hole_card_first"] = rules.max_hands, rules.hole_card_first
    t["hi_lo"][:13] = [HI_LO[rank] for rank in RANKS]
    player = _Player(chart)
    _fill_openings(t, player, rules)

    while player.unfilled:  # Each row may add states.
        hand, up = key = player.unfilled.pop()
        row = [player.after_card(hand, up, card) for card in _CARDS]
        t["player_next"][player.drawing[key], :13] = row
    t["net"] = kernel.EVEN
    for end, state in player.ends.items():
        t["waits"][state] = payouts.waits_for_dealer(end.hand, False, end.surrendered, rules)
        t["net"][state, : len(_DEALERS)] = [_net(end, dealer, rules) for dealer in _DEALERS]

    t["dealer_start"][:13, :13] = [[_DEALERS.index(_typical(h)) for h in row] for row in _PAIRS]
    for state, hand in enumerate(_DEALERS):
        t["dealer_hits"][state] = dealer_hits(hand, rules)
        t["dealer_next"][state, :13] = [_DEALERS.index(_after(hand, card)) for card in _CARDS]
    if rules.peek:
        t["kind_of_hand"][_DEALERS.index(_BLACKJACK)] = kernel.ENDED_BY_PEEK
    return tables


def _fill_openings(t: kernel.Record, player: _Player, rules: Rules) -> None:
    held = {kernel.FIRST_HAND: 1, kernel.SPLIT_HAND: 2, kernel.LAST_SPLIT_HAND: rules.max_hands}
    for first, second in product(range(13), repeat=2):
        hand, states = _PAIRS[first][second], t["opening"][:, :13, first, second]
        states[kernel.ENDED_BY_PEEK] = player.end(_typical(hand))
        for kind, hands in held.items():
            example = _typical(hand, may_be_blackjack=hands == 1)
            if stands_by_itself(rules, hand, hands):
                states[kind] = player.end(example)
                continue
            row, offer = row_of(hand, rules), offer_of(legal_plays(rules, hand, hands))
            states[kind] = [player.state(example, row, column(up), offer) for up in _CARDS]


def _net(end: _End, dealer: Hand, rules: Rules) -> int:
    outcome = payouts.outcome(end.hand, False, end.surrendered, dealer, rules)
    if outcome is payouts.BLACKJACK:
        return kernel.BLACKJACK_WON
    return kernel.EVEN + payouts.net(outcome, 2 * end.bets, rules)
