"""A gradebook's export: its students, and which of its columns are what."""

import csv
import io
import os
import re
import unicodedata
from collections import defaultdict
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..teaching.attempts import same_student
from ..text.files import decoded, is_a_workbook, start_of

LARGEST_ROSTER = 10_000_000  # Bytes.
POINTS_POSSIBLE = "Points Possible"  # The row in which Canvas gives each assignment's maximum.

_CANVAS_FILE = re.compile(r"(?!anon_)\w*?_(?P<late>LATE_|late_)?(?P<id>\d+)_\d+_")
_MOODLE_FILE = re.compile(r"(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_")
_WHOLE_NAME = re.compile(r"student|(full |student )?name")
_PART_OF_A_NAME = re.compile(r"(first|last|given|family) ?name|surname")
_ID = re.compile(r"sid|identifier|user ?name|login|e-?mail( address)?|[^:(]{0,12}\bid\b[^:(]{0,8}")
_EMAIL = re.compile(r"\S+@\S+")
_MARK = re.compile(r"-?[\d.,]*%?|EX", re.IGNORECASE)
_OFTEN_EMPTY = ("institution", "department")  # Moodle's, which would pass for unmarked work.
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


class Roster:
    """`identity` lists the columns that an import needs, and `assignments` those with marks."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser()
        text, self.encoding = _text_of(self.path)
        self.separator, (self.heading, *rows) = _rows_in(text, self.path.name)
        words = self._words = [cell.strip().casefold() for cell in self.heading]
        self.is_canvas = words[:2] == ["student", "id"] or words[:3] == [
            "lastname",
            "firstname",
            "id",
        ]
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
    """A title may stand above it. In another language, it is the first row with several cells."""
    top = list(enumerate(rows[: _LINES_ABOVE_THE_HEADING + 1]))
    starts = [place for place, row in top if _is_a_heading(row)]
    starts += [place for place, row in top if sum(map(bool, row)) > 1]
    return rows[starts[0] :] if starts else []


def _is_a_heading(row: list[str]) -> bool:
    words = (cell.strip().casefold() for cell in row)
    return any(_WHOLE_NAME.fullmatch(word) or _PART_OF_A_NAME.fullmatch(word) for word in words)
