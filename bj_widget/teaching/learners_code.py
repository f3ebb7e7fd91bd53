"""Running a learner's function, and telling them what came of it."""

import ast
import inspect
import io
import linecache
import textwrap
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from types import FunctionType

from ..analysis.interview import instructions
from ..core.asking import Stopped, time_limit
from ..core.cards import RANKS
from ..core.hands import Hand
from ..text.notices import is_ours
from ..text.reports import Section, literal, picture, report_html, report_text, with_code
from ..text.words import counted, listed, present, quoted

SECONDS = 2  # For one call.
LONGEST_SOURCE = 20_000


class _Unseen(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def being_checked() -> Iterator[None]:
    """Each call has a time limit. Printing is hidden, since there are thousands of calls."""
    with time_limit(SECONDS), redirect_stdout(_Unseen()):
        yield


def name_of(function: object) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else "your_function"


def wrong_arguments(function: Callable[..., object], parameters: Sequence[str]) -> str:
    """Nothing, if the function can be called with these."""
    try:
        inspect.signature(function).bind(*parameters)
    except ValueError:  # Python cannot tell for some built-in functions.
        return ""
    except TypeError:
        name, has = name_of(function), len(inspect.signature(function).parameters)
        return (
            f"The check gives {name} {counted(len(parameters), 'argument')}, "
            f"{listed(parameters)}, but it takes {has}."
        )
    return ""


def what_it_did(error: BaseException) -> str:
    """The middle of a sentence that starts with the function's name."""
    if isinstance(error, Stopped):
        return f"{error}, so it was stopped. {error.advice}"
    if isinstance(error, SystemExit):
        return "called exit(), which would end Python. Use `return` to end a function."
    if isinstance(error, RecursionError):
        return "called itself again and again, and never finished."
    return f"raised {type(error).__name__}: {str(error)[:300].rstrip('.')}."


def their_line(error: BaseException) -> str:
    """The last line of the learner's code that ran. A library's lines would only confuse."""
    steps = [step for step in traceback.walk_tb(error.__traceback__) if not is_ours(step[0])]
    for frame, number in reversed(steps):
        if frame.f_globals is steps[0][0].f_globals:
            code = linecache.getline(frame.f_code.co_filename, number).strip()
            return ": ".join(present(f"Line {number}, in {frame.f_code.co_name}", code))
    return ""


def source_of(function: object) -> str:
    """With the learner's other functions that it calls, as far as Python still has their text."""
    found = [function] if isinstance(function, FunctionType) else []
    sources = []
    for each in found:  # The list grows as we go.
        with suppress(OSError):
            sources.append(inspect.getsource(each))
        names = [step.argval for step in instructions(each.__code__) if "GLOBAL" in step.opname]
        for helper in map(each.__globals__.get, names):
            is_theirs = isinstance(helper, FunctionType) and helper.__globals__ is each.__globals__
            if is_theirs and helper not in found:
                found.append(helper)  # type: ignore[arg-type]
    source = "\n".join(sources)
    return source if len(source) <= LONGEST_SOURCE else f"{source[: LONGEST_SOURCE - 3]}..."


def read_function(function: object) -> Callable[..., object]:
    if not callable(function):
        raise TypeError(
            f"check needs the function itself, not {quoted(function)}. "
            "Write its name with no brackets or quotes, as in check(hand_total)."
        )
    return function


def is_blank(function: object) -> bool:
    """Whether it has only `pass`, as it does before the learner has written anything."""
    try:
        statements = ast.parse(textwrap.dedent(source_of(function))).body
    except SyntaxError:
        return False
    match statements:
        case [ast.FunctionDef(body=[ast.Pass()]), *_]:
            return True
    return False


_MOST_CARDS_DRAWN = 10


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of `exercise.check`. Show it or print it.

    passed    True or False
    headline  what happened, in a sentence
    details   any tables that go with that
    case      the arguments that it failed on, by name
    code      your own line, where it went wrong
    is_blank  whether the function is still to be written
    """

    passed: bool
    headline: str
    details: Sequence[Section] = ()
    case: Mapping[str, object] | None = None
    code: str = ""
    is_blank: bool = False

    def __bool__(self) -> bool:
        return self.passed

    def _mark(self) -> str:
        if self.is_blank:
            return "Not tried yet."
        return "✓ Passed." if self.passed else "✗ Not yet."

    def __repr__(self) -> str:
        code = f"    {self.code}" if self.code else ""
        return "\n".join(
            present(f"{self._mark()} {self.headline}", code, report_text(self.details))
        )

    def _repr_html_(self) -> str:
        code = f"<pre>{literal(self.code)}</pre>" if self.code else ""
        cards = "".join(_drawn(name, value) for name, value in (self.case or {}).items())
        colour = "#8a8a8a" if self.is_blank else "#2e9e5b" if self.passed else "#d6455a"
        return (
            f'<div role="status" style="border-left:4px solid {colour};padding-left:12px">'
            f"<p><b>{self._mark()}</b> {with_code(self.headline)}</p>"
            f"{code}{cards}{report_html(self.details)}</div>"
        )


def cards_in(argument: object) -> Hand | None:
    """The argument as cards, if it is a card or a short list of them."""
    ranks = [argument] if isinstance(argument, str) else argument
    if not isinstance(ranks, list | tuple) or not 0 < len(ranks) <= _MOST_CARDS_DRAWN:
        return None
    return Hand(ranks) if all(isinstance(r, str) and r in RANKS for r in ranks) else None


def _drawn(name: str, argument: object) -> str:
    if (hand := cards_in(argument)) is None:
        return ""
    look = "display:inline-block;max-width:100%;overflow-x:auto;margin:0 12px 0 0"
    return f'<figure style="{look}">{picture(hand.cards)}<figcaption>{name}</figcaption></figure>'
