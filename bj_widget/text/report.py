"""Results that show as tables in a cell, and as text when printed."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from .markup import columns, paragraphs, table_html

FlatRow: TypeAlias = dict[str, str | int | float]  # One of any `rows()`.


class Section(NamedTuple):
    """Some sentences, and perhaps a table whose first row is its heading."""

    lines: Sequence[str]
    table: Sequence[Sequence[str]] = ()
    right: Sequence[int] = ()


def report_text(sections: Iterable[Section]) -> str:
    return "\n\n".join("\n".join([*s.lines, *columns(s.table, s.right)]) for s in sections)


def report_html(sections: Iterable[Section]) -> str:
    return "".join(
        paragraphs(s.lines) + (table_html(s.table, s.right) if s.table else "") for s in sections
    )


def csv_text(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([_as_text(cell) for cell in row] for row in rows)
    return out.getvalue()


def _as_text(cell: object) -> object:
    # A dash alone, which is Moodle's "no grade", and a number are harmless.
    formula = isinstance(cell, str) and re.match(r"(?!-[\d.,]*$)\s*[-=+@]", cell)
    return f"'{cell}" if formula else cell
