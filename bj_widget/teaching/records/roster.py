"""A class list from Canvas or Moodle: finding its students, and writing their marks into it."""

import csv
import io
import os
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...text.files import decoded, is_a_workbook, start_of
from ...text.report import csv_text
from .lines import same_student

LARGEST_ROSTER = 10_000_000  # Bytes.
_CANVAS_FILE = re.compile(r"(?!anon_)\w*?_(?P<late>LATE_|late_)?(?P<id>\d+)_\d+_")
_MOODLE_FILE = re.compile(r"(?P<name>[^/]+)_(?P<number>\d+)_assignsubmission_")
_POINTS = "Points Possible"


class Upload(NamedTuple):
    """What a platform wrote in a file's name."""

    sender: str = ""  # The same for all of one student's files.
    canvas_id: str = ""
    name: str = ""
    late: bool = False


def upload_of(file: str) -> Upload:
    for part in PurePosixPath(file).parts:
        if moodle := _MOODLE_FILE.match(part):
            return Upload(moodle["number"], name=moodle["name"])
        if canvas := _CANVAS_FILE.match(part):
            return Upload(canvas["id"], canvas_id=canvas["id"], late=bool(canvas["late"]))
    return Upload()


class Student(NamedTuple):
    row: int
    name: str
    id: str  # Canvas's own.
    known_as: frozenset[str]


class Roster:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._separator, self._rows = _read_rows(Path(path).expanduser())
        heading = [cell.strip().casefold() for cell in self._rows[0]]
        self._is_canvas = heading[:2] == ["student", "id"] or heading[:3] == [
            "lastname",
            "firstname",
            "id",
        ]
        # Moodle's headings are in the site's language, but its first two columns are the name.
        whole = [
            place for place, each in enumerate(heading) if each in ("student", "name", "full name")
        ]
        name_columns = whole[:1] or [0, 1]
        id_columns = [
            place for place, each in enumerate(heading) if re.search(r"\bid\b|user ?name", each)
        ]
        has_points = any(_POINTS in map(str.strip, row) for row in self._rows[:5])
        if not self._is_canvas and (has_points or not all(heading[:2])):
            raise ValueError(
                f"The heading of {path} is not as Canvas or Moodle writes it. It must be the first "
                "line, and start with the names. Give the export unchanged."
            )
        self.students = []
        for row, cells in enumerate(self._rows[1:], 1):
            name = " ".join(" ".join(cells[place] for place in name_columns).split())
            id = cells[heading.index("id")].strip() if self._is_canvas else ""
            others = [
                cell for place, cell in enumerate(cells) if place in id_columns or "@" in cell
            ]
            if name and (id or not self._is_canvas):  # Canvas's own rows have no id.
                self.students.append(
                    Student(row, name, id, frozenset(map(_key, [name, *others])) - {""})
                )
        if not self.students:
            raise ValueError(f"{path} has no students. Give the gradebook's export, as CSV.")

    def called(self, name: str) -> list[Student]:
        """By a name in any order, a login, an email address or an id."""
        key = _key(name)
        return [student for student in self.students if key in student.known_as]

    def senders_of(self, file: str) -> list[Student]:
        """Who a file's name or folder could mean."""
        upload = upload_of(file)
        if upload.canvas_id and (found := [s for s in self.students if s.id == upload.canvas_id]):
            return found
        path = PurePosixPath(file)
        names = [upload.name] if upload.sender else [*path.parts[:-1], path.stem]
        return next(filter(None, map(self.called, names)), [])

    def column_of(self, title: str) -> int | None:
        """Such as "homework 1 (5512)" or "Assignment: homework 1 (Real)"."""
        name = re.escape(same_student(title))
        in_moodle = rf"{name}|[^:]+: {name}( \((?!percentage|letter)[^()]*\))?"
        form = rf"{name}( \(\d+\))?" if self._is_canvas else in_moodle
        headings = enumerate(same_student(cell.strip()) for cell in self._rows[0])
        return next((place for place, each in headings if re.fullmatch(form, each)), None)

    def points_of(self, title: str) -> float:
        """What Canvas says that an assignment is out of, or 0 if it does not."""
        row, column = self._points_row(self._rows), self.column_of(title)
        written = row[column].strip() if row and column is not None else ""
        is_a_number = re.fullmatch(r"\d+([.,]\d+)?", written)
        return float(written.replace(",", ".")) if is_a_number else 0

    def with_marks(
        self, lengths: Mapping[str, int], right: Mapping[tuple[Student, str], int]
    ) -> str:
        """The same file, with only these quizzes' columns filled in or added."""
        rows = [row.copy() for row in self._rows]
        points_row = self._points_row(rows)
        new_row = [f"    {_POINTS}", *[""] * (len(rows[0]) - 1)]
        for title, length in lengths.items():
            if (column := self.column_of(title)) is None:
                column = len(rows[0])
                for row in (*rows, new_row):
                    row.append("")
                rows[0][column] = title
            points = self.points_of(title)
            if not points:
                (points_row or new_row)[column] = str(length)
            for student in self.students:
                if (student, title) in right:
                    rows[student.row][column] = self._number(
                        right[student, title] * (points or length) / length
                    )
        if self._is_canvas and not points_row:
            rows.insert(self.students[0].row, new_row)
        return csv_text(rows, self._separator)

    def _points_row(self, rows: list[list[str]]) -> list[str] | None:
        before = rows[1 : self.students[0].row]
        return next((row for row in before if _POINTS in map(str.strip, row)), None)

    def _number(self, mark: float) -> str:
        text = f"{mark:.2f}".rstrip("0").rstrip(".")
        has_commas = any(
            re.fullmatch(r"\d+,\d\d?", cell) for cell in self._points_row(self._rows) or ()
        )
        return text.replace(".", ",") if has_commas else text


def _key(name: str) -> str:
    """The same for "Ruiz, Ana" and "ana ruiz"."""
    return " ".join(sorted(re.findall(r"[^\s,_-]+", same_student(name))))


def _read_rows(path: Path) -> tuple[str, list[list[str]]]:
    content = start_of(path, LARGEST_ROSTER, "roster")
    if is_a_workbook(content):
        raise ValueError(f"The roster {path.name} is a workbook. Export it as CSV.")
    if len(content) > LARGEST_ROSTER:
        raise ValueError(f"A roster can have {LARGEST_ROSTER // 10**6} MB at most.")
    text = decoded(content).lstrip("\r\n")
    separator = max(",;\t", key=text.partition("\n")[0].count)
    try:
        rows = [
            row for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) if row
        ]
    except csv.Error as error:
        raise ValueError(
            f"The roster {path.name} is not a CSV that can be read: {error}."
        ) from None
    width = len(rows[0]) if rows else 0
    if width < 2 and not (rows and rows[0][0].strip().casefold() in ("student", "name")):
        raise ValueError(
            f"The first line of {path.name} must be its heading, with the names first."
        )
    for number, row in enumerate(rows, 1):
        if any(row[width:]):
            raise ValueError(f"Row {number} of {path.name} has more cells than its heading.")
    return separator, [[*row, *[""] * width][:width] for row in rows]
