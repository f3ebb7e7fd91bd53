"""Reading a list of index plays: its lines, or its table."""

import csv
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...text.answers import tidy
from ...text.files import is_a_data_frame, text_in
from ...text.inputs import read_text
from ...text.markup import without_emphasis
from ...text.quoting import quoted
from ...text.words import counted, present
from .count import Count
from .notation import Written, read_play

MOST_LINES, LONGEST_LINE = 1_000, 300
_MOST_PROBLEMS_LISTED = 50
_FILE_NAME = re.compile(r"[^\r\n#]*\.(txt|md|csv|tsv|xlsx?)", re.IGNORECASE)
_NUMBER_OR_BULLET = re.compile(r"^[ \t>]*(?:\(?\d+[.)](?!\d)|[-*+•·▪‣◦–—] |[•·▪‣◦①-⑳])")
_RULED_LINE = re.compile(r"[ \t|:=,;-]*")
_MAY_BE_A_PLAY = re.compile(r"(?i)count:|insur|\d.*\b(vs?|versus|against)\b|\d\D+\d.*\d|\dv")
_COLUMNS = {
    "remark": r"#|no|number|rank|order|priority|notes?|remarks?|comments?|gain|value|basic.*",
    "cell": r".* (vs?\.?|versus) .*",
    "hand": r"(your|player'?s?) ?(hand|total|cards)?|hand|total",
    "up": r"(dealer'?s? ?)?(up ?card|up|card|shows)|dealer'?s?|vs?",
    "index": r".*\b(index|tc|count)\b.*",
}
_SIDE_IN_A_HEADING = re.compile(
    r"[<>]=?|[≤≥]|\b(?:at or |or )?(?:above|below|over|under|more|less|higher|lower)\b"
    r"|\b(?:otherwise|else|running count|rc)\b"
)


class PlayList(NamedTuple):
    written: dict[int, Written]  # By line number.
    counts: set[Count]  # Any that a line such as "count: zen" names.
    problems: dict[int, str]

    def check(self) -> None:
        """Report every bad line at once."""
        lines = [f"Line {number}: {problem}" for number, problem in sorted(self.problems.items())]
        if len(lines) > 1:
            lines.insert(0, f"{counted(len(lines), 'line')} cannot be used.")
        if lines:
            raise ValueError("\n".join(lines[: _MOST_PROBLEMS_LISTED + 1]))


def read_list(source: object) -> PlayList:
    found = PlayList({}, set(), {})
    for number, line in _plays_in(_lines_of(source)):
        try:
            if line.casefold().startswith("count:"):
                found.counts.add(Count(line.partition(":")[2]))
            else:
                found.written[number] = read_play(line)
        except ValueError as problem:
            joint = ": " if str(problem)[0].isupper() else " "
            found.problems[number] = f"{quoted(line)}{joint}{problem}"
    if not any(found):
        raise ValueError('The list has no plays in it. Write one as "16 v 10: stand at 0".')
    return found


def _lines_of(source: object) -> list[str]:
    if isinstance(source, str) and len(source) < LONGEST_LINE and _FILE_NAME.fullmatch(source):
        source = Path(source)
    if isinstance(source, str | bytes | os.PathLike) or is_a_data_frame(source):
        source = text_in(source, "A list of plays", 100 * MOST_LINES).splitlines()
    if not isinstance(source, Iterable):
        raise TypeError(f"Give the plays as a list, as text or as a path, not {quoted(source)}.")
    lines = [read_text(line, "A play", LONGEST_LINE) for line in islice(source, MOST_LINES + 1)]
    if len(lines) > MOST_LINES:
        raise ValueError(f"A list can have {MOST_LINES:,} lines at most.")
    return [without_emphasis(line).strip("\ufeff\r\n ") for line in lines]


def _plays_in(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line that should be a play, with a table's row put in the same form as any other."""
    table: _Table | None = None
    heading = next((place for place, line in enumerate(lines) if _Table.opened_by(line)), 0)
    for number, line in enumerate(lines, 1):
        if number <= heading and not _MAY_BE_A_PLAY.search(line):
            continue  # A title above a table.
        if opened := _Table.opened_by(line):
            table = opened
        elif not _RULED_LINE.fullmatch(line):
            row = table.play_in(line) if table else None
            if text := _without_remark(_NUMBER_OR_BULLET.sub("", line) if row is None else row):
                yield number, text


def _without_remark(line: str) -> str:
    """A # starts a remark, unless it only numbers a play, as in "#2 16 v 10: stand at 0"."""
    if numbered := re.match(r"#\d+[.:)]?\s([^#]*)", line):
        with suppress(ValueError):
            read_play(numbered[1])
            return numbered[1].strip()
    return line.partition("#")[0].strip()


class _Table(NamedTuple):
    separator: str
    headings: list[str]

    @classmethod
    def opened_by(cls, line: str) -> "_Table | None":
        """The table that this line is the heading of, if it names an index and has no number."""
        for separator in "|\t;,":
            headings = [tidy(cell) for cell in _cells(line, separator)]
            names_an_index = "index" in map(_kind_of, headings)
            if len(headings) > 1 and names_an_index and not re.search(r"\d", line):
                return cls(separator, headings)
        return None

    def play_in(self, line: str) -> str | None:
        """None if the line is not one of its rows."""
        cells = _cells(line, self.separator)
        if len(cells) != len(self.headings):
            return None
        hand, up, rest = "", "", []
        for heading, cell in zip(self.headings, cells, strict=True):
            kind = _kind_of(heading)
            if kind == "remark" or _RULED_LINE.fullmatch(cell) or tidy(cell) in ("-", "n/a"):
                continue
            if kind == "up":
                up = f"v {cell}"
            elif kind in ("hand", "cell") and not hand:
                hand = cell
            else:  # A heading such as "Hit below" says what its cells mean.
                rest.append(" ".join([*_SIDE_IN_A_HEADING.findall(heading), cell]))
        if up and not hand and rest:
            hand = rest.pop(0)
        return ", ".join(present(" ".join(present(hand, up)), *rest))


def _cells(line: str, separator: str) -> list[str]:
    inside = line.removeprefix("|").removesuffix("|").replace("\r", " ").replace("\n", " ")
    return [
        cell.strip().lstrip("'") for cell in next(csv.reader([inside], delimiter=separator), [])
    ]


def _kind_of(heading: str) -> str | None:
    return next((kind for kind, names in _COLUMNS.items() if re.fullmatch(names, heading)), None)
