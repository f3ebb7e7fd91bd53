"""An exercise as its teacher set it."""

from collections.abc import Sequence

from ...analysis.charts.chart import moves_of
from ...analysis.charts.files.letters import as_letters
from ...core.rules import Rules, stored_rules
from ...text.inputs import choice, read_text
from ...text.quoting import quoted
from . import by_edge
from .by_cases import call_text, copies_of, try_cases
from .own import LONGEST_TEXT, Results, fingerprint, own_task, read_hints, results_of
from .tasks import TASKS, Task
from .their_code import is_blank, read_function, source_of
from .verdict import Findings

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
        self.target = None if self._cases else by_edge.read_edge(edge, rules)  # A house edge.
        self.text = self._cases.text if self._cases else by_edge.task_text(self.target or 0)
        usual_hints = self._cases.hints if self._cases else by_edge.HINTS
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
                dict(zip(task.parameters, case, strict=False)),
                f"{call_text(function, case)} returns {quoted(task.solution(*copies_of(case)))}",
            )
            for case in task.examples
        ]

    def check(self, function: object) -> tuple[Findings, dict[str, object] | None]:
        """And the fields to save. A blank function has none, nor a strategy that has no chart."""
        if is_blank(function):
            return Findings(False, "Write the function, and check it again.", is_blank=True), None
        fields: dict[str, object] = {"exercise": self.name, "task": self.task}
        fields |= {"rules": stored_rules(self.rules), "source": source_of(function)}
        if self._cases is None:
            findings, chart = by_edge.try_strategy(function, self.rules, self.target or 0)
            if chart is None:
                return findings, None
            letters = as_letters(moves_of(chart), self.rules)
            return findings, fields | {"edge": self.target, "chart": letters}
        findings, right, is_begun = try_cases(read_function(function), self._cases)
        fields |= {"results": self.results} if self.results else {}
        return findings, fields | {"passed": findings.passed, "right": right} if is_begun else None
