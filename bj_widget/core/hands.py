"""A hand of cards and its total."""

import numbers
from collections.abc import Iterator
from typing import Any

from ..text.notices import warn
from ..text.reports import picture
from ..text.words import quoted
from .cards import Card, Cards, read_cards


class Hand:
    """Some cards and what they add up to: `Hand("A 4")`. A hand never changes."""

    __slots__ = ("_cards", "_hard", "_total")

    def __init__(self, cards: Cards = ()) -> None:
        hand = cards if isinstance(cards, Hand) else _read_hand(cards)
        self._cards: tuple[Card, ...] = hand._cards
        self._hard: int = hand._hard
        self._total: int = hand._total

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards, in the order they were dealt."""
        return self._cards

    @property
    def total(self) -> int:
        """The best total: an ace counts 11 unless that would bust the hand."""
        return self._total

    @property
    def hard_total(self) -> int:
        """The total with every ace counted as 1."""
        return self._hard

    @property
    def soft(self) -> bool:
        """Whether an ace is counting 11, so that the next card cannot bust the hand."""
        return self._total != self._hard

    @property
    def label(self) -> str:
        """The total as the table shows it, with both totals while both are possible: "5/15"."""
        # A 21 stands by itself, so its lower total is no longer possible.
        return f"{self._hard}/{self.total}" if self.soft and self.total < 21 else str(self.total)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, numbers.Real | str):
            warn(
                "A Hand never equals a number or text, so this is always False. "
                "Compare its total: turn.total == 16."
            )
        return isinstance(other, Hand) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __repr__(self) -> str:
        return f"Hand('{self}')"

    def __str__(self) -> str:
        return " ".join([card._text for card in self._cards])

    def _repr_svg_(self) -> str:
        return picture(self._cards, self._caption())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # What a notebook shows in place of the picture, where that cannot be drawn.
        printer.text(f"{self} ({self._caption()})")

    def _caption(self) -> str:
        return f"{self.label}, bust" if self._total > 21 else self.label


def _read_hand(cards: Cards) -> Hand:
    hand = EMPTY
    for position, written in enumerate(read_cards(cards)):
        hand = plus(hand, written.candidates(position)[0])
    return hand


def plus(hand: Hand, card: Card) -> Hand:
    """The hand with one more card."""
    ace = card.value == 11
    hard = hand._hard + (1 if ace else card.value)
    soft = (ace or hand._total != hand._hard) and hard + 10 <= 21
    more = object.__new__(Hand)  # Skips reading text, because every card dealt makes a new hand.
    more._cards, more._hard, more._total = (*hand._cards, card), hard, hard + 10 if soft else hard
    return more


def is_blackjack(hand: Hand, from_split: bool = False) -> bool:
    return hand._total == 21 and len(hand._cards) == 2 and not from_split


EMPTY = object.__new__(Hand)
EMPTY._cards, EMPTY._hard, EMPTY._total = (), 0, 0


def check_playable(hand: Hand) -> None:
    if len(hand) < 2:
        raise ValueError(
            f'A hand needs two cards or more, such as "10 6", not {quoted(str(hand))}.'
        )
    if hand.total > 21:
        raise ValueError(
            f"{quoted(str(hand))} is {hand.total}, which is bust: there is no decision to make."
        )
