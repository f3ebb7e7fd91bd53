"""Repeating someone's input in an error, however large it is."""

import math
import reprlib
from fractions import Fraction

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
