"""Exploring starts: a round that opens on chosen cards."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any, NamedTuple, NoReturn, TypeVar

import numpy as np

from ..core.cards import (
    MOST_CARDS,
    Card,
    WrittenCard,
    face_up,
    read_card,
    read_cards,
    read_ordered_cards,
)
from ..core.hands import Hand
from ..core.moves import peek_ends_round
from ..core.rules import Rules
from ..game.scenario import check_can_be_dealt, dealing_order
from ..game.shoe import Chance, Shoe, new_shoe
from ..text.words import did_you_mean, quoted

T = TypeVar("T")


class Start(NamedTuple):
    """What is not chosen is dealt at random. A peek never ends the round of a chosen `hand`."""

    hand: tuple[Card, ...] = ()
    up: Card | None = None

    def cards(self, take: Callable[[Card], T], draw: Callable[[], T]) -> tuple[list[T], T]:
        """The hand and the up card. Chosen cards are taken first, so that no draw can use them."""
        hand = [take(card) for card in self.hand]
        up = take(self.up) if self.up else draw()
        return hand or [draw(), draw()], up


ANY_START = Start()
_OPTIONS = ("hand", "up")


def read_start(options: Mapping[str, Any] | None, rules: Rules) -> Start:
    if options is not None and not isinstance(options, Mapping):
        raise TypeError(
            f'options must be a dict, such as {{"hand": "A 2", "up": "2"}}, not {quoted(options)}.'
        )
    if not options:
        return ANY_START
    for name in options.keys() - _OPTIONS:
        advice = did_you_mean(str(name), _OPTIONS) or " It takes 'hand' and 'up'."
        raise ValueError(f"reset() has no option {quoted(name)}.{advice}")
    hand = _read_hand(options["hand"]) if "hand" in options else []
    up = [read_up_card(options["up"])] if "up" in options else []
    cards, _ = face_up([*hand, *up], None, rules.decks)
    start = Start(tuple(cards[: len(hand)]), cards[-1] if up else None)
    if "hand" in options:
        check_can_be_dealt(Hand(start.hand), rules)
    return start


def chosen_by_reset(name: str) -> property:
    """Replaces Blackjack-v1's card attributes, so that setting one points to `reset`."""

    def refuse(*_: object) -> NoReturn:
        raise AttributeError(
            f"This environment has no `{name}` to read or set. To start on chosen cards, call "
            'reset(options={"hand": "A 2", "up": "2"}).'
        )

    return property(refuse, refuse, doc="Blackjack-v1 has this. Here, give the cards to `reset`.")


def read_up_card(card: object) -> WrittenCard:
    return _read_one(card, "The up card")


def _read_hand(cards: object) -> list[WrittenCard]:
    if isinstance(
        cards, list | tuple | np.ndarray
    ):  # A list of hands must not be read as one hand.
        each = "All the lanes start with the same hand, so each item in its list"
        return [_read_one(card, each) for card in islice(cards, MOST_CARDS)]
    return read_ordered_cards(cards, "the hand")


def _read_one(card: object, what: str) -> WrittenCard:
    """An ace may be 1, as it is in an observation."""
    return read_card("A" if isinstance(card, int | np.integer) and card == 1 else card, what)


def shoe_for(start: Start, rules: Rules, random: Chance) -> Shoe:
    """A fresh shoe, with the start's cards on top."""
    shoe = new_shoe(rules.decks, random)
    if start is not ANY_START:
        shoe.stack(read_cards(_top_cards(start, rules, random)))
    return shoe


def _top_cards(start: Start, rules: Rules, random: Chance) -> list[Card]:
    shoe = new_shoe(rules.decks, random)

    def take(card: Card) -> Card:
        shoe.stack(read_cards(card))
        return shoe.draw()

    while True:
        (hand, up), hole = start.cards(take, shoe.draw), shoe.draw()
        if not (start.hand and peek_ends_round(Hand([up, hole]), rules)):
            return dealing_order(hand, up, hole, rules)
        shoe.shuffle()
