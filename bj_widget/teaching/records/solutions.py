"""Marking saved tries at exercises. Nothing is run: a strategy is marked from its chart."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...analysis.charts.chart import Chart, house_edge
from ...core.rules import Rules
from ..exercises.assignment import Assignment, Attempt
from ..exercises.by_edge import reaches
from .learners import Learner
from .lines import Solution


class Marked(NamedTuple):
    solution: Solution
    passed: bool
    edge: float | None  # A strategy's.

    @property
    def merit(self) -> tuple[bool, float]:
        """Higher is better."""
        return self.passed, self.solution.attempt.right if self.edge is None else -self.edge

    @property
    def result(self) -> str:
        verdict = "passed" if self.passed else "not passed"
        return verdict if self.edge is None else f"{verdict}, with a house edge of {self.edge:.3%}"


def marked(solution: Solution) -> Marked:
    if (chart := solution.attempt.chart) is None:
        return Marked(solution, solution.attempt.passed, None)
    edge = _edge(chart, solution.rules)
    return Marked(solution, reaches(edge, solution.target), edge)


@lru_cache(maxsize=2000)
def _edge(chart: Chart, rules: Rules) -> float:
    return house_edge(rules, chart)


def best_for(assignment: Assignment, learner: Learner) -> Marked | None:
    """By this assignment's rules and target, whatever the learner's own copy of it had."""
    tries = [
        each._replace(target=assignment.target)
        for each in learner.solutions
        if (each.title, each.task) == (assignment.name, assignment.task)
        and each.rules == assignment.rules
        and (each.attempt.chart is not None) == assignment.is_a_strategy
    ]
    return _best(tries) if tries else None


def saved_solutions(learner: Learner) -> dict[str, dict[str, Marked]]:
    """The best try at each exercise, by its name and task, as the learner last had it open."""
    found: dict[str, dict[str, Marked]] = {}
    latest = {(each.title, each.task): each for each in learner.solutions}
    for (title, task), last in latest.items():
        found.setdefault(title, {})[task] = _best(
            each._replace(target=last.target)
            for each in learner.solutions
            if (each.title, each.task, each.rules) == (title, task, last.rules)
        )
    return found


def _best(tries: Iterable[Solution]) -> Marked:
    """Of equals, the latest."""
    return max(map(marked, reversed(list(tries))), key=lambda each: each.merit)


def is_worth_saving(attempt: Attempt, assignment: Assignment, learner: Learner) -> bool:
    """Whether it is the best so far, or as good and written differently."""
    if (best := best_for(assignment, learner)) is None:
        return True
    mine = marked(best.solution._replace(attempt=attempt))
    is_new = (attempt.source, attempt.chart) != (
        best.solution.attempt.source,
        best.solution.attempt.chart,
    )
    return mine.merit > best.merit or (mine.merit == best.merit and is_new)
