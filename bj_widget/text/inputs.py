"""Reading what people type: forgiving about form, and exact about what is wrong."""

import numbers
import re
import unicodedata
from collections.abc import Collection
from itertools import groupby

from .words import did_you_mean, listed, quoted

LONGEST_NUMBER = 300  # Characters.


def plain_characters(typed: str) -> str:
    """With wide letters and digits, and the like, as ordinary ones.

    A raised digit or a fraction is spelt out only when it stands alone. Beside anything else it
    is kept, and so refused: 5² must not become 52, nor 7½ become 71/2.
    """
    if typed.isascii():
        return typed
    stands_alone = re.fullmatch(r"[\s+−$-]*+(.|[⁰¹²³⁴-⁹]+\u2044[₀-₉]+)[\s%]*+", typed)
    runs = groupby(typed, key=lambda each: not stands_alone and unicodedata.category(each) == "No")
    return "".join(
        "".join(run) if looks_like_digits else unicodedata.normalize("NFKC", "".join(run))
        for looks_like_digits, run in runs
    )


def unwrapped(value: object) -> object:
    """The number inside a NumPy array of no dimensions, which claims to be a list."""
    return value[()] if getattr(value, "ndim", None) == 0 else value  # type: ignore[index]


def whole_number(value: object, what: str, low: int, high: int | None = None) -> int:
    """Read 6, 6.0, "6" or a NumPy 6, and check its range."""
    value = unwrapped(value)
    number = _whole(value)
    if number is not None and number >= low and (high is None or number <= high):
        return number
    span = f"from {low:,} to {high:,}" if high is not None else f"of {low:,} or more"
    readable = isinstance(value, str | numbers.Real) and not isinstance(value, bool)
    error = ValueError if readable else TypeError
    raise error(f"{what} must be a whole number {span}, not {quoted(value)}.")


def _whole(value: object) -> int | None:
    if isinstance(value, str) and len(value) <= LONGEST_NUMBER:
        text = value.strip().replace("−", "-")
        digits = re.fullmatch(r"[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+)", text)
        return int(text.replace(",", "")) if digits else None
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return None
    if isinstance(value, numbers.Rational):
        return int(value.numerator) if value.denominator == 1 else None
    return int(float(value)) if float(value).is_integer() else None


def flag(value: object, what: str) -> bool:
    """Read True or False. Text is refused, because "no" would count as true."""
    if getattr(value, "ndim", 0) or value not in (True, False):
        raise TypeError(f"{what} must be True or False, not {quoted(value)}.")
    return bool(value)


def read_seed(value: object) -> int | None:
    return None if value is None else whole_number(value, "seed", 0)


def read_text(value: object, what: str, longest: int) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{what} must be text, not {quoted(value)}.")
    if len(value) > longest:
        raise ValueError(
            f"{what} can have {longest:,} characters at most; {quoted(value)} has {len(value):,}."
        )
    return value


def choice(value: object, what: str, options: Collection[str]) -> str:
    """Match an option whatever its case, spaces or dashes: "Heads Up" is "heads-up"."""
    if type(value) is str and value in options:
        return next(option for option in options if option == value)
    allowed = listed([repr(str(option)) for option in options], "or")
    if not isinstance(value, str):
        raise TypeError(f"The {what} must be {allowed}, not {quoted(value)}.")
    for option in options:
        if len(value) < 1000 and _plain(option) == _plain(value):
            return option
    close = did_you_mean(value, options)
    raise ValueError(f"Unknown {what} {quoted(value)}.{close} Use {allowed}.")


def _plain(text: str) -> str:
    return re.sub(r"[\s_–-]", "", text).casefold()


def check_ordered(items: object, what: str) -> None:
    if isinstance(items, set | frozenset) and len(items) > 1:
        raise TypeError(f"A set has no order, so give {what} as a list, not {quoted(items)}.")
