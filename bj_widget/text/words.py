"""Just enough English grammar to say "You have 13" and "Ann has 13"."""

import unicodedata
from collections.abc import Sequence

_THIRD_PERSON = {"are": "is", "have": "has", "push": "pushes", "reach": "reaches"}


_TURNS_TEXT = {"R", "AL", "AN", "RLE", "RLO", "LRE", "LRO", "PDF"}
_ISOLATES = "\u2066\u2067\u2068\u2069"


def isolated(name: str) -> str:
    """A name that cannot turn the words after it round, as right-to-left text would."""
    if name.isascii():
        return name
    inside = "".join(letter for letter in name if letter not in _ISOLATES)
    turns = any(unicodedata.bidirectional(letter) in _TURNS_TEXT for letter in inside)
    return f"\u2068{inside}\u2069" if turns else inside


def does(name: str, verb: str, *, opening: bool = True) -> str:
    """A name with its verb. `opening` is false in mid-sentence, where "You" is "you"."""
    if name.casefold() == "you":
        return f"{'You' if opening else 'you'} {verb}"
    return f"{isolated(name)} {_THIRD_PERSON.get(verb, verb + 's')}"


def whom(name: str) -> str:
    return "you" if name.casefold() == "you" else isolated(name)


def whose(name: str) -> str:
    return "Your" if name.casefold() == "you" else f"{isolated(name)}'s"


def listed(items: Sequence[object], joiner: str = "and") -> str:
    """Join items as a sentence would: 9, 10 or 11."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joiner} {last}" if most else last


def present(*parts: str) -> list[str]:
    """The parts that are not empty."""
    return [part for part in parts if part]


def signed(number: float, decimals: int = 0) -> str:
    """+3, −1.5 or 0."""
    return f"{number:+.{decimals}f}".replace("-", "−") if round(number, decimals) else "0"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun: 1 deck, 6 decks."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
