"""Trying a function on a task's cases, smallest first."""

import math
import numbers
from collections.abc import Callable
from copy import deepcopy
from decimal import Decimal
from time import perf_counter
from typing import Any, NamedTuple

from ...text.quoting import quoted
from ...text.report import Section
from ...text.time_limit import TooSlow, call
from ...text.words import counted, present
from .cases import Case
from .tasks import Task
from .their_code import being_checked, name_of, their_line, what_it_did, wrong_arguments
from .verdict import Findings

SECONDS_IN_ALL = 30
_SECONDS_TO_COUNT = 1  # Once a case has failed, the rest only say how near the function is.
_CLOSE = 1e-6


class Tried(NamedTuple):
    findings: Findings
    right: int  # How many cases.
    is_begun: bool  # A function that returns nothing at all is still the blank one.


def try_cases(function: Callable[..., object], task: Task) -> Tried:
    if problem := wrong_arguments(function, task.parameters):
        return Tried(Findings(False, problem), 0, is_begun=True)
    cases = sorted(task.cases(), key=_size)
    first_failure, right, is_begun = None, 0, False
    start = perf_counter()
    with being_checked():
        for case in cases:
            if perf_counter() - start > (_SECONDS_TO_COUNT if first_failure else SECONDS_IN_ALL):
                break
            # Each gets a copy, because a function may use up its list.
            expected = task.solution(*deepcopy(case))
            try:
                answer = call(function, *deepcopy(case))
            except (Exception, SystemExit, TooSlow) as error:
                first_failure = first_failure or _failed(function, task, case, error)
                is_begun = True
                continue
            is_begun = is_begun or answer is not None
            if _is_the_same(answer, expected):
                right += 1
            elif not first_failure:
                first_failure = _wrong(function, task, case, answer, expected)
    return Tried(first_failure or _no_failure(function, right, len(cases)), right, is_begun)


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


def _is_the_same(answer: Any, expected: Any) -> bool:
    try:
        if isinstance(expected, float) and _is_a_number(answer):
            return math.isclose(answer, expected, rel_tol=_CLOSE, abs_tol=_CLOSE)
        return bool(answer == expected)
    except (ValueError, TypeError, OverflowError):  # Such as for an array of several numbers.
        return False


def _no_failure(function: object, right: int, cases: int) -> Findings:
    if right == cases:
        return Findings(True, f"The check tried {counted(cases, 'case')}, and found no mistake.")
    return Findings(
        False,
        f"After {SECONDS_IN_ALL} seconds, {name_of(function)} had done only {right:,} of the "
        f"{cases:,} cases. Those were right, but it is too slow.",
    )


def _failed(function: object, task: Task, case: Case, error: BaseException) -> Findings:
    return Findings(
        False,
        f"{call_text(name_of(function), case)} {what_it_did(error)}",
        case=dict(zip(task.parameters, case, strict=False)),
        code=their_line(error),
    )


def _wrong(function: object, task: Task, case: Case, answer: object, expected: object) -> Findings:
    called = call_text(name_of(function), case)
    says = task.says(*case) if task.says else f"{called} should be {_shown(expected)}"
    returned = "nothing" if answer is None else _shown(answer)
    advice = _wrong_kind(answer, expected)
    if not advice and task.why:
        slip = task.slip(answer, *case) if task.slip and _is_a_number(answer) else ""
        advice = " ".join(present(task.why(*case), slip))
    return Findings(
        False,
        " ".join(present(f"{says}, and you returned {returned}.", advice)),
        [Section([f"To see for yourself, run {called}."])] if task.says else [],
        case=dict(zip(task.parameters, case, strict=False)),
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
