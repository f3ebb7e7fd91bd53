"""Reading what people type: forgiving about form, and exact about what is wrong."""

import difflib
import functools
import inspect
import numbers
import re
from collections.abc import Callable, Collection, Iterable
from typing import ParamSpec, TypeVar

from .words import listed

P = ParamSpec("P")
T = TypeVar("T")


def whole_number(value: object, what: str, low: int, high: int | None = None) -> int:
    """Read 6, 6.0, "6" or a NumPy 6, and check its range."""
    span = f"from {low:,} to {high:,}" if high is not None else f"of {low:,} or more"
    problem = f"{what} must be a whole number {span}, not {value!r}."
    if isinstance(value, str):
        text = value.strip().replace("−", "-")
        if not re.fullmatch(r"[+-]?(\d+|\d{1,3}(,\d{3})+)", text):
            raise ValueError(problem)
        number = int(text.replace(",", ""))
    elif isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(problem)
    elif isinstance(value, numbers.Integral):
        number = int(value)
    elif float(value).is_integer():
        number = int(float(value))
    else:
        raise ValueError(problem)
    if number < low or (high is not None and number > high):
        raise ValueError(problem)
    return number


def flag(value: object, what: str) -> bool:
    """Read True or False. Text is refused, because "no" would count as true."""
    if value not in (True, False):
        raise TypeError(f"{what} must be True or False, not {value!r}.")
    return bool(value)


def read_seed(value: object) -> int | None:
    return None if value is None else whole_number(value, "seed", 0)


def choice(value: object, what: str, options: Collection[str]) -> str:
    """Match an option whatever its case, spaces or dashes: "Heads Up" is "heads-up"."""
    allowed = listed([repr(str(option)) for option in options], "or")
    if not isinstance(value, str):
        raise TypeError(f"The {what} must be {allowed}, not {value!r}.")
    for option in options:
        if _plain(option) == _plain(value):
            return option
    raise ValueError(f"Unknown {what} {value!r}.{did_you_mean(value, options)} Use {allowed}.")


def _plain(text: str) -> str:
    return re.sub(r"[\s_–-]", "", text).casefold()


def did_you_mean(word: str, options: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no option is close."""
    by_case = {option.casefold(): str(option) for option in options}
    close = difflib.get_close_matches(word.casefold(), by_case, n=1)
    return f" Did you mean {by_case[close[0]]!r}?" if close else ""


def checks_keywords(function: Callable[P, T]) -> Callable[P, T]:
    """Make a misspelt keyword's error suggest the right one."""
    known = [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]
    called = function.__qualname__.removesuffix(".__init__")

    @functools.wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> T:
        for keyword in kwargs:
            if keyword not in known:
                advice = did_you_mean(keyword, known) or f" It takes {listed(known)}."
                raise TypeError(f"{called}() has no option {keyword!r}.{advice}")
        return function(*args, **kwargs)

    return checked
