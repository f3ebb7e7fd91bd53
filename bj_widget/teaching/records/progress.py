"""A learner's own progress."""

import os
from collections import defaultdict
from pathlib import Path

from ...analysis.charts.cells import ROWS, row_of
from ...analysis.charts.grid import Cell, grid_html
from ...analysis.exact.hands import CARDS, column
from ...core.rules import rules_name
from ...text.report import Section, report_html, report_text
from ...text.slips import checks_keywords
from ...text.words import listed
from ..quiz.problem import hand_of
from .answers import Answer
from .grades import COLUMNS, accuracy, counting, grade, grades_table
from .journal import read_progress, read_save

_DAYS_SHOWN, _WEAK_SHOWN = 14, 8


class Progress:
    """What is done, accuracy by day, and the weak cells of the chart. Made by `progress`."""

    def __init__(self, path: Path, answers: list[Answer]) -> None:
        self._path, self._answers = path, answers
        moves = [answer for answer in answers if answer.facts["kind"] == "best move"]
        # A chart is for one set of rules: those last practised.
        self._rules = moves[-1].rules if moves else None
        self._cells: dict[tuple[int, int], list[bool]] = defaultdict(list)
        for answer in moves:
            if answer.rules == self._rules:
                self._cells[cell_of(answer)].append(answer.right)

    def rows(self) -> list[dict[str, str | int]]:
        """A flat dict for each quiz and drill, ready for `pandas.DataFrame`."""
        return [grade(title, each) for (_, title), each in counting(self._answers).items()]

    def _sections(self) -> list[Section]:
        if not self._answers:
            return [Section([f"There are no answers in {self._path.name} yet. Try a quiz."])]
        days: dict[str, list[Answer]] = defaultdict(list)
        for answer in self._answers:
            days[answer.time.date().isoformat()].append(answer)
        by_day = [[day, *accuracy(days[day])] for day in sorted(days)[-_DAYS_SHOWN:]]
        rows = self.rows()
        keys = COLUMNS[:-1] if any(row["student"] for row in rows) else COLUMNS[1:-1]
        sections = [
            Section(["Quizzes and drills:"], grades_table(rows, keys)),
            Section(["By day:"], [["day", "right", "accuracy"], *by_day], (1, 2)),
        ]
        shares = {cell: sum(marks) / len(marks) for cell, marks in self._cells.items()}
        if weak := sorted((cell for cell in shares if shares[cell] < 1), key=shares.__getitem__):
            names = [f"{ROWS[row]} against {CARDS[up].rank}" for row, up in weak[:_WEAK_SHOWN]]
            sections.append(Section([f"Weakest hands: {listed(names)}."]))
        return sections

    def _cell(self, row: int, up: int) -> Cell:
        marks = self._cells.get((row, up))
        return Cell(f"{sum(marks)}/{len(marks)}", marked=not all(marks)) if marks else Cell("")

    def __repr__(self) -> str:
        return report_text(self._sections())

    def _repr_html_(self) -> str:
        if self._rules is None:
            return report_html(self._sections())
        key = f"Right out of asked, under {rules_name(self._rules)} rules. Red cells have a miss."
        grid = grid_html(self._rules, self._cell, key=False)
        return report_html([*self._sections(), Section([key])]) + grid


def cell_of(answer: Answer) -> tuple[int, int]:
    hand, up = hand_of(answer.facts["hand"]), hand_of(answer.facts["dealer"]).cards[0]
    return row_of(hand, answer.rules), column(up)


@checks_keywords
def progress(path: str | os.PathLike[str] | None = None) -> Progress:
    """What your quizzes and drills have saved, by default in the working folder."""
    file = read_save(True if path is None else Path(path))
    assert file is not None
    if path is not None and not Path(path).expanduser().exists():
        raise ValueError(f"There is no progress file at {file}.")
    return Progress(file, read_progress(file).answers)
