"""A class's exercises: each student's best tries, and their strategies' charts."""

from collections.abc import Mapping, Sequence

from ...analysis.charts.chart import Chart
from ...text.quoting import quoted
from ...text.report import FlatRow, Section
from ...text.slips import did_you_mean
from ...text.words import isolated, listed
from .key import Key
from .matching import Work
from .solutions import Marked, best_for, saved_solutions

_THEIR_WORD = (
    "Grading runs no code, so each pass in a programming exercise is as the student's own computer "
    "reported it. You can read their code in answers(). Only a strategy is marked again here."
)


class ClassExercises:
    def __init__(
        self, works: Sequence[Work], key: Key | None, problems: Mapping[str, list[str]]
    ) -> None:
        """Anything that a teacher must be told is added to `problems`, under its file."""
        self._works, self._problems = works, problems
        self._best = {
            work.learner: self._by_key(work, key) if key else saved_solutions(work.learner)
            for work in works
        }
        tried = [(title, task) for _, title, task, _ in self._each()]
        # The name and the task of each exercise that was set.
        self.tasks = list(key.exercises if key else dict.fromkeys(tried))

    def of(self, work: Work) -> dict[str, dict[str, Marked]]:
        """By name and task."""
        return self._best[work.learner]

    def _by_key(self, work: Work, key: Key) -> dict[str, dict[str, Marked]]:
        found: dict[str, dict[str, Marked]] = {}
        for (title, task), assignment in key.exercises.items():
            if best := best_for(assignment, work.learner):
                found.setdefault(title, {})[task] = best
        tried = dict.fromkeys((each.title, each.task) for each in work.learner.solutions)
        for title, task in tried:
            if title in key.lengths() and task not in found.get(title, {}):
                self._problems[work.files[0]].append(
                    f"its exercise {quoted(task)} for {quoted(title)} did not count, because the "
                    "key has another task or other rules"
                )
        return found

    def _each(self) -> list[tuple[Work, str, str, Marked]]:
        return [
            (work, title, task, best)
            for work in self._works
            for title, tasks in self.of(work).items()
            for task, best in tasks.items()
        ]

    def answers(self) -> list[FlatRow]:
        rows: list[FlatRow] = []
        for work in self._works:
            for title, task in self.tasks:
                row: FlatRow = {"student": work.name, "quiz": title, "question": task}
                row |= {"asked": "", "answer": "", "right": False, "tries": 0}
                if best := self.of(work).get(title, {}).get(task):
                    saved = [(each.title, each.task) for each in work.learner.solutions]
                    row |= {"asked": task, "answer": best.solution.attempt.source}
                    row |= {"right": best.passed, "tries": saved.count((title, task))}
                rows.append(row)
        return rows

    def charts(self, name: object) -> dict[str, Chart]:
        by_title: dict[str, dict[str, Chart]] = {}
        for work, title, _, best in self._each():
            if chart := best.solution.attempt.chart:
                charts = by_title.setdefault(title, {})
                # A roster may have two students of one name.
                charts[f"{work.name} ({work.files[0]})" if work.name in charts else work.name] = (
                    chart
                )
        if not by_title:
            raise ValueError('No hand-in has a chart. They come from Exercise("strategy").')
        if name is None and len(by_title) == 1:
            (name,) = by_title
        if name not in by_title:
            raise ValueError(
                f"Give the name of a strategy exercise, not {quoted(name)}."
                f"{did_you_mean(str(name), by_title)} "
                f"The hand-ins have {listed(list(map(quoted, by_title)))}."
            )
        return by_title[str(name)]

    def remarks(self) -> list[Section]:
        sections = []
        strategies = sorted(
            (title, best.edge, work.name, "yes" if best.passed else "no")
            for work, title, _, best in self._each()
            if best.edge is not None
        )
        if strategies:
            rows = [
                [isolated(who), title, f"{edge:.3%}", ok] for title, edge, who, ok in strategies
            ]
            heading = ["student", "exercise", "house edge", "passed"]
            sections.append(Section(["The strategies, best first:"], [heading, *rows], (2,)))
        if len(strategies) < len(self._each()):
            sections.append(Section([_THEIR_WORD]))
        return sections
