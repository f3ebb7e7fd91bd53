"""Finding the cells in a chart's file, however it is laid out."""

import csv
import os
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ....text.answers import tidy
from ....text.files import decoded
from ....text.quoting import quoted
from ....text.words import present
from ...exact.hands import CARDS
from ..cells import Row
from ..codes import read_code
from .labels import is_a_date, read_hands, read_title, read_up

LARGEST_FILE = 200_000  # Bytes. A chart with one row for each cell has about 10,000.
_SEPARATORS = ",;\t| "
_COLUMN_NAMES = {
    "kind": r"(hand )?(type|kind)|category",
    "hand": r"(player'?s? ?)?(hand|total|sum|value)|player|hand (total|value)",
    "up": r"(dealer'?s? ?)?(up ?card|up|card|shows|showing)|dealer",
    "move": r"(best )?(move|action|play|decision)",
}


class Entry(NamedTuple):
    """One cell of the file."""

    line: int
    label: str
    rows: list[Row]
    up: int
    text: str
    block: str | None

    @property
    def place(self) -> str:
        return f"Row {quoted(self.label)} (line {self.line}), column {CARDS[self.up].rank}"


def read_source(source: object) -> tuple[str, str]:
    """A chart's text, and a title for it."""
    title, content = "Your chart", source
    if hasattr(source, "to_csv") and hasattr(source, "index"):
        content = source.to_csv(index=type(source.index).__name__ != "RangeIndex")
    elif isinstance(source, os.PathLike) or (
        isinstance(source, str) and not re.search("[\r\n]", source)
    ):
        path = Path(source).expanduser()
        try:
            with path.open("rb") as file:
                title, content = path.name, file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise ValueError(
                f"Cannot read the file {quoted(str(path))}: {error.strerror}."
            ) from None
    if not isinstance(content, str | bytes):
        raise TypeError(f"Give a path, pasted text or a DataFrame, not {quoted(source)}.")
    if content[:4] in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        raise ValueError(
            "That is a workbook, not a CSV. In the spreadsheet, save the sheet as CSV."
        )
    if len(content) > LARGEST_FILE:
        raise ValueError(f"A chart can have {LARGEST_FILE // 1000} KB at most.")
    text = decoded(content) if isinstance(content, bytes) else content
    return re.sub("[\0\ufeff\u200b]", "", text), title


def entries_of(text: str) -> list[Entry]:
    lines = text.splitlines()
    for separator in _SEPARATORS:
        rows = _without_empty_columns([_split(line, separator) for line in lines])
        if entries := _one_row_a_cell(rows) or list(_grids(rows, by_spaces=separator == " ")):
            return entries
    if numbers := re.match(r"\s*(\d)([,;\t ]+\d){5}", text):
        raise ValueError(
            f"Row 1, column 1: {numbers[1]!r} could mean any move, and nothing says which hand it "
            "is for. Use letters (H, S, D, P, R), name each row, and put the up cards on top."
        )
    raise ValueError(
        "No chart was found. It needs a heading of up cards (2 to 10, and A) with a row for each "
        "hand, or columns called hand, up and move."
    )


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        cells = [line]
    return [cell.strip().lstrip("'").strip() for cell in cells]


def _without_empty_columns(rows: list[list[str]]) -> list[list[str]]:
    used = {0} | {place for cells in rows for place, cell in enumerate(cells) if cell}
    return [[cell for place, cell in enumerate(cells) if place in used] for cells in rows]


def _hands(label: str, block: str | None, line: int) -> list[Row]:
    if rows := read_hands(label, block):
        return rows
    if is_a_date(label):
        raise ValueError(
            f"Row {quoted(label)} (line {line}) is a date: a spreadsheet turns 8-8 into one. "
            'Write "pair 8", or "13 to 16" for a range.'
        )
    raise ValueError(
        f"Row {quoted(label)} (line {line}) is not a hand that can be read. "
        'Write "hard 16", "soft 18", "pair 8", "17+" or "13 to 16".'
    )


def _one_row_a_cell(rows: list[list[str]]) -> list[Entry]:
    places: dict[str, int] = {}
    entries = []
    for line, cells in enumerate(rows, 1):
        named = {
            name: place
            for place, cell in enumerate(cells)
            for name, pattern in _COLUMN_NAMES.items()
            if re.fullmatch(pattern, tidy(cell).replace("_", " "))
        }
        if named.keys() >= {"hand", "up", "move"}:
            places = named
        elif places and len(cells) > max(places.values()) and cells[places["up"]]:
            kind, label, up, text = (cells[places[n]] if n in places else "" for n in _COLUMN_NAMES)
            block = read_title(kind)
            if (column := read_up(up)) is None or (kind and not block):
                what = (
                    f"{quoted(up)} is not an up card"
                    if column is None
                    else f"{quoted(kind)} is no kind of hand"
                )
                if read_hands(label, block) or read_code(text):
                    raise ValueError(f"Row {quoted(label)} (line {line}): {what}.")
                continue
            entries.append(
                Entry(
                    line, f"{kind} {label}".strip(), _hands(label, block, line), column, text, block
                )
            )
    return entries


class _Grid(NamedTuple):
    """A run of up cards in a heading. Its labels are in the columns from `start` to `first`."""

    start: int
    first: int
    ups: list[int]
    block: str | None


def _heading(cells: list[str], title: str | None) -> list[_Grid]:
    grids, start, place = [], 0, 0
    for is_card, run in groupby(cells, key=lambda cell: read_up(cell) is not None):
        names = list(run)
        block = read_title(" ".join(cells[start:place])) or title
        enough = len(set(names)) == len(names) >= (2 if block == "surrender" else 5)
        if is_card and enough and not read_hands(" ".join(cells[start:place]), block):
            grids.append(_Grid(start, place, [read_up(name) or 0 for name in names], block))
            start = place + len(names)
        place += len(names)
    if grids and grids[0].first == 0:  # There is no corner cell, so the rest are one place along.
        return [grid._replace(first=grid.first + 1) for grid in grids[:1]]
    return grids


def _grids(rows: list[list[str]], by_spaces: bool) -> Iterator[Entry]:
    grids: list[_Grid] = []
    title = None
    for line, cells in enumerate(rows, 1):
        if len(set(cells)) > 2 and (heading := _heading(cells, title)):
            grids, title = heading, None
        elif not _has_moves(cells) and (opened := read_title(" ".join(cells))):
            grids, title = [grid._replace(block=opened) for grid in grids], opened
        else:
            for number, grid in enumerate(grids):
                label, codes = _parted(cells, grid, by_spaces)
                is_data = _has_moves(codes)
                if is_data and not label and len(grids) == 1:
                    raise ValueError(f"Line {line} has moves, but does not say for which hand.")
                if read_hands(label, grid.block) or (is_data and "=" not in "".join(cells)):
                    title, hands = None, _hands(label, grid.block, line)
                    extra = [code for code in codes[len(grid.ups) :][:1] if read_code(code)]
                    if extra and number == len(grids) - 1:
                        raise ValueError(f"Row {quoted(label)} (line {line}) has too many moves.")
                    for up, code in zip(grid.ups, [*codes, *[""] * len(grid.ups)], strict=False):
                        yield Entry(line, label, hands, up, code, grid.block)


def _parted(cells: list[str], grid: _Grid, by_spaces: bool) -> tuple[str, list[str]]:
    """A row's label, and the cells after it."""
    if by_spaces:
        first = next((n for n in range(1, len(cells)) if _is_a_move(cells[n])), len(cells))
        return " ".join(cells[:first]), cells[first:]
    label, codes = " ".join(present(*cells[grid.start : grid.first])), cells[grid.first :]
    # A label such as A,7 whose comma was not quoted.
    if (
        codes
        and read_up(codes[0].rstrip("+")) is not None
        and read_hands(f"{label},{codes[0]}", grid.block)
    ):
        return f"{label},{codes[0]}", codes[1:]
    return label, codes


def _has_moves(cells: list[str]) -> bool:
    return sum(read_code(cell) is not None for cell in cells) >= 3


def _is_a_move(text: str) -> bool:
    return read_code(text) is not None or tidy(text) in ("y", "n", "yes", "no", "y/n")
