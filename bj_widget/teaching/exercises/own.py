"""A teacher's own task, made from a solution and the cases to try."""

import inspect
from collections.abc import Callable, Iterable
from copy import deepcopy
from itertools import islice

from ...text.inputs import read_text
from ...text.quoting import quoted
from .by_cases import copies_of, is_the_same
from .cases import Case
from .tasks import Task

MOST_CASES, MOST_HINTS, LONGEST_TEXT = 10_000, 20, 2_000
_EXAMPLES = 2


def own_task(text: str, solution: object, cases: object) -> Task:
    if not callable(solution):
        raise TypeError(f"solution must be a function, not {quoted(solution)}.")
    listed = _read_cases(cases)
    for case in listed:
        _check_solved(solution, case)
    return Task(
        text,
        list(inspect.signature(solution).parameters)[: len(listed[0])],
        lambda: listed,
        solution,
        # With few cases, to show two would give most of the answers away.
        examples=listed[: _EXAMPLES if len(listed) > 2 * _EXAMPLES else 1],
        hints=(),
    )


def read_hints(hints: object) -> list[str]:
    several = isinstance(hints, Iterable) and not isinstance(hints, str)
    given = list(islice(hints, MOST_HINTS + 1)) if several else [hints]  # type: ignore[call-overload]
    if len(given) > MOST_HINTS:
        raise ValueError(f"An exercise can have {MOST_HINTS} hints at most.")
    return [read_text(hint, "A hint", LONGEST_TEXT) for hint in given]


def _read_cases(cases: object) -> list[Case]:
    example = '[(["A", "5"],), (["K", "9"],)]'
    if not isinstance(cases, Iterable) or isinstance(cases, str):
        raise TypeError(f"cases must be a list, such as {example}, not {quoted(cases)}.")
    listed = list(islice(cases, MOST_CASES + 1))
    if not 0 < len(listed) <= MOST_CASES:
        raise ValueError(f"An exercise needs from 1 to {MOST_CASES:,} cases.")
    for case in listed:
        if not isinstance(case, tuple):
            raise TypeError(
                f"Each case is a tuple of the function's arguments, but one is {quoted(case)}. "
                f"A single argument needs a comma after it: {example}."
            )
    return deepcopy(listed)


def _check_solved(solution: Callable[..., object], case: Case) -> None:
    try:
        answer, again = (solution(*copies_of(case)) for _ in range(2))
    except Exception as error:
        raise ValueError(f"The solution raised {error!r} for the case {quoted(case)}.") from error
    if answer is None:
        raise ValueError(f"The solution returned nothing for the case {quoted(case)}.")
    if not is_the_same(again, answer):
        raise ValueError(
            f"Nobody could pass: for the case {quoted(case)}, the solution returned "
            f"{quoted(answer)} and then {quoted(again)}, which are not equal."
        )
