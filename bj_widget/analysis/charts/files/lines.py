"""A chart's file as lines of bare cells, and telling the lines that hold moves from remarks."""

import csv
import os
import re
from collections.abc import Collection, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from ....text.answers import tidy
from ....text.files import text_in
from ....text.markup import without_emphasis
from ..codes import read_code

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
    """Whatever separates them."""
    return re.findall(f'[^{SEPARATORS}:"]+', line)


def is_an_answer(text: str) -> bool:
    """A move, or a yes or no."""
    return bool(text) and (read_code(text) is not None or tidy(text) in (*YES, *NO, "y/n"))


def has_a_run_of_answers(words: Sequence[str], codes: Collection[str] = ()) -> bool:
    """Three or more, side by side. A key has that too, but never says one thing twice running.

    `codes` are the file's own, which count as answers.
    """
    for are_answers, group in groupby(words, key=lambda word: word in codes or is_an_answer(word)):
        run = list(group)
        if are_answers and len(run) >= 3 and any(one == next_ for one, next_ in pairwise(run)):
            return True
    return False
