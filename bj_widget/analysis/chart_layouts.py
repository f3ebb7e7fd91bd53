"""Finding the cells in a chart's file, however it is laid out."""

import csv
import os
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from ..text.answers import tidy
from ..text.files import text_in
from ..text.reports import without_emphasis
from ..text.words import present, quoted
from .cells import Row, read_code
from .hand_arrays import CARDS

LARGEST_FILE = 200_000  # Bytes. A chart with one row for each cell has about 10,000.
SEPARATORS = ",;\t| "
YES, NO = ("y", "yes", "x", "true", "✓"), ("n", "no", "false")


def read_source(source: object) -> tuple[str, str]:
    """A chart's text, and a title for it."""
    if isinstance(source, str) and not re.search("[\r\n]", source):
        source = Path(source)
    text = without_emphasis(text_in(source, "A chart", LARGEST_FILE))
    return text, Path(source).name if isinstance(source, os.PathLike) else "Your chart"


def cells_in(lines: Sequence[str], separator: str) -> list[list[str]]:
    """The cells of each line, less any column that is always empty."""
    rows = [[_bare(cell) for cell in _split(line, separator)] for line in lines]
    used = {0} | {place for cells in rows for place, cell in enumerate(cells) if cell}
    return [[cell for place, cell in enumerate(cells) if place in used] for cells in rows]


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return [line]


def _bare(cell: str) -> str:
    """Without a spreadsheet's apostrophe, a colon after a label, or one between two cards."""
    text = cell.strip().lstrip("'").removesuffix(":").strip()
    return re.sub(r"(?i)^(10|[2-9atjqk]):(10|[2-9atjqk])$", r"\1/\2", text)


def words_in(line: str) -> list[str]:
    """The words in these cells, whatever separates them."""
    return re.findall(f'[^{SEPARATORS}:"]+', line)


def is_an_answer(text: str) -> bool:
    """A move, or a yes or no."""
    return bool(text) and (read_code(text) is not None or tidy(text) in (*YES, *NO, "y/n"))


def has_a_run_of_answers(words: Sequence[str], codes: Collection[str] = ()) -> bool:
    """Three or more, side by side. A key has that too, but never repeats an answer.

    `codes` are the file's own, which count as answers.
    """
    for are_answers, group in groupby(words, key=lambda word: word in codes or is_an_answer(word)):
        run = list(group)
        if are_answers and len(run) >= 3 and any(one == next_ for one, next_ in pairwise(run)):
            return True
    return False


# Reading a chart's headings: its hands, its up cards, and the titles of its blocks.

_VALUES = (
    {"a": 11, "1": 11, "11": 11} | dict.fromkeys("tjqk", 10) | {f"{n}": n for n in range(2, 11)}
)
_NAMES = "two three four five six seven eight nine ten ace".split()  # noqa: SIM905
_VALUES |= dict(zip(_NAMES, range(2, 12), strict=True)) | dict.fromkeys(
    ["jack", "queen", "king"], 10
)
_CARD = r"10|[2-9atjqk]"
_KINDS = {"hard": "hard", "soft": "soft", "pair": "pair", "split": "pair", "surrender": "surrender"}
_FILLER = r"\b(totals?|hands?|player'?s?|your|late|early|table|chart|dealer'?s?|up ?card|vs?)\b"
_MONTH = "(jan|feb|m.r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = re.compile(rf"\d+\W*{_MONTH}|{_MONTH}\w*\W*\d|\d+([./-]\d+){{2}}|^4\d{{4}}$")
_LONGEST_LABEL = 60
_SPANS = {"hard": (2, 21), "soft": (12, 21), "pair": (4, 22)}


def read_up(label: str) -> int | None:
    """An up card's column. Several names for one value, such as "10/J/Q/K", are one card."""
    text = re.sub(r"^(dealer|up|vs?)\W*|\.0$", "", tidy(label))
    values = {_VALUES.get(name) for name in re.split(r" ?[/,-] ?", text)}
    value = values.pop() if len(values) == 1 else None
    return value - 2 if value else None


def read_title(text: str) -> str | None:
    """The kind of block that a title such as "HARD TOTALS" or "Pair splitting" opens."""
    words = re.findall("[a-z]+", re.sub(_FILLER, " ", tidy(text)))
    kinds = {_KINDS.get(re.sub("(s|ting)$", "", word)) for word in words}
    return kinds.pop() if len(kinds) == 1 else None


def own_block(label: str, block: str | None) -> tuple[str, str | None]:
    """A label's hand and block. "Split 8" and "surrender 16" name a block of their own."""
    if named := re.match(r"(?i)(split|surrender)[ :_-]+(?=\w)", label):
        return label[named.end() :], _KINDS[named[1].casefold()]
    return label, block


def read_hands(label: str, block: str | None) -> list[Row] | None:
    """The rows that a label names, such as 16, H16, soft 18, A,7, 8-8, TT, 17+ or 13-16."""
    text = tidy(label).replace("≥", ">=").replace("≤", "<=")
    if len(text) > _LONGEST_LABEL:
        return None
    if text in ("blackjack", "bj"):
        return [Row("soft", 21)]
    kind = block if block in _SPANS else None
    if named := re.match(r"(hard|soft|pairs? of|pairs?|[hsp](?= ?[\dat]))[ :_-]*", text):
        kind, text = {"h": "hard", "s": "soft", "p": "pair"}[named[1][0]], text[named.end() :]
    elif named := re.search(r" ?(hard|soft)$", text):
        kind, text = named[1], text[: named.start()]
    if one := _one_hand(text, kind):
        return [one] if not named or one.kind == kind else None

    for pattern, side, strict in [
        (r"(.+?) ?(?:\+|(?:or|and|&) (?:more|up|over|above|higher))|>= ?(.+)", 1, 0),
        (r"(.+?) ?(?:-|(?:or|and|&) (?:less|under|below|lower|fewer))|<= ?(.+)", -1, 0),
        (r"> ?(.+)|over (.+)", 1, 1),
        (r"< ?(.+)|under (.+)", -1, 1),
    ]:
        if (found := re.fullmatch(pattern, text)) and (
            end := _one_hand(found[1] or found[2], kind)
        ):
            low, high = _SPANS[end.kind]
            total = end.total + side * strict
            return _between(end.kind, *((total, high) if side > 0 else (low, total)))
    for gap in re.finditer(r" ?(?:-|to|\.\.|/) ?| ", text):
        first, last = (_one_hand(part, kind) for part in (text[: gap.start()], text[gap.end() :]))
        # "10-6" is two cards, and "5 8" may be.
        if first and last and first.kind == last.kind and first.total < last.total:
            if gap[0].strip() not in ("", "/"):
                return _between(first.kind, first.total, last.total)
            if first.kind != "hard":
                return [first, last]
    return None


def _between(kind: str, low: int, high: int) -> list[Row]:
    return [Row(kind, total) for total in range(low, high + 1) if kind != "pair" or total % 2 == 0]


def _one_hand(text: str, kind: str | None) -> Row | None:
    text = text.removesuffix(".0")
    if cards := re.fullmatch(rf"({_CARD}|ace) ?[,/+&-]? ?({_CARD}|ace)", text):
        low, high = sorted(_VALUES[card] for card in cards.groups())
        if low == high:
            return Row("pair", 2 * low)
        if high == 11:
            return Row("soft", low + 11)
    if (plural := re.sub("'?s$|(?<=x)es$", "", text)) != text and plural in _VALUES:
        return Row("pair", 2 * _VALUES[plural])
    if kind == "pair":  # A number here is the card. A total, such as 16, could be taken for one.
        return Row("pair", 2 * _VALUES[text]) if text in _VALUES else None
    low, high = _SPANS[kind or "hard"]
    if not re.fullmatch("[0-9]{1,2}", text) or not low <= int(text) <= high:
        return None
    return Row(kind or "hard", int(text))


# What a chart's file says, a cell at a time, whatever its layout.


class Entry(NamedTuple):
    """One cell of the file."""

    line: int
    label: str
    rows: list[Row]
    up: int
    text: str
    block: str | None
    same_as: Row | None = None  # If its row only points to another.

    @property
    def place(self) -> str:
        return f"Row {quoted(self.label)} (line {self.line}), column {CARDS[self.up].rank}"


def hands_named(label: str, block: str | None, line: int) -> list[Row]:
    if rows := read_hands(label, block):
        return rows
    row = f"Row {quoted(label)} (line {line})"
    if _DATE.search(tidy(label[:_LONGEST_LABEL])):
        raise ValueError(
            f"{row} is a date: a spreadsheet turns 8-8 into one. "
            'Write "pair 8", or "13 to 16" for a range.'
        )
    if block == "pair" or "pair" in label.casefold():
        raise ValueError(
            f"{row} is not a hand that can be read. A pair is named by its card, and not by its "
            'total: write "pair 8" or "8-8" for two 8s, and "pair A" for two aces.'
        )
    raise ValueError(
        f"{row} is not a hand that can be read. "
        'Write "hard 16", "soft 18", "pair 8", "17+" or "13 to 16".'
    )


def row_pointed_to(hand: str, rows: list[Row], line: int) -> Row:
    """The row that "same as 10" means, on the line for these `rows`."""
    found = read_hands(hand, None) or []
    is_own_total = all([row.unsplit] == found for row in rows)
    # After a pair, a bare number may be a total or another pair.
    in_doubt = rows[0].kind == "pair" and hand.isdecimal() and not is_own_total
    if len(found) != 1 or in_doubt or (found[0].kind == "pair" and rows[0].kind != "pair"):
        raise ValueError(
            f"Line {line} points to {quoted(hand)}, which is not one row that it can be played "
            'like. Write "same as hard 10" or "same as pair 2", or write out its moves.'
        )
    return found[0]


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
                row = f"Row {quoted(label)} (line {line})"
                if column is None:
                    raise ValueError(f"{row}: {quoted(up)} is not an up card.")
                raise ValueError(f"{row}: {quoted(kind)} is no kind of hand.")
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
