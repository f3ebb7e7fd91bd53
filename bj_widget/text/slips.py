"""Catching slips that Python would pass over, or explain badly."""

import difflib
import functools
import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import ParamSpec, TypeVar

from .quoting import quoted
from .words import listed

P = ParamSpec("P")
T = TypeVar("T")


def did_you_mean(word: str, options: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no option is close."""
    by_case = {option.casefold(): str(option) for option in options}
    close = difflib.get_close_matches(word[:100].casefold(), by_case, n=1)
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
                raise TypeError(f"{called}() has no option {quoted(keyword)}.{advice}")
        return function(*args, **kwargs)

    return checked


def check_setting(owner: object, name: str, live: Collection[str], idle: Mapping[str, str]) -> None:
    """Refuse an assignment that would only make a new attribute, and so do nothing.

    `live` are the settings that work, and `idle` says what to do in place of those that don't.
    Names that are like neither are the user's own, and so is any name on the user's own subclass.
    """
    if not type(owner).__module__.startswith("bj_widget."):
        return
    if name in idle and name not in live:
        raise AttributeError(f"Setting `{name}` would do nothing. {idle[name]}")
    if name.startswith("_") or name in live or hasattr(type(owner), name):
        return
    if close := difflib.get_close_matches(name.casefold(), live, n=1, cutoff=0.75):
        raise AttributeError(f"There is no setting {quoted(name)}. Did you mean {close[0]!r}?")


def chosen_at_first(maker: str, *names: str) -> dict[str, str]:
    """Advice for `check_setting`, about arguments that cannot change later."""
    return {name: f"It is chosen when a {maker} is made: {maker}({name}=...)." for name in names}
