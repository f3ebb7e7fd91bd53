"""An exercise as its teacher set it."""

import ast
import hashlib
import inspect
import json
import numbers
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from decimal import Decimal
from itertools import islice
from typing import Any

from ..analysis.cells import as_letters
from ..core.rules import Rules, stored_rules
from ..text.inputs import choice, read_text
from ..text.words import quoted
from .checking import (
    HINTS,
    Verdict,
    call_text,
    copies_of,
    is_blank,
    is_the_same,
    plain,
    read_edge,
    read_function,
    source_of,
    task_text,
    try_cases,
    try_strategy,
)
from .tasks import TASKS, Case, Task

MOST_CASES, MOST_HINTS, LONGEST_TEXT = 10_000, 20, 2_000
_EXAMPLES, _FINGERPRINTED = 2, 100


class Results:
    """Stands in for the solution in a sealed exercise. It is made from `results_of`."""

    def __init__(self, parameters: list[str], changes_arguments: bool, table: list[Any]) -> None:
        self.parameters, self.changes_arguments = parameters, changes_arguments
        self.cases = [case for case, _ in table]
        self._by_case = {repr(deepcopy(case)): result for case, result in table}

    def __call__(self, *case: object) -> object:
        return self._by_case[repr(case)]


def results_of(task: Task) -> dict[str, object]:
    """Each case with the solution's result, in values that can be written in a cell."""
    table = [(case, _writable(task.solution(*copies_of(case)))) for case in task.cases()]
    for row in table:
        try:
            is_writable = ast.literal_eval(repr(row)) == row
        except (ValueError, SyntaxError):
            is_writable = False
        if not is_writable:
            raise ValueError(
                f"has an exercise with the case and result {quoted(row)}. Only numbers, text, and "
                "lists, tuples, sets and dicts of them can be written without the solution"
            )
    names = list(task.parameters)
    return {"parameters": names, "changes_arguments": task.changes_arguments, "table": table}


def fingerprint(task: Task) -> dict[str, str]:
    """A digest of each of the first cases, and of its result, to notice a corrected solution."""
    found = {}
    for case in islice(task.cases(), _FINGERPRINTED):
        with suppress(TypeError, ValueError):  # Skip any that JSON cannot serialise.
            found[_digest(case)] = _digest(task.solution(*copies_of(case)))
    return found


def _digest(value: object) -> str:
    text = json.dumps(_writable(value), sort_keys=True)
    rounded = json.loads(text, parse_float=lambda n: f"{float(n):.5g}", parse_int=str)
    return hashlib.sha256(repr(rounded).encode()).hexdigest()[:8]


def _writable(result: Any) -> Any:
    """Convert fractions and arrays to floats and lists, which a check treats as equal to them."""
    result = plain(result)
    if isinstance(result, dict):
        return {key: _writable(value) for key, value in result.items()}
    if isinstance(result, list | tuple):
        return (list if isinstance(result, list) else tuple)(map(_writable, result))
    is_inexact = isinstance(result, numbers.Real | Decimal) and not isinstance(result, int)
    return float(result) if is_inexact else result


def own_task(text: str, solution: object, cases: object) -> Task:
    if not callable(solution):
        raise TypeError(f"solution must be a function, not {quoted(solution)}.")
    listed = _read_cases(cases)
    changes_arguments = True in [_check_solved(solution, case) for case in listed]
    if isinstance(solution, Results):
        parameters, changes_arguments = solution.parameters, solution.changes_arguments
    else:
        parameters = list(inspect.signature(solution).parameters)[: len(listed[0])]
    return Task(
        text,
        parameters,
        lambda: listed,
        solution,
        # With few cases, to show two would give most of the answers away.
        examples=listed[: _EXAMPLES if len(listed) > 2 * _EXAMPLES else 1],
        hints=(),
        changes_arguments=changes_arguments,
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


def _check_solved(solution: Callable[..., object], case: Case) -> bool:
    """Returns whether the solution changed its arguments."""
    arguments = copies_of(case)
    try:
        answer, again = solution(*arguments), solution(*copies_of(case))
    except Exception as error:
        raise ValueError(f"The solution raised {error!r} for the case {quoted(case)}.") from error
    if answer is None:
        raise ValueError(f"The solution returned nothing for the case {quoted(case)}.")
    if not is_the_same(again, answer):
        raise ValueError(
            f"Nobody could pass: for the case {quoted(case)}, the solution returned "
            f"{quoted(answer)} and then {quoted(again)}, which are not equal."
        )
    return not is_the_same(arguments, list(case))


STRATEGY = "strategy"
_LONGEST_NAME = 200


class Assignment:
    """`task` is what it is known by: one of ours by name, or the text of a teacher's own."""

    def __init__(
        self,
        task: object,
        name: object,
        rules: Rules,
        *,
        edge: object,
        solution: object,
        cases: object,
        hints: object,
    ) -> None:
        self.rules = rules
        self.task = " ".join(read_text(task, "A task", LONGEST_TEXT).split())
        self.needs_sealing = solution is not None and not isinstance(solution, Results)
        self._cases: Task | None = None
        self.results: dict[str, str] = {}
        if solution is not None or cases is not None:
            self._cases = own_task(str(task), solution, cases)
            self.results = fingerprint(self._cases)
        else:
            self.task = choice(task, "task", [*TASKS, STRATEGY])
            self._cases = TASKS[self.task](rules) if self.task in TASKS else None
        if self._cases and edge is not None:
            raise ValueError(f'Only the task "strategy" takes an edge, not {quoted(self.task)}.')
        self.target = None if self._cases else read_edge(edge, rules)  # A house edge.
        self.text = self._cases.text if self._cases else task_text(self.target or 0)
        usual_hints = self._cases.hints if self._cases else HINTS
        self.hints: Sequence[str] = usual_hints if hints is None else read_hints(hints)
        given = self.task[:_LONGEST_NAME] if name is None else name
        self.name = read_text(given, "An exercise's name", _LONGEST_NAME).strip()
        if not (self.task and self.name):
            raise ValueError("An exercise's task and its name cannot be empty.")

    def sealed(self) -> dict[str, object]:
        """What `Exercise.sealed` takes: plain values, with the solution's results and no code."""
        assert self._cases
        shown = {"task": self.text, "name": self.name, "rules": stored_rules(self.rules)}
        return shown | {"hints": list(self.hints), "results": results_of(self._cases)}

    def examples(self) -> list[tuple[dict[str, object], str]]:
        """Each has its arguments by name, and the call with its answer."""
        if (task := self._cases) is None:
            return []
        function = self.task.replace(" ", "_") if self.task in TASKS else "your_function"
        return [
            (
                task.by_name(case),
                f"{call_text(function, case)} returns {quoted(task.solution(*copies_of(case)))}",
            )
            for case in task.examples
        ]

    def check(self, function: object) -> tuple[Verdict, dict[str, object] | None]:
        """The verdict, and the fields to save: None for a blank function or one with no chart."""
        if is_blank(function):
            return Verdict(False, "Write the function, and check it again.", is_blank=True), None
        fields: dict[str, object] = {"exercise": self.name, "task": self.task}
        fields |= {"rules": stored_rules(self.rules), "source": source_of(function)}
        if self._cases is None:
            verdict, chart = try_strategy(function, self.rules, self.target or 0)
            if chart is None:
                return verdict, None
            letters = as_letters(chart._moves, self.rules)
            return verdict, fields | {"edge": self.target, "chart": letters}
        verdict, right, is_begun = try_cases(read_function(function), self._cases)
        fields |= {"results": self.results} if self.results else {}
        return verdict, fields | {"passed": verdict.passed, "right": right} if is_begun else None
