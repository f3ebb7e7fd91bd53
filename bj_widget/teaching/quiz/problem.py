"""One question, with all that is needed to mark it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ...core.cards import SUITS, Card
from ...core.hands import EMPTY, Hand, plus
from ...core.rules import Rules
from ...game.shoe import new_shoe
from ...text.answers import read_choice, tidy

T = TypeVar("T")
# What a question is about, in plain JSON. The same facts always make the same problem.
Facts: TypeAlias = dict[str, Any]


class Mark(NamedTuple):
    right: bool
    # Worded only when it is shown, since a gradebook marks thousands.
    why_not: Callable[[], str] = str


@dataclass(frozen=True, kw_only=True)
class Problem:
    facts: Facts
    text: str
    mark: Callable[[str], Mark]  # Raises ValueError if the answer cannot be read.
    answer: Callable[[], str]
    working: Callable[[], str]
    rule: str = ""  # Any house rule that the answer turns on.
    hint: str = ""
    choices: tuple[str, ...] = ()
    form: str = "words"  # What is to be typed. Or "odds", "number", "percent" or "money".
    hand: Hand | None = None
    dealer: Hand | None = None


def written(cards: Iterable[Card]) -> str:
    """Cards in plain letters, which no editor or mail program can spoil: "As 10h"."""
    return " ".join(card.rank + "shdc"[SUITS.index(card.suit)] for card in cards)


@lru_cache(maxsize=20_000)
def hand_of(cards: str) -> Hand:
    return Hand(cards)


def kind_first(typed: str) -> str:
    """Tidied, with "17 soft" written as "soft 17"."""
    return re.sub(r"^(\d+),? ?\(?(soft|hard)\)?$", r"\2 \1", tidy(typed))


def below(random: Random, count: int) -> int:
    return int(random.random() * count)  # The one method that repeats in every Python.


def one_of(random: Random, items: Sequence[T]) -> T:
    return items[below(random, len(items))]


def dealt_until(
    random: Random, rules: Rules, sizes: Sequence[int], wanted: Callable[..., object]
) -> list[Hand]:
    """Hands of these sizes from a fresh shoe, dealt again until they are as wanted."""
    for _ in range(100_000):
        shoe = new_shoe(rules.decks, random)
        hands = [reduce(plus, (shoe.draw() for _ in range(size)), EMPTY) for size in sizes]
        if wanted(*hands):
            return hands
    raise RuntimeError("No such cards could be dealt.")


def choose(
    choices: Sequence[str], right: Callable[[str], bool], why_not: Callable[[str], str]
) -> Callable[[str], Mark]:
    """The marking for a question with choices."""

    def mark(typed: str) -> Mark:
        chosen = read_choice(typed, choices, OTHER_NAMES)
        return Mark(right(chosen), partial(why_not, chosen))

    return mark


OTHER_NAMES = {
    "s": "Stand",
    "stay": "Stand",
    "p": "Split",
    "r": "Surrender",
    "double down": "Double",
    "tie": "Push",
    "draw": "Push",
    "won": "Win",
    "loss": "Lose",
    "lost": "Lose",
    "true": "Yes",
    "false": "No",
}
