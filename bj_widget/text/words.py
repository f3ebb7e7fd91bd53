"""Words for users: a little English grammar, and quoting what they typed."""

import difflib
import math
import reprlib
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction

_THIRD_PERSON = {"are": "is", "have": "has", "push": "pushes", "reach": "reaches"}


_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "LRE", "LRO", "PDF"}
_ISOLATES = "\u2066\u2067\u2068\u2069"


def isolated(name: str) -> str:
    """Wrap a right-to-left name in Unicode isolates, so that it cannot reorder the sentence."""
    if name.isascii():
        return name
    inside = "".join(letter for letter in name if letter not in _ISOLATES)
    reorders = any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in inside)
    return f"\u2068{inside}\u2069" if reorders else inside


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


# Repeating someone's input in an error, however large it is.

_LONGEST = 70


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 2
        self.maxstring = self.maxother = self.maxlong = _LONGEST

    def repr1(self, x: object, level: int) -> str:
        # Merely writing these out would take seconds.
        if isinstance(x, int) and x.bit_length() > 3 * _LONGEST:
            return f"a number of about {x.bit_length() * math.log10(2):,.0f} digits"
        if isinstance(x, Fraction):
            return f"Fraction({self.repr1(x.numerator, level)}, {self.repr1(x.denominator, level)})"
        if isinstance(x, dict | set | frozenset | bytes) and len(x) > 1000:
            return f"a {type(x).__name__} of {len(x):,} items"
        return super().repr1(x, level)


def quoted(value: object) -> str:
    """Like `repr`, but never more than a line."""
    text = " ".join(_Brief().repr(value).splitlines())
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 3]}..."


def did_you_mean(word: str, options: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no option is close."""
    by_case = {option.casefold(): str(option) for option in options}
    close = difflib.get_close_matches(word[:100].casefold(), by_case, n=1)
    return f" Did you mean {by_case[close[0]]!r}?" if close else ""
