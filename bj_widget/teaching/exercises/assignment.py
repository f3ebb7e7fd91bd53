"""An exercise as its teacher set it."""

from collections.abc import Sequence
from typing import NamedTuple

from ...analysis.charts.chart import Chart
from ...core.rules import Rules
from ...text.inputs import choice, read_text
from ...text.quoting import quoted
from . import by_edge
from .by_cases import call_text, copies_of, try_cases
from .own import LONGEST_TEXT, own_task, read_hints
from .tasks import TASKS, Task
from .their_code import read_function, source_of
from .verdict import Findings

STRATEGY = "strategy"
_LONGEST_NAME = 200


class Attempt(NamedTuple):
    """The facts about one try that are worth saving."""

    source: str
    passed: bool  # As the learner's computer found it.
    right: int = 0  # How many cases.
    chart: Chart | None = None  # A strategy's, from which anyone can work its mark out.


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
        self._cases: Task | None = None
        if solution is not None or cases is not None:
            self._cases = own_task(str(task), solution, cases)
        else:
            self.task = choice(task, "task", [*TASKS, STRATEGY])
            self._cases = TASKS[self.task](rules) if self.task in TASKS else None
        if self._cases and edge is not None:
            raise ValueError(f'Only the task "strategy" takes an edge, not {quoted(self.task)}.')
        self.target = 0.0 if self._cases else by_edge.read_edge(edge, rules)
        self.text = self._cases.text if self._cases else by_edge.task_text(self.target)
        usual_hints = self._cases.hints if self._cases else by_edge.HINTS
        self.hints: Sequence[str] = usual_hints if hints is None else read_hints(hints)
        given = self.task[:_LONGEST_NAME] if name is None else name
        self.name = read_text(given, "An exercise's name", _LONGEST_NAME).strip()
        if not (self.task and self.name):
            raise ValueError("An exercise's task and its name cannot be empty.")

    @property
    def is_a_strategy(self) -> bool:
        return self._cases is None

    def examples(self) -> list[tuple[dict[str, object], str]]:
        """Each has its arguments by name, and the call with its answer."""
        if (task := self._cases) is None:
            return []
        function = self.task.replace(" ", "_") if self.task in TASKS else "your_function"
        return [
            (
                dict(zip(task.parameters, case, strict=False)),
                f"{call_text(function, case)} returns {quoted(task.solution(*copies_of(case)))}",
            )
            for case in task.examples
        ]

    def check(self, function: object) -> tuple[Findings, Attempt | None]:
        """There is nothing to save about a blank function, or a strategy that has no chart."""
        if self._cases is None:
            findings, chart = by_edge.try_strategy(function, self.rules, self.target)
            attempt = Attempt(source_of(function), findings.passed, chart=chart)
            return findings, None if chart is None else attempt
        findings, right, is_begun = try_cases(read_function(function), self._cases)
        return findings, Attempt(source_of(function), findings.passed, right) if is_begun else None
