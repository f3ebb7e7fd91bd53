"""Finding the cells in a chart's file, however it is laid out."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ....text.answers import tidy
from ....text.quoting import quoted
from ....text.words import present
from ..codes import read_code
from .entries import Entry, hands_named, row_pointed_to
from .labels import own_block, read_hands, read_title, read_up
from .lines import SEPARATORS, cells_in, has_a_run_of_answers, is_an_answer, words_in

_MOST_GRIDS, _MOST_LABEL_CELLS = 12, 12  # Side by side.
_POINTS_TO = re.compile(
    r",? (?:same as|see|use|(?:(?:play|treat)(?:ed)? (?:it )?)?(?:as|like)) (?:an? )?"
)
_COLUMN_NAMES = {
    "kind": r"(hand )?(type|kind)|category",
    "hand": r"(player'?s? ?)?(hand|total|sum|value)|player|hand (total|value)",
    "up": r"(dealer'?s? ?)?(up ?card|up|card|shows|showing)|dealer",
    "move": r"(best )?(move|action|play|decision)",
}


def entries_of(text: str) -> list[Entry]:
    lines = text.splitlines()
    for separator in SEPARATORS:
        rows = cells_in(lines, separator)
        if entries := _one_row_a_cell(rows) or list(_grids(rows, by_spaces=separator == " ")):
            _check_none_is_left_out(lines, entries)
            return entries
    raise ValueError(_why_there_is_no_chart(text))


def _check_none_is_left_out(lines: list[str], entries: list[Entry]) -> None:
    read, codes = {entry.line for entry in entries}, {entry.text for entry in entries}
    for number, line in enumerate(lines, 1):
        if number not in read and has_a_run_of_answers(words_in(line), codes):
            raise ValueError(
                f"Line {number} has moves, but is not a row of the chart. Put it under the heading "
                "of up cards, with its hand first and the same separators as the other rows."
            )


def _why_there_is_no_chart(text: str) -> str:
    if numbers := re.match(r"\s*(\d)([,;\t ]+\d){5}", text):
        return (
            f"Row 1, column 1: {numbers[1]!r} could mean any move, and nothing says which hand it "
            "is for. Use letters (H, S, D, P, R), name each row, and put the up cards on top."
        )
    if re.match(r'\s*+[{\[]\s*+["{\[]', text):
        return (
            "That is JSON, which is not read. Write the chart as CSV: a first line of "
            '"hand,2,3,4,5,6,7,8,9,10,A", and then a line for each hand.'
        )
    for number, words in enumerate(map(words_in, text.splitlines()), 1):
        named = (read_hands(" ".join(words[:size]), None) for size in (1, 2))
        if has_a_run_of_answers(words) and any(named):
            return (
                f"Line {number} is a row of a chart, but the heading is missing. Add a line above "
                "it with the up cards in the order of your columns, as in "
                '"hand,2,3,4,5,6,7,8,9,10,A".'
            )
    return (
        "No chart was found. It needs a heading of up cards (2 to 10, and A) with a row for each "
        "hand, or columns called hand, up and move."
    )


def _one_row_a_cell(rows: list[list[str]]) -> list[Entry]:
    places: dict[str, int] = {}
    entries = []
    for line, cells in enumerate(rows, 1):
        named = {
            name: place
            for place, cell in enumerate(cells)
            for name, pattern in _COLUMN_NAMES.items()
            if cell and re.fullmatch(pattern, tidy(cell).replace("_", " "))
        }
        if named.keys() >= {"hand", "up", "move"}:
            places = named
        elif places and any(cells):
            by_place = dict(enumerate(cells))
            kind, label, up, text = (by_place.get(places.get(n, -1), "") for n in _COLUMN_NAMES)
            hand, block = own_block(label, read_title(kind))
            if (column := read_up(up)) is not None and (block or not kind):
                hands = hands_named(hand, block, line)
                entries.append(Entry(line, f"{kind} {label}".strip(), hands, column, text, block))
            elif read_hands(hand, block) or is_an_answer(text):
                no_card, no_kind = (
                    f"{quoted(up)} is not an up card",
                    f"{quoted(kind)} is no kind of hand",
                )
                what = no_card if column is None else no_kind
                raise ValueError(f"Row {quoted(label)} (line {line}): {what}.")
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
        if is_card and len(set(names)) == len(names) > 1:
            corner = " ".join(cells[max(start, place - _MOST_LABEL_CELLS) : place])
            block = read_title(corner) or title
            if (block == "surrender" or len(names) >= 5) and not read_hands(corner, block):
                grids.append(_Grid(start, place, [read_up(name) or 0 for name in names], block))
                start = place + len(names)
        place += len(names)
    if len(grids) > _MOST_GRIDS:
        raise ValueError(f"A chart can have {_MOST_GRIDS} blocks side by side at most.")
    if grids and grids[0].first == 0:  # There is no corner cell, so the rest are one place along.
        return [grid._replace(first=grid.first + 1) for grid in grids[:1]]
    return grids


def _grids(rows: list[list[str]], by_spaces: bool) -> Iterator[Entry]:
    grids: list[_Grid] = []
    title = None
    for line, cells in enumerate(rows, 1):
        if len(set(cells)) > 2 and (heading := _heading(cells, title)):
            grids, title = heading, None
        elif opened := _title_in(cells):
            grids, title = [grid._replace(block=opened) for grid in grids], opened
        elif any(cells):
            for grid in grids:
                own = cells if grid is grids[-1] else cells[: grid.first + len(grid.ups) + 1]
                entries = _pointer(own, grid, line) or _row(cells, grid, grids, line, by_spaces)
                title = None if entries else title
                yield from entries


def _title_in(cells: list[str]) -> str | None:
    """The block that a line opens. "Surrender" does, but "surrender 16,,,surrender" is a row."""
    filled = present(*cells)
    is_a_row = len(cells) > 2 and re.search(r"\d", cells[0]) and any(map(is_an_answer, filled[1:]))
    return None if is_a_row or has_a_run_of_answers(filled) else read_title(" ".join(filled))


def _pointer(cells: list[str], grid: _Grid, line: int) -> list[Entry]:
    """A row such as "5-5: same as 10". A merged cell may have been saved once for each column."""
    said = tidy(" ".join(each for each, _ in groupby(present(*cells[grid.start :]))))
    label, *others = _POINTS_TO.split(said, maxsplit=1)
    if not others or grid.block == "surrender" or not (rows := read_hands(label, grid.block)):
        return []
    other = row_pointed_to(others[0], rows, line)
    return [Entry(line, label, rows, up, f"same as {other}", grid.block, other) for up in grid.ups]


def _row(
    cells: list[str], grid: _Grid, grids: list[_Grid], line: int, by_spaces: bool
) -> list[Entry]:
    label, codes = _parted(cells, grid, by_spaces)
    hand, block = own_block(label, grid.block)
    if not label and _has_moves(codes) and len(grids) == 1:
        raise ValueError(f"Line {line} has moves, but does not say for which hand.")
    # "Split 8s" with no answers after it is advice, and not a row.
    is_a_hand = read_hands(hand, block) and (hand == label or any(map(is_an_answer, codes)))
    if not (is_a_hand or _is_data(label, codes[: len(grid.ups)])):
        return []
    hands, extra = hands_named(hand, block, line), codes[len(grid.ups) :]
    if extra and is_an_answer(extra[0]) and grid is grids[-1]:
        raise ValueError(f"Row {quoted(label)} (line {line}) has too many moves.")
    padded = [*codes, *[""] * len(grid.ups)]
    return [
        Entry(line, label, hands, up, code, block)
        for up, code in zip(grid.ups, padded, strict=False)
    ]


def _parted(cells: list[str], grid: _Grid, by_spaces: bool) -> tuple[str, list[str]]:
    """A row's label, and the cells after it."""
    if by_spaces:
        first = next((n for n in range(1, len(cells)) if is_an_answer(cells[n])), len(cells))
        return " ".join(cells[:first]), cells[first:]
    label, codes = " ".join(present(*cells[grid.start : grid.first])), cells[grid.first :]
    # A label such as A,7 whose comma was not quoted.
    if codes and read_up(codes[0].rstrip("+")) is not None:
        whole = f"{label},{codes[0]}"
        if read_hands(*own_block(whole, grid.block)):
            return whole, codes[1:]
    return label, codes


def _has_moves(cells: list[str]) -> bool:
    return sum(read_code(cell) is not None for cell in cells) >= 3


def _is_data(label: str, codes: list[str]) -> bool:
    """Whether a line whose label is no hand still answers for the up cards, and is not a key."""
    if has_a_run_of_answers(codes):
        return True
    if "=" in label + "".join(codes):
        return False
    if _has_moves(codes):
        return True
    # A row of surrenders may leave most of its cells empty.
    only_answers = all(is_an_answer(code) or code in ("", "-") for code in codes)
    is_a_key = is_an_answer(label) or tidy(label) in ("", "key", "legend")
    return only_answers and any(map(is_an_answer, codes[1:])) and not is_a_key
