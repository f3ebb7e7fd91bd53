"""A gradebook's export: reading its students and columns, and writing marks to import."""

import csv
import io
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..teaching.attempts import same_student
from ..text.files import decoded, is_a_workbook, start_of
from ..text.money import exact_number
from ..text.reports import csv_text
from ..text.words import isolated, quoted

LARGEST_ROSTER = 10_000_000  # Bytes.
POINTS_POSSIBLE = "Points Possible"  # The row in which Canvas gives each assignment's maximum.

_CANVAS_FILE = re.compile(r"(?!anon_)\w*?_(?P<late>LATE_|late_)?(?P<id>\d+)_\d+_")
_MOODLE_FILE = re.compile(r"(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_")
_CANVAS_HEADINGS = (["student", "id"], ["lastname", "firstname", "id"])  # How they start.
_WHOLE_NAME = re.compile(r"student|(full |student )?name")
_PART_OF_A_NAME = re.compile(r"(first|last|given|family) ?name|surname")
_ID = re.compile(r"sid|identifier|user ?name|login|e-?mail( address)?|[^:(]{0,12}\bid\b[^:(]{0,8}")
_EMAIL = re.compile(r"\S+@\S+")
_MARK = re.compile(r"-?[\d.,]*%?|EX", re.IGNORECASE)
_OFTEN_EMPTY = ("institution", "department")  # Moodle columns, not to be taken for assignments.
_TEST_STUDENT = "student test"  # The teacher's own account in Canvas.
_LINES_ABOVE_THE_HEADING = 10


class Sender(NamedTuple):
    """What Canvas or Moodle wrote in a file's name."""

    id: str = ""
    name: str = ""
    late: bool = False


def sender_of(file: str) -> Sender:
    for part in PurePosixPath(file).parts:
        if moodle := _MOODLE_FILE.match(part):
            return Sender(moodle["id"], name=moodle["name"])
        if canvas := _CANVAS_FILE.match(part):
            return Sender(canvas["id"], late=bool(canvas["late"]))
    return Sender()


class Student(NamedTuple):
    cells: tuple[str, ...]
    row: int
    name: str

    @property
    def is_a_test_account(self) -> bool:
        return _words(self.name) == _TEST_STUDENT


class Column(NamedTuple):
    """One that holds marks."""

    place: int
    heading: str
    maximum: str  # As it is written, or nothing if the export does not say.

    @property
    def bare(self) -> str:
        """The heading without its suffix: Canvas's "(5512)" or Moodle's "(Real)"."""
        return re.sub(r" \((\d+|Real)\)$", "", self.heading)

    @property
    def title(self) -> str:
        """Both "homework 1 (5512)" and "Assignment: homework 1 (Real)" are "homework 1"."""
        return self.bare.removeprefix("Assignment: ")


class Roster:
    """`identity` lists the columns that an import needs, and `assignments` those with marks."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser()
        text, self.encoding = _text_of(self.path)
        self.separator, (self.heading, *rows) = _rows_in(text, self.path.name)
        words = self._words = [cell.strip().casefold() for cell in self.heading]
        self.is_canvas = any(words[: len(start)] == start for start in _CANVAS_HEADINGS)
        self.is_a_worksheet = {"identifier", "grade", "maximum grade"} <= set(words)
        self.points_row = next(
            (row for row in rows[:5] if POINTS_POSSIBLE in map(str.strip, row)), None
        )
        # Moodle's headings are in the site's language, but its first two columns are the name.
        names = self._places(_WHOLE_NAME)[:1] or self._places(_PART_OF_A_NAME) or [0, 1]
        if (self.points_row and not self.is_canvas) or not all(words[place] for place in names):
            raise ValueError(
                f"The heading of {self.path.name} must start with the students' names. "
                "Give the gradebook's export unchanged."
            )
        self.students = [
            Student(tuple(cells), row, name)
            for row, cells in enumerate(rows)
            if (name := " ".join(" ".join(cells[place] for place in names).split()))
            and (not self.is_canvas or cells[words.index("id")].strip())  # Not Canvas's own rows.
        ]
        if not self.students:
            raise ValueError(f"{path} has no students. Give the gradebook's export, as CSV.")
        self.ids = [place for place in range(len(words)) if self._holds_ids(place)]
        self.identity = sorted({*names, *self.ids, *self._also_needed()})
        self.assignments = self._assignments()
        self._index_students()

    @property
    def is_unicode(self) -> bool:
        return self.encoding.casefold().startswith("utf")

    def called(self, name: str) -> list[Student]:
        """By a name in any order, a login, an email address or an id. Accents only break ties."""
        return self._by_spelling.get(_words(name)) or self._by_letters.get(_letters(name), [])

    def senders_of(self, file: str) -> list[Student]:
        """Who a file's name or folder could mean."""
        sender, path = sender_of(file), PurePosixPath(file)
        names = [sender.name] if sender.id else [*path.parts[:-1], path.stem]
        return self._by_id.get(sender.id) or next(filter(None, map(self.called, names)), [])

    def columns_for(self, quiz: str) -> list[Column]:
        """The columns with the quiz's name. Moodle's worksheet has only one, whatever the name."""
        return [each for each in self.assignments if each.title == quiz or self.is_a_worksheet]

    def _places(self, heading: re.Pattern[str]) -> list[int]:
        return [place for place, word in enumerate(self._words) if heading.fullmatch(word)]

    def _cells(self, place: int) -> list[str]:
        """The cells that are not empty."""
        return [cell for student in self.students if (cell := student.cells[place].strip())]

    def _holds_ids(self, place: int) -> bool:
        if _ID.fullmatch(self._words[place]):
            return True
        cells = self._cells(place)
        return bool(cells) and all(map(_EMAIL.fullmatch, cells)) and not self.is_canvas

    def _also_needed(self) -> list[int]:
        """The other columns that the gradebook's import insists on."""
        if self.is_canvas and "section" in self._words:
            return list(range(self._words.index("section") + 1))
        return self._places(re.compile(r"last modified \(grade\)"))

    def _assignments(self) -> list[Column]:
        if self.is_a_worksheet:
            grade, out_of = self._words.index("grade"), self._words.index("maximum grade")
            return [Column(grade, self.heading[grade], self.students[0].cells[out_of].strip())]
        found = []
        for place, heading in enumerate(map(str.strip, self.heading)):
            maximum = self.points_row[place].strip() if self.points_row else ""
            if self.is_canvas:
                has_marks = maximum[:1].isdecimal() or bool(re.search(r"\(\d+\)$", heading))
            else:
                has_marks = heading.endswith(")") or all(map(_MARK.fullmatch, self._cells(place)))
            if has_marks and place not in self.identity and heading.casefold() not in _OFTEN_EMPTY:
                found.append(Column(place, heading, maximum))
        return [column for column in found if column.heading]

    def _index_students(self) -> None:
        self._by_id: dict[str, list[Student]] = defaultdict(list)
        self._by_spelling: dict[str, list[Student]] = defaultdict(list)
        self._by_letters: dict[str, list[Student]] = defaultdict(list)
        # These two have the number that is in the names of the hand-ins.
        numbered = "id" if self.is_canvas else "identifier" if self.is_a_worksheet else ""
        for student in self.students:
            known_as = [student.name, *(student.cells[place] for place in self.ids)]
            for index, key in [(self._by_spelling, _words), (self._by_letters, _letters)]:
                for name in set(map(key, known_as)) - {""}:
                    index[name].append(student)
            if numbered and (id := re.sub(r"\D", "", student.cells[self._words.index(numbered)])):
                self._by_id[id].append(student)


def _words(name: str) -> str:
    """The same for "Ruiz, Ana" and "ana ruiz"."""
    return " ".join(sorted(re.findall(r"[^\s,_-]+", same_student(name))))


def _letters(name: str) -> str:
    """The same for "Seán O'Brien" and "Sean OBrien"."""
    return _words("".join(map(_without_accent, re.sub("['`\u00b4\u02bc\u2018\u2019]", "", name))))


def _without_accent(letter: str) -> str:
    """By its Unicode name, since some letters, such as Ł, have no accent to take off."""
    if unicodedata.combining(letter):
        return ""
    plain = re.match(r"LATIN \w+ LETTER (?:DOTLESS )?(\w)\b", unicodedata.name(letter, ""))
    return plain[1] if plain else letter


def _text_of(path: Path) -> tuple[str, str]:
    content = start_of(path, LARGEST_ROSTER, "roster")
    if is_a_workbook(content):
        raise ValueError(f"The roster {path.name} is a workbook. Export it as CSV.")
    if len(content) > LARGEST_ROSTER:
        raise ValueError(f"A roster can have {LARGEST_ROSTER // 10**6} MB at most.")
    return decoded(content)


def _rows_in(text: str, file: str) -> tuple[str, list[list[str]]]:
    """The separator, and the rows from the heading on, all of one width."""

    def rows_by(separator: str, most: int | None = None) -> list[list[str]]:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        return _from_the_heading(list(islice(filter(any, reader), most)))

    try:
        tops = {each: rows_by(each, _LINES_ABOVE_THE_HEADING + 1) or [[]] for each in ",;\t"}
        separator = max(tops, key=lambda each: (_is_a_heading(tops[each][0]), len(tops[each][0])))
        rows = rows_by(separator)
    except csv.Error as error:
        raise ValueError(f"The roster {file} is not a CSV that can be read: {error}.") from None
    if not rows:
        raise ValueError(f"{file} needs a heading, with the students' names first.")
    width = len(rows[0])
    for row in rows:
        if any(row[width:]):
            raise ValueError(f"The row for {row[0]!r} in {file} has more cells than its heading.")
    return separator, [[*row, *[""] * width][:width] for row in rows]


def _from_the_heading(rows: list[list[str]]) -> list[list[str]]:
    """Drop rows above the heading. If none has a name column, use the first with 2+ cells."""
    top = list(enumerate(rows[: _LINES_ABOVE_THE_HEADING + 1]))
    starts = [place for place, row in top if _is_a_heading(row)]
    starts += [place for place, row in top if sum(map(bool, row)) > 1]
    return rows[starts[0] :] if starts else []


def _is_a_heading(row: list[str]) -> bool:
    words = (cell.strip().casefold() for cell in row)
    return any(_WHOLE_NAME.fullmatch(word) or _PART_OF_A_NAME.fullmatch(word) for word in words)


# The file that takes marks back into a gradebook.
#
# An import sets every cell that it is given, even a blank one, and the export may be old. So this
# has only the columns that were graded, and only the students who get a mark.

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
            found = roster.columns_for(quiz)
        else:
            found = [each for each in roster.assignments if each.heading == heading] or [
                each for each in roster.assignments if heading in (each.bare, each.title)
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


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else None
