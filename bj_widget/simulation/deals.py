"""Rounds that are dealt once and played by many, each from the same place in the same shoe.

The shoe moves on by what basic strategy would use, so no entrant can change another's cards.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..analysis.charts.chart import basic_strategy, moves_of
from ..analysis.exact.hands import Ints
from ..core.cards import DECK, RANKS, Card
from ..core.counting import HI_LO
from ..core.rules import Rules
from ..game.shoe import EmptyShoe, Shoe
from .by_numpy import play_round
from .choices import choices
from .tables import rule_tables

_TAGS = np.array([HI_LO[rank] for rank in RANKS])


class Deals(NamedTuple):
    shoes: NDArray[np.uint8]  # Each in the order that it is dealt.
    shoe_of: Ints  # [round]
    start: Ints  # [round]: how many cards of its shoe have gone

    def true_counts(self) -> Ints:
        """Before each deal, rounded down."""
        running = np.insert(_TAGS[self.shoes].cumsum(axis=1), 0, 0, axis=1)
        left = np.maximum(self.shoes.shape[1] - self.start, 1)
        counts: Ints = 52 * running[self.shoe_of, self.start] // left
        return counts


class InOrder:
    """Draws for every round at once. A shoe that runs out goes on with its discards."""

    def __init__(self, deals: Deals) -> None:
        self._deals, self.place = deals, deals.start.copy()

    def draw(self, lanes: Ints) -> Ints:
        shoes = self._deals.shoes
        cards = shoes[self._deals.shoe_of[lanes], self.place[lanes] % shoes.shape[1]]
        self.place[lanes] += 1
        return cast(Ints, cards.astype(np.intp))


def deal(rounds: int, rules: Rules, random: np.random.Generator) -> Deals:
    tables = rule_tables(rules)
    basic, size = choices(tables, moves_of(basic_strategy(rules))), tables.shoe_size
    usable = size - max(tables.cut_card, 0)
    # A round takes under six cards on average, so this is enough nearly always.
    count = rounds // max(usable // 7, 1) + 1
    shoes = np.tile((np.arange(size) % len(RANKS)).astype(np.uint8), (count, 1))
    random.permuted(shoes, axis=1, out=shoes)

    found = []
    going, start = np.arange(count), np.zeros(count, dtype=np.intp)
    while len(going):
        found.append(np.column_stack([going, start]))
        dealing = InOrder(Deals(shoes, going, start))
        play_round(tables, basic, dealing, np.arange(len(going)))
        going, start = going[dealing.place < usable], dealing.place[dealing.place < usable]
    shoe_of, start = np.unique(np.concatenate(found), axis=0)[:rounds].T
    return Deals(shoes, shoe_of, start)


class DealtShoe(Shoe):
    """The same cards, for the engine."""

    def __init__(self, cards: list[int], start: int) -> None:
        self._cards, self._place, self._end = cards, start, len(cards)
        self.extra_decks = 0
        left = Counter(cards[start:])
        self.unseen = {rank: left[index] for index, rank in enumerate(RANKS)}

    def __len__(self) -> int:
        return self._end - self._place

    def draw(self) -> Card:
        if not len(self):
            raise EmptyShoe
        self._place += 1
        rank = self._cards[(self._place - 1) % len(self._cards)]
        return DECK[rank + len(RANKS) * (self._place % 4)]

    def refill(self, on_table: Iterable[Card]) -> bool:
        discards = self._cards[: len(self._cards) - len(list(on_table))]
        self._end += len(discards)
        for rank in discards:
            self.unseen[RANKS[rank]] += 1
        return False

    def shuffle(self) -> None:
        """The next round brings a shoe of its own."""
