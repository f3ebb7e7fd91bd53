"""Rounds that are dealt once and played by many, each from the same place in the same shoe.

The shoe moves on by what basic strategy would use, so no entrant can change another's cards.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..analysis.charts.basic import read_or_basic
from ..analysis.exact.hands import Ints
from ..core.cards import DECK, RANKS, Card
from ..core.options import INFINITE
from ..core.rules import Rules
from ..core.shuffling import cut_card, shoe_size
from ..game.shoe import EmptyShoe, Shoe
from ..rounds.choices import Choices, choices_of
from ..rounds.lanes.many_rounds import ManyRounds
from ..rounds.lanes.shoes import MOST_CARDS_A_ROUND, Shoes


class Deals(NamedTuple):
    shoes: NDArray[np.uint8]  # Each in the order that it is dealt.
    shoe_of: Ints  # [round]
    start: Ints  # [round]: how many cards of its shoe have gone


class InOrder(Shoes):
    """Draws for every round at once. A shoe that runs out goes on with its discards."""

    def __init__(self, deals: Deals, choices: Choices) -> None:
        self._deals, self.place = deals, deals.start.copy()
        super().__init__(choices, deals.shoes.shape[1] - deals.start)
        tags_so_far = np.insert(self.tags[deals.shoes].cumsum(axis=1), 0, 0, axis=1)
        self._discards_tags = tags_so_far[deals.shoe_of, deals.start]
        self.count += self._discards_tags

    def draw(self, lanes: Ints) -> Ints:
        shoes, empty = self._deals.shoes, lanes[self.left[lanes] == 0]
        self.left[empty] = self._deals.start[empty]
        self.count[empty] = self.imbalance - self._discards_tags[empty]
        cards = shoes[self._deals.shoe_of[lanes], self.place[lanes] % shoes.shape[1]]
        self.place[lanes] += 1
        self.left[lanes] -= 1
        self.count[lanes] += self.tags[cards]
        return cast(Ints, cards.astype(np.intp))


def deal(rounds: int, rules: Rules, random: np.random.Generator) -> Deals:
    if rules.decks == INFINITE:
        cards = random.integers(len(RANKS), size=(rounds, MOST_CARDS_A_ROUND), dtype=np.uint8)
        return Deals(cards, np.arange(rounds), np.zeros(rounds, dtype=np.intp))
    basic, size = choices_of(read_or_basic(None), rules), shoe_size(rules)
    usable = size - max(cut_card(rules), 0)
    # A round takes under six cards on average, so this is enough nearly always.
    count = rounds // max(usable // 7, 1) + 1
    shoes = np.tile((np.arange(size) % len(RANKS)).astype(np.uint8), (count, 1))
    random.permuted(shoes, axis=1, out=shoes)

    found = []
    going, start = np.arange(count), np.zeros(count, dtype=np.intp)
    while len(going):
        found.append(np.column_stack([going, start]))
        dealing = InOrder(Deals(shoes, going, start), basic)
        ManyRounds(basic, dealing).play_round(np.arange(len(going)))
        going, start = going[dealing.place < usable], dealing.place[dealing.place < usable]
    shoe_of, start = np.unique(np.concatenate(found), axis=0)[:rounds].T
    return Deals(shoes, shoe_of, start)


class DealtShoe(Shoe):
    """The same cards, for the engine."""

    def __init__(self, cards: list[int], start: int, endless: bool) -> None:
        self._cards, self._place, self._end = cards, start, len(cards)
        self.extra_decks, self._endless = 0, endless
        left = Counter([*range(len(RANKS))] * 4 if endless else cards[start:])
        self.unseen = {rank: left[index] for index, rank in enumerate(RANKS)}

    def __len__(self) -> int:
        return self._end - self._place

    def draw(self) -> Card:
        if not len(self):
            raise EmptyShoe
        self._place += 1
        rank = self._cards[(self._place - 1) % len(self._cards)]
        return DECK[rank + len(RANKS) * (self._place % 4)]

    def show(self, card: Card) -> Card:
        return card if self._endless else super().show(card)

    def refill(self, on_table: Iterable[Card]) -> bool:
        discards = self._cards[: len(self._cards) - len(list(on_table))]
        self._end += len(discards)
        for rank in discards:
            self.unseen[RANKS[rank]] += 1
        return False

    def shuffle(self) -> None:
        """The next round brings a shoe of its own."""
