"""Playing cards, and the ways that people write them."""

import numbers
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from .pictures import picture

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("♠", "♥", "♦", "♣")
VALUES = dict(zip(RANKS, (11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), strict=True))

RANK_NAMES = {rank: rank for rank in RANKS} | {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
_SUIT_NAMES = dict(zip(SUITS, ("Spades", "Hearts", "Diamonds", "Clubs"), strict=True))

_RANK_SPELLINGS = {"t": "10", "ten": "10"} | {
    spelling.lower(): rank for rank, name in RANK_NAMES.items() for spelling in (rank, name)
}
_SUIT_SPELLINGS = {
    spelling.lower(): suit
    for (suit, name), outline in zip(_SUIT_NAMES.items(), "♤♡♢♧", strict=True)
    for spelling in (suit, outline, name, name[0], name[:-1])
}
_CARD = re.compile(f"({'|'.join(_RANK_SPELLINGS)})({'|'.join(_SUIT_SPELLINGS)})?")


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Card:
    """One playing card: `Card("K♠")`, `Card("10h")` or `Card("queen of clubs")`.

    It has a `rank` ("A", "2" to "10", "J", "Q", "K"), a `suit` ("♠", "♥", "♦", "♣"), a `value`
    (2 to 11; an ace is 11) and a `name`. A card written without a suit is a spade.
    """

    rank: str
    suit: str
    value: int = field(compare=False)

    def __init__(self, card: "Card | str | int") -> None:
        rank, suit = read_card(card, "A card")
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "suit", suit or SUITS[0])
        object.__setattr__(self, "value", VALUES[rank])

    @property
    def name(self) -> str:
        """The card in words: "King of Spades"."""
        return f"{RANK_NAMES[self.rank]} of {_SUIT_NAMES[self.suit]}"

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __str__(self) -> str:
        return self.rank + self.suit

    def _repr_svg_(self) -> str:
        return picture([self])


Cards: TypeAlias = str | int | Card | Iterable[str | int | Card]


class Written(NamedTuple):
    """A card as someone asked for it, perhaps leaving the suit to us."""

    rank: str
    suit: str | None

    def candidates(self, position: int) -> list[Card]:
        """The cards that would do, best first. Suits take turns, so that hands look dealt."""
        suits = [self.suit] if self.suit else [SUITS[(position + i) % 4] for i in range(4)]
        return [_BY_TEXT[self.rank + suit] for suit in suits]


def read_cards(cards: object) -> list[Written]:
    """Read "A♠ 10h Td k", "8, 8", a list of cards or a hand."""
    if isinstance(cards, Card | Written):
        return [Written(cards.rank, cards.suit)]
    if isinstance(cards, numbers.Integral) and not isinstance(cards, bool):
        cards = str(cards)
    if isinstance(cards, str):
        # Phones add an invisible mark that turns a suit into an emoji.
        text = re.sub(r"[\ufe0e\ufe0f]|\s+of\s+", "", cards, flags=re.IGNORECASE)
        return [_read_word(word) for word in re.findall(r"[^\s,;+–-]+", text)]
    if isinstance(cards, Iterable) and not isinstance(cards, bytes):
        return [written for card in cards for written in read_cards(card)]
    raise TypeError(f'Write cards as text, such as "A♠ 10h K", or as a list, not {cards!r}.')


def read_card(card: object, what: str) -> Written:
    cards = read_cards(card)
    if len(cards) != 1:
        raise ValueError(f'{what} must be one card, such as "10" or "K♠", not {card!r}.')
    return cards[0]


def _read_word(word: str) -> Written:
    match = _CARD.fullmatch(word.lower())
    if not match:
        raise ValueError(
            f"Unknown card {word!r}. Write a rank (A, 2 to 10, T, J, Q or K), then a suit if you "
            'like (s, h, d, c or ♠, ♥, ♦, ♣), with spaces between cards: "A♠ 10h K".'
        )
    return Written(_RANK_SPELLINGS[match[1]], _SUIT_SPELLINGS.get(match[2]))


# Seeds deal from this order, so it must never change.
DECK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
_BY_TEXT = {str(card): card for card in DECK}
