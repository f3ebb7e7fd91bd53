"""The shoe: the cards not yet dealt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from ..core.cards import DECK, INFINITE, RANKS, Card, WrittenCard, any_cards, take_cards

T = TypeVar("T")


class Chance(Protocol):
    """Python's `Random`, or NumPy's `Generator`."""

    def random(self) -> float: ...


class EmptyShoe(IndexError):
    pass


class Shoe:
    """Deals each card at random from those left, which is a shuffle done one card at a time."""

    def __init__(self, decks: int, random: Chance) -> None:
        self.decks = decks
        self.size = decks * len(DECK)
        self._random = random
        self._stacked: list[Card] = []  # The top of the shoe is the end of the list.
        self.shuffle()

    def __len__(self) -> int:
        return len(self._loose) + len(self._stacked)

    def stacked(self) -> list[Card]:
        return self._stacked[::-1]

    def draw(self) -> Card:
        """Take the next card, face down: it is still unseen until `show` is called."""
        if self._stacked:
            return self._stacked.pop()
        loose = self._loose
        if not loose:
            raise EmptyShoe
        # Python promises the same numbers in every release for random() alone.
        pick = int(self._random.random() * len(loose))
        loose[pick], loose[-1] = loose[-1], loose[pick]
        return loose.pop()

    def show(self, card: Card) -> Card:
        self.unseen[card.rank] -= 1
        return card

    def shuffle(self) -> None:
        """Gather every card. Stacked cards that were not dealt stay on top."""
        self._loose = list(DECK) * self.decks
        for card in self._stacked:
            self._loose.remove(card)
        self.unseen = dict.fromkeys(RANKS, 4 * self.decks)
        self.extra_decks = 0

    def refill(self, on_table: Iterable[Card]) -> bool:
        """Refill an empty shoe with the discards, or else a new deck. True if it was a new deck."""
        every_card = Counter(DECK * (self.decks + self.extra_decks))
        discards = list((every_card - Counter(on_table)).elements())
        self._loose = discards or list(DECK)
        self.extra_decks += not discards
        for card in self._loose:
            self.unseen[card.rank] += 1
        return not discards

    def stack(self, wanted: Sequence[WrittenCard]) -> None:
        """Move these cards to the top, in dealing order. If one is missing, nothing moves."""
        loose, stacked = self._loose.copy(), self._stacked.copy()
        found = take_cards(wanted, [loose, stacked], self.decks)
        self._loose, self._stacked = loose, stacked + found[::-1]


class EndlessShoe(Shoe):
    """An infinite deck: one deck, from which no card ever leaves."""

    def __init__(self, random: Chance) -> None:
        super().__init__(1, random)

    def __len__(self) -> int:
        return self.size

    def draw(self) -> Card:
        if self._stacked:
            return self._stacked.pop()
        return DECK[int(self._random.random() * len(DECK))]

    def show(self, card: Card) -> Card:
        return card

    def shuffle(self) -> None:
        self._loose, self.unseen, self.extra_decks = [], dict.fromkeys(RANKS, 4), 0

    def stack(self, wanted: Sequence[WrittenCard]) -> None:
        self._stacked = self._stacked + any_cards(wanted)[::-1]


def new_shoe(decks: float, random: Chance) -> Shoe:
    return EndlessShoe(random) if decks == INFINITE else Shoe(int(decks), random)


def below(random: Chance, count: int) -> int:
    return int(random.random() * count)  # Only random() is stable across Python versions.


def one_of(random: Chance, items: Sequence[T]) -> T:
    return items[below(random, len(items))]
