"""A cell's output, as HTML and as plain text."""

import re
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
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return [
        "  ".join(
            cell.rjust(widths[i]) if i in right else cell.ljust(widths[i])
            for i, cell in enumerate(row)
            if widths[i]
        ).rstrip()
        for row in rows
    ]
