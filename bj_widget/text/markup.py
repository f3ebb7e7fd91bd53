"""A cell's output, as HTML and as plain text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest


def literal(text: str) -> str:
    """Text as HTML that shows as it was typed. Jupyter would typeset "$5 to $10" as maths."""
    return re.sub(r"[$\\]", lambda sign: f"<span>&#{ord(sign[0])};</span>", escape(text, False))


def paragraphs(lines: Iterable[str]) -> str:
    return "".join(f"<p>{literal(line)}</p>" for line in lines)


def table_html(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> str:
    """A table whose first row is its heading. The columns in `right` are right-aligned."""

    def line(row: Sequence[str], tag: str) -> str:
        cells = (
            f'<{tag} style="text-align:{"right" if i in right else "left"}">{literal(cell)}</{tag}>'
            for i, cell in enumerate(row)
        )
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(line(row, "td") for row in rows[1:])
    return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"


def columns(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Line up rows of cells, leaving out empty columns. Those in `right` are right-aligned."""
    widths = [max(map(_width, column)) for column in zip_longest(*rows, fillvalue="")]

    def padded(cell: str, place: int) -> str:
        spaces = " " * (widths[place] - _width(cell))
        return spaces + cell if place in right else cell + spaces

    return [
        "  ".join(padded(cell, i) for i, cell in enumerate(row) if widths[i]).rstrip()
        for row in rows
    ]


def _width(text: str) -> int:
    return sum(unicodedata.category(letter) != "Cf" for letter in text)  # Those are invisible.
