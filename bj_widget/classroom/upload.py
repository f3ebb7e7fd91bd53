"""The file that takes marks back into a gradebook.

An import sets every cell that it is given, even a blank one, and the export may be old. So this
has only the columns that were graded, and only the students who get a mark.
"""

import re
from collections.abc import Mapping

from ..text.money import exact_number
from ..text.reports import csv_text
from ..text.words import isolated, quoted
from .roster import POINTS_POSSIBLE, Column, Roster, Student

_EXCUSED, _NO_MARK = "EX", ("", "-")


class Upload:
    """`notes` say what it will change, and what it leaves as it is."""

    def __init__(self, roster: Roster, replace: bool) -> None:
        self._roster, self._replace = roster, replace
        self._columns: list[tuple[Column, dict[Student, str]]] = []
        self.notes: list[str] = []

    def add(
        self, quiz: str, right: Mapping[Student, int], length: int, heading: object, points: object
    ) -> None:
        """Fill a column: the one with this `heading`, or else the one named for the quiz."""
        column = self._column_for(quiz, heading)
        maximum = self._maximum(column, points, length)
        scaled = f" They are scaled from {length}." if maximum != length else ""
        where = "a new column" if self._is_new(column) else "the column"
        self.notes.append(
            f"The marks for {quoted(quiz)} are in {where} {quoted(column.heading)}, "
            f"out of {maximum:g}.{scaled}"
        )
        marks = {}
        for student, score in right.items():
            mark, had = round(score * maximum / length, 2), self._had(student, column).strip()
            has = f"{isolated(student.name)} has {had} there"
            if had.upper() == _EXCUSED:
                self.notes.append(f"{has}, which is kept.")
            elif had in _NO_MARK or _number(had) == mark:
                marks[student] = self._written(mark)
            elif self._replace:
                marks[student] = self._written(mark)
                self.notes.append(f"{has}, which is replaced by {mark:g}.")
            else:
                self.notes.append(f"{has}, which is kept. With --replace it would be {mark:g}.")
        if self._is_new(column):
            column = column._replace(maximum=self._written(maximum))
        self._columns.append((column, marks))

    def text(self) -> str:
        roster, columns = self._roster, self._columns

        def row(cells: list[str] | tuple[str, ...], graded: list[str]) -> list[str]:
            return [*(cells[place] for place in roster.identity), *graded]

        rows = [row(roster.heading, [column.heading for column, _ in columns])]
        if roster.is_canvas:
            label = [f"    {POINTS_POSSIBLE}", *[""] * len(roster.heading)]
            rows.append(row(label, [column.maximum for column, _ in columns]))
        rows += [
            row(each.cells, [marks.get(each, self._had(each, column)) for column, marks in columns])
            for each in roster.students
            if any(each in marks for _, marks in columns)
        ]
        return csv_text(rows, roster.separator)

    def _column_for(self, quiz: str, heading: object) -> Column:
        roster = self._roster
        if heading is None:
            found = columns_for(quiz, roster)
        else:
            found = [each for each in roster.assignments if each.heading == heading] or [
                each for each in roster.assignments if heading in (_bare(each), _title(each))
            ]
        if len(found) == 1:
            return found[0]
        if not found and (heading == quiz or not roster.assignments):
            return Column(len(roster.heading), str(heading or quiz), "")
        how_many = "More than one" if found else "No"
        headings = "".join(f"\n  {each.heading}" for each in found or roster.assignments)
        to_add = "" if found else f"\nTo add a new column, give --column {quoted(quiz)}."
        raise ValueError(
            f"{how_many} column of {roster.path.name} is called {quoted(heading or quiz)}. "
            f"Say which gets the marks with --column, or column= in Python:{headings}{to_add}"
        )

    def _maximum(self, column: Column, points: object, length: int) -> float:
        known = _number(column.maximum)
        if points is None:
            if known or self._is_new(column):
                return known or length
            raise ValueError(
                f"{self._roster.path.name} does not say what {quoted(column.heading)} is out of. "
                "Give its maximum with --points, or points= in Python."
            )
        if (given := float(exact_number(points, "points"))) <= 0:
            raise ValueError(f"points must be more than 0, not {quoted(points)}.")
        if known and given != known:
            raise ValueError(f"{quoted(column.heading)} is out of {known:g}, not {given:g}.")
        return given

    def _is_new(self, column: Column) -> bool:
        return column not in self._roster.assignments

    def _had(self, student: Student, column: Column) -> str:
        return "" if self._is_new(column) else student.cells[column.place]

    def _written(self, mark: float) -> str:
        """With a decimal comma, if the export has them."""
        text = f"{mark:.2f}".rstrip("0").rstrip(".")
        has_commas = any("," in column.maximum for column in self._roster.assignments)
        return text.replace(".", ",") if has_commas else text


def columns_for(quiz: str, roster: Roster) -> list[Column]:
    """The columns with the quiz's name. Moodle's worksheet has only one, whatever the name."""
    return [each for each in roster.assignments if _title(each) == quiz or roster.is_a_worksheet]


def _bare(column: Column) -> str:
    """Without Canvas's id, or Moodle's sign that the marks are numbers."""
    return re.sub(r" \((\d+|Real)\)$", "", column.heading)


def _title(column: Column) -> str:
    """Both "homework 1 (5512)" and "Assignment: homework 1 (Real)" are "homework 1"."""
    return _bare(column).removeprefix("Assignment: ")


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else None
