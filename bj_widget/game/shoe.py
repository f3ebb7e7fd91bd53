"""The shoe: the cards not yet dealt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from ..core.cards import DECK, RANK_NAMES, RANKS, Card, Written
from ..text.words import counted


class EmptyShoe(IndexError):
    pass


class Shoe:
    """Deals each card at random from those left, which is a shuffle done one card at a time."""

    def __init__(self, decks: int, random: Random) -> None:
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

    def stack(self, wanted: Sequence[Written]) -> None:
        """Move these cards to the top, in dealing order. If one is missing, nothing moves."""
        loose, stacked = self._loose.copy(), self._stacked.copy()
        found: dict[int, Card] = {}
        # Named suits go first, so that a free choice of suit never takes their card.
        for position in sorted(range(len(wanted)), key=lambda i: wanted[i].suit is None):
            candidates = wanted[position].candidates(position)
            places = ((pile, c) for pile in (loose, stacked) for c in candidates if c in pile)
            place = next(places, None)
            if place is None:
                raise ValueError(self._too_few(wanted[position], wanted))
            pile, found[position] = place
            pile.remove(found[position])
        stacked += [found[position] for position in sorted(found, reverse=True)]
        self._loose, self._stacked = loose, stacked

    def _too_few(self, missing: Written, wanted: Sequence[Written]) -> str:
        def copies(cards: Iterable[Card | Written]) -> int:
            return sum(c.rank == missing.rank and missing.suit in (None, c.suit) for c in cards)

        name = missing.candidates(0)[0].name if missing.suit else RANK_NAMES[missing.rank]
        left = " left" if len(self) < self.size else ""
        return (
            f"That needs {counted(copies(wanted), 'copy', 'copies')} of the {name}, but the shoe "
            f"of {counted(self.decks, 'deck')} has {copies(self._loose + self._stacked)}{left}."
        )
