"""Checking a learner's function: on a task's cases, or by its house edge."""

import ast
import inspect
import io
import linecache
import math
import numbers
import textwrap
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, repeat
from time import perf_counter
from types import FunctionType
from typing import Any

from ..analysis.cells import meaning
from ..analysis.chart import Chart, edge_of, house_edge, moves_for
from ..analysis.interview import instructions
from ..core.asking import Stopped, StrategyError, call, time_limit
from ..core.cards import RANKS
from ..core.hands import Hand
from ..core.rules import Rules
from ..core.strategy import read_strategy
from ..text.money import exact_share
from ..text.notices import is_ours
from ..text.reports import Section, literal, picture, report_html, report_text, with_code
from ..text.words import counted, listed, present, quoted
from .tasks import Case, Task

SECONDS = 2  # For one call.
LONGEST_SOURCE = 20_000


class _Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def being_checked() -> Iterator[None]:
    """Each call has a time limit. Printing is hidden, since there are thousands of calls."""
    with time_limit(SECONDS), redirect_stdout(_Discard()):
        yield


def name_of(function: object) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else "your_function"


def wrong_arguments(function: Callable[..., object], parameters: Sequence[str]) -> str:
    """An error message if the signature does not accept these parameters, or else ""."""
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


# Trying a function on a task's cases.

SECONDS_IN_ALL = 30
_SECONDS_TO_COUNT = 1  # The time limit once a case has failed: the rest only add to the score.
# Tolerances: relative for an expected float, relative for an expected int, and absolute.
_CLOSE, _CLOSE_TO_WHOLE, _NOISE = 1e-6, 1e-9, 1e-14


def try_cases(function: Callable[..., object], task: Task) -> tuple[Verdict, int, bool]:
    """The verdict, how many cases were right, and whether the function ever returned anything."""
    if problem := wrong_arguments(function, task.parameters):
        return Verdict(False, problem), 0, True
    cases = sorted(task.cases(), key=_size)
    failures: list[Verdict] = []  # Only the first is kept.
    right, is_begun = 0, False
    wrongly_answered: tuple[Case, str] | None = None
    start = perf_counter()
    with being_checked():
        for case in cases:
            if perf_counter() - start > (_SECONDS_TO_COUNT if failures else SECONDS_IN_ALL):
                break
            expected, theirs = task.solution(*copies_of(case)), copies_of(case)
            try:
                answer = call(function, *theirs)
            except (Exception, SystemExit, Stopped) as error:
                if not failures:
                    did, code = what_it_did(error), their_line(error)
                    failures = [_failed(function, task, case, did, code)]
                is_begun = True
                continue
            is_begun = is_begun or answer is not None
            changed = not (task.changes_arguments or is_the_same(theirs, list(case)))
            if is_the_same(answer, expected) and not changed:
                right += 1
            elif changed and not failures:
                failures = [_failed(function, task, case, _what_it_changed(task, case, theirs))]
            elif not failures:
                failures = [_wrong(function, task, case, answer, expected)]
                wrongly_answered = case, _shown(answer)
        if wrongly_answered and (state := _remembers(function, *wrongly_answered)) is not None:
            failures = [state]
    verdict = failures[0] if failures else _no_failure(function, right, len(cases))
    return verdict, right, is_begun


def copies_of(case: Case) -> list[object]:
    """Deep-copy each argument separately, so that no two of them alias one object."""
    return [deepcopy(argument) for argument in case]


def call_text(name: str, case: Case) -> str:
    return f"{name}({', '.join(map(_shown, case))})"


def _shown(value: object) -> str:
    """A list of cards is shown whole, so that it can be pasted into a call."""
    is_short = isinstance(value, list) and len(value) <= 60
    return repr(value) if is_short and len(repr(value)) < 400 else quoted(value)


def _size(case: Case) -> int:
    return sum(len(each) if isinstance(each, list | tuple) else 1 for each in case)


def _is_a_number(value: object) -> bool:
    return isinstance(value, numbers.Real | Decimal)


def is_the_same(answer: Any, expected: Any) -> bool:
    """Compare recursively, with a tolerance for numbers. An array can equal a list."""
    answer, expected = plain(answer), plain(expected)
    if isinstance(expected, dict) and isinstance(answer, dict):
        return answer.keys() == expected.keys() and all(
            is_the_same(answer[key], value) for key, value in expected.items()
        )
    for kind in (list, tuple):
        if isinstance(expected, kind) and isinstance(answer, kind):
            return len(answer) == len(expected) and all(map(is_the_same, answer, expected))
    try:
        if answer == expected:
            return True
        are_whole = isinstance(answer, int) and isinstance(expected, int)
        if are_whole or not (_is_a_number(answer) and _is_a_number(expected)):
            return False
        share = _CLOSE_TO_WHOLE if isinstance(expected, int) else _CLOSE
        both_nan = math.isnan(answer) and math.isnan(expected)
        return both_nan or math.isclose(answer, expected, rel_tol=share, abs_tol=_NOISE)
    except (ValueError, TypeError, ArithmeticError):
        return False


def plain(value: Any) -> Any:
    """NumPy's and pandas's values as Python's own."""
    for method in ("tolist", "to_dict"):
        if hasattr(value, method) and not isinstance(value, type):
            return getattr(value, method)()
    return value


def _remembers(function: Callable[..., object], case: Case, first: str) -> Verdict | None:
    """Detects state that is kept between calls, by repeating an earlier case twice."""
    with suppress(Exception, SystemExit, Stopped):
        for _ in range(2):
            again = _shown(call(function, *copies_of(case)))
            if again != first and " at 0x" not in again:  # A repr may hold a memory address.
                return Verdict(
                    False,
                    f"{call_text(name_of(function), case)} returned {first}, and later {again}. "
                    "It remembers something between calls, or answers at random. Start every "
                    "variable afresh inside the function, and use no `global`.",
                )
    return None


def _what_it_changed(task: Task, case: Case, now: list[object]) -> str:
    names = chain(task.parameters, repeat("argument"))
    name, after = next(
        (name, after)
        for name, before, after in zip(names, case, now, strict=False)
        if not is_the_same(after, before)
    )
    return (
        f"changes the `{name}` that it is given, to {_shown(after)}. "
        f"Whoever calls it still needs that. Work on a copy: `{name}.copy()`."
    )


def _no_failure(function: object, right: int, cases: int) -> Verdict:
    if right == cases:
        return Verdict(True, f"The check tried {counted(cases, 'case')}, and found no mistake.")
    return Verdict(
        False,
        f"After {SECONDS_IN_ALL} seconds, {name_of(function)} had done only {right:,} of the "
        f"{cases:,} cases. Those were right, but it is too slow.",
    )


def _failed(function: object, task: Task, case: Case, did: str, code: str = "") -> Verdict:
    headline = f"{call_text(name_of(function), case)} {did}"
    return Verdict(False, headline, case=task.by_name(case), code=code)


def _wrong(function: object, task: Task, case: Case, answer: object, expected: object) -> Verdict:
    called = call_text(name_of(function), case)
    says = task.says(*case) if task.says else f"{called} should be {_shown(expected)}"
    returned = "nothing" if answer is None else _shown(answer)
    advice = _wrong_kind(answer, expected)
    if not advice and task.why:
        slip = task.slip(answer, *case) if task.slip and _is_a_number(answer) else ""
        advice = " ".join(present(task.why(*case), slip))
    return Verdict(
        False,
        " ".join(present(f"{says}, and you returned {returned}.", advice)),
        [Section([f"To see for yourself, run {called}."])] if task.says else [],
        case=task.by_name(case),
    )


def _wrong_kind(answer: object, expected: object) -> str:
    if answer is None:
        return "Is a `return` missing? Printing an answer does not return it."
    if isinstance(answer, str) and isinstance(expected, bool):
        return "That is text. Return True or False, with no quotes."
    if isinstance(answer, str) and _is_a_number(expected):
        return "That is text, and a number is needed."
    if isinstance(answer, str) and answer.strip().lower() == expected:
        return "Write it in small letters, with no spaces."
    if isinstance(expected, str) and not isinstance(answer, str):
        return "Return a word, in quotes."
    return ""


# Marking a strategy by its exact house edge.

USUAL_EDGE, HIGHEST_EDGE = 0.01, 0.2
_ROUNDING, _CELLS_SHOWN = 1e-12, 3
HINTS = (
    "Start with the stiff hands, hard 12 to 16. What is the dealer likely to do with that card?",
    'Double when one more card makes you the favourite. Return ("double", "hit"), and the first '
    "move that is allowed is played.",
    "An ace that counts 11 makes a hit safe. turn.soft is True for those hands.",
    'Two aces or two 8s play badly together. Test for them with "split" in turn.legal_actions.',
)


def read_edge(edge: object, rules: Rules) -> float:
    """The house edge to reach."""
    share = USUAL_EDGE if edge is None else float(exact_share(edge, "edge"))
    if share > HIGHEST_EDGE:
        raise ValueError(f"edge is a share of the bet, so write 0.01 for 1%, not {quoted(edge)}.")
    if not reaches(best := house_edge(rules), share):
        raise ValueError(
            f"Nobody could pass: under these rules even basic strategy has a house edge of "
            f"{best:.3%}. Give a higher edge than {share:g}."
        )
    return share


def reaches(edge: float, target: float) -> bool:
    return edge <= target + _ROUNDING


def task_text(target: float) -> str:
    return (
        f"Write a strategy whose house edge is {100 * target:g}% or less. It is given a `turn`, "
        "and returns a move. It can use turn.total, turn.soft, turn.pair, turn.up.value and "
        "turn.legal_actions."
    )


def try_strategy(given: object, rules: Rules, target: float) -> tuple[Verdict, Chart | None]:
    strategy = read_strategy(given)
    if problem := wrong_arguments(strategy.choose, ["turn"]):
        return Verdict(False, problem), None
    try:
        with being_checked():
            chart = Chart(moves_for(strategy, rules), rules, "A strategy")
    except (ValueError, StrategyError) as error:
        line = their_line(error.__cause__) if error.__cause__ else ""
        return Verdict(False, str(error), code=line), None

    edge = edge_of(read_strategy(chart), rules)
    how_far = f"That meets the target of {100 * target:g}%."
    if not (passed := reaches(edge, target)):
        how_far = (
            f"To reach {100 * target:g}%, it must come down by {100 * (edge - target):.3g} points."
        )
    best = f"Basic strategy has {house_edge(rules):.3%}."
    headline = f"From a fresh shoe, your house edge is {edge:.3%}. {how_far} {best}"
    return Verdict(passed, headline, _costliest(chart)), chart


def _costliest(chart: Chart) -> list[Section]:
    rows = [
        [cell.hand, cell.up, meaning(cell.mine), meaning(cell.other), f"{cell.per_round:.3%}"]
        for cell in list(chart.diff())[:_CELLS_SHOWN]
        if cell.per_round > _ROUNDING
    ]
    heading = ["hand", "against", "you play", "best", "cost per round"]
    return [Section(["These hands cost you most:"], [heading, *rows], (4,))] if rows else []
