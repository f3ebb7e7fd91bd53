"""Playing cards, and the ways that people write them."""

import math
import numbers
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from ..text.inputs import check_ordered, read_text, unwrapped, whole_number
from ..text.notices import warn
from ..text.reports import picture
from ..text.words import counted, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("♠", "♥", "♦", "♣")
VALUES = dict(zip(RANKS, (11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), strict=True))

INFINITE = math.inf  # The number of decks in a shoe that no card ever leaves.

MOST_CARDS = 1_000  # In one list. Nine decks are 468.
LONGEST_TEXT = 20 * MOST_CARDS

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
_COMPARE = 'Compare its value or its rank: turn.up.value == 10, or turn.up.rank == "A".'
_CARD = re.compile(f"({'|'.join(_RANK_SPELLINGS)})({'|'.join(_SUIT_SPELLINGS)})?")


_END = object()
_PLURALS = {"aces", "tens", "jacks", "queens", "kings"}


@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Card:
    """One playing card: `Card("K♠")`, `Card("10h")` or `Card("queen of clubs")`.

    It has a `rank` ("A", "2" to "10", "J", "Q", "K"), a `suit` ("♠", "♥", "♦", "♣"), a `value`
    (2 to 11; an ace is 11) and a `name`. A card written without a suit is a spade.
    """

    rank: str
    suit: str
    value: int
    _text: str

    def __init__(self, card: "Card | str | int") -> None:
        rank, suit = read_card(card, "A card")
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "suit", suit or SUITS[0])
        object.__setattr__(self, "value", VALUES[rank])
        object.__setattr__(self, "_text", rank + self.suit)

    @property
    def name(self) -> str:
        """The card in words: "King of Spades"."""
        return f"{RANK_NAMES[self.rank]} of {_SUIT_NAMES[self.suit]}"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Card):
            return self._text == other._text
        if isinstance(other, numbers.Real | str):
            warn(f"A Card never equals a number or text, so this is always False. {_COMPARE}")
        return NotImplemented

    def __hash__(self) -> int:
        return self.value  # So that `card in {7, 8, 9}` reaches the warning above.

    def __lt__(self, other: object) -> bool:
        if isinstance(other, Card | numbers.Real | str):
            raise TypeError(f"Cards have no order. {_COMPARE}")
        return NotImplemented

    __le__ = __gt__ = __ge__ = __lt__

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __str__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str:
        return picture([self])


Cards: TypeAlias = str | int | Card | Iterable[str | int | Card]


class WrittenCard(NamedTuple):
    """A card as someone asked for it, perhaps leaving the suit to us."""

    rank: str
    suit: str | None

    def candidates(self, position: int) -> list[Card]:
        """The cards that would do, best first. Suits take turns, so that hands look dealt."""
        suits = [self.suit] if self.suit else [SUITS[(position + i) % 4] for i in range(4)]
        return [_BY_TEXT[self.rank + suit] for suit in suits]


def read_cards(cards: object) -> list[WrittenCard]:
    """Read "A♠ 10h Td k", "8, 8", a list of cards, a hand, or counts such as {"5": 20}."""
    found: list[WrittenCard] = []
    lists: list[Iterator[object]] = [iter([cards])]
    # Steps are counted, and not only cards, because a list may be endless and hold none.
    for _ in range(4 * MOST_CARDS):
        item = unwrapped(next(lists[-1], _END))
        if item is _END:
            lists.pop()
        elif isinstance(item, Iterable) and not isinstance(item, str | bytes | WrittenCard):
            lists.append(_each_of(item))
        else:
            found += _read_item(item)
        if len(found) > MOST_CARDS:
            break
        if not lists:
            return found
    raise ValueError(f"That is too many cards: give {MOST_CARDS:,} at most.")


def read_ordered_cards(cards: object, what: str) -> list[WrittenCard]:
    check_ordered(cards, what)
    return read_cards(cards)


def read_card(card: object, what: str) -> WrittenCard:
    cards = read_cards(card)
    if len(cards) != 1:
        raise ValueError(f'{what} must be one card, such as "10" or "K♠", not {quoted(card)}.')
    return cards[0]


def _each_of(cards: Any) -> Iterator[object]:
    if not _is_counts(cards):
        yield from cards
        return
    for card, count in cards.items():
        yield from [card] * whole_number(count, f"The count of {quoted(card)}", 0, MOST_CARDS)


def _is_counts(cards: Any) -> bool:
    """Whether this is a dict, or a pandas Series such as `value_counts` makes."""
    if isinstance(cards, Mapping) or getattr(cards, "name", None) == "count":
        return True
    if not hasattr(cards, "items"):
        return False
    pairs = islice(cards.items(), MOST_CARDS)
    return all(_CARD.fullmatch(key.lower()) if isinstance(key, str) else False for key, _ in pairs)


def _read_item(item: object) -> list[WrittenCard]:
    if isinstance(item, Card | WrittenCard):
        return [WrittenCard(item.rank, item.suit)]
    if isinstance(item, numbers.Integral) and not isinstance(item, bool):
        return [_read_word(quoted(int(item)))]
    if not isinstance(item, str):
        raise TypeError(
            f'Write cards as text, such as "A♠ 10h K", or as a list, not {quoted(item)}.'
        )
    text = " ".join(read_text(item, "A list of cards", LONGEST_TEXT).split())
    # Phones add an invisible mark that turns a suit into an emoji.
    text = re.sub(r"[\ufe0e\ufe0f]| of ", "", text, flags=re.IGNORECASE)
    # A dash separates cards. Before the first it is a minus sign, which is then refused.
    return [_read_word(word) for word in re.findall(r"^[–-]\d+|[^\s,;+–-]+", text)]


def _read_word(word: str) -> WrittenCard:
    if word.lower() in _PLURALS:
        raise ValueError(f'{quoted(word)} is not one card. Write out each: two aces are "A A".')
    match = _CARD.fullmatch(word.lower())
    if not match:
        raise ValueError(
            f"Unknown card {quoted(word)}. Write a rank (A, 2 to 10, T, J, Q or K), then a suit "
            'if you like (s, h, d, c or ♠, ♥, ♦, ♣), with spaces between cards: "A♠ 10h K".'
        )
    return WrittenCard(_RANK_SPELLINGS[match[1]], _SUIT_SPELLINGS.get(match[2]))


# Seeds deal from this order, so it must never change.
DECK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
BY_RANK = {rank: Card(rank) for rank in RANKS}
_BY_TEXT = {str(card): card for card in DECK}


# Finding the cards that someone asked for, among those that a shoe has.


def any_cards(wanted: Sequence[WrittenCard]) -> list[Card]:
    """From an infinite deck, which has them all."""
    return [card.candidates(position)[0] for position, card in enumerate(wanted)]


def take_cards(
    wanted: Sequence[WrittenCard], piles: Sequence[list[Card]], decks: int
) -> list[Card]:
    """Take each out of the first pile that has it, or raise ValueError with the reason."""
    at_first = [card for pile in piles for card in pile]
    found: dict[int, Card] = {}
    # Named suits go first, so that a free choice of suit never takes their card.
    for position in sorted(range(len(wanted)), key=lambda i: wanted[i].suit is None):
        candidates = wanted[position].candidates(position)
        place = next(((pile, c) for pile in piles for c in candidates if c in pile), None)
        if place is None:
            raise ValueError(_too_few(wanted[position], wanted, at_first, decks))
        pile, found[position] = place
        pile.remove(found[position])
    return [found[position] for position in sorted(found)]


def face_up(
    cards: Sequence[WrittenCard], seen: Cards | None, decks: float
) -> tuple[list[Card], dict[str, int]]:
    """These cards from a fresh shoe, and what is unseen once they and the `seen` have gone."""
    gone = [] if seen is None else read_cards(seen)
    if decks == INFINITE:
        return any_cards(cards), dict.fromkeys(RANKS, 4)
    decks = int(decks)
    taken = take_cards([*cards, *gone], [list(DECK) * decks], decks)
    unseen = dict.fromkeys(RANKS, 4 * decks)
    for card in taken:
        unseen[card.rank] -= 1
    return taken[: len(cards)], unseen


def _too_few(
    missing: WrittenCard, wanted: Sequence[WrittenCard], shoe: list[Card], decks: int
) -> str:
    def copies(cards: Iterable[Card | WrittenCard]) -> int:
        return sum(c.rank == missing.rank and missing.suit in (None, c.suit) for c in cards)

    name = missing.candidates(0)[0].name if missing.suit else RANK_NAMES[missing.rank]
    left = " left" if len(shoe) < decks * len(DECK) else ""
    return (
        f"That needs {counted(copies(wanted), 'copy', 'copies')} of the {name}, but the shoe "
        f"of {counted(decks, 'deck')} has {copies(shoe)}{left}."
    )
