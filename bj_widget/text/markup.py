"""A cell's output, as HTML and as plain text."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from markupsafe import escape

_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?!\s)([^*_`|\t\n]{1,200})\1")
_TAGS = re.compile("</?(b|i|u|em|strong|code)>", re.IGNORECASE)


def without_emphasis(markdown: str) -> str:
    """Bold, italic and code as plain text. A lone star stays, since it may point to a footnote."""
    text = _TAGS.sub("", markdown)
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))  # Twice, for italics inside bold.


def literal(text: str) -> str:
    """Text as HTML that shows as it was typed. Jupyter would typeset "$5 to $10" as maths."""
    return re.sub(r"[$\\]", lambda sign: f"<span>&#{ord(sign[0])};</span>", str(escape(text)))


def with_code(text: str) -> str:
    """Like `literal`, but whatever is `between backticks` is set as code."""
    return re.sub("`(.+?)`", r"<code>\1</code>", literal(text))


def paragraph(text: str, role: str = "") -> str:
    """Nothing at all, if there is no text."""
    attribute = f' role="{role}"' if role else ""
    return f"<p{attribute}>{literal(text)}</p>" if text else ""


def paragraphs(lines: Iterable[str]) -> str:
    return "".join(map(paragraph, lines))


def table_html(
    rows: Sequence[Sequence[str]], right: Sequence[int] = (), row_attributes: Sequence[str] = ()
) -> str:
    """A table whose first row is its heading. The columns in `right` are right-aligned."""

    def line(row: Sequence[str], tag: str, attributes: str = "") -> str:
        cells = (
            f'<{tag} style="text-align:{"right" if i in right else "left"}">{literal(cell)}</{tag}>'
            for i, cell in enumerate(row)
        )
        return f"<tr{attributes and ' '}{attributes}>{''.join(cells)}</tr>"

    body = "".join(line(row, "td", *row_attributes[at : at + 1]) for at, row in enumerate(rows[1:]))
    return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"


def columns(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Line up rows of cells, leaving out empty columns. Those in `right` are right-aligned."""
    from wcwidth import wcswidth  # It is slow to import, and `import bj_widget` must be quick.

    widths = [max(map(wcswidth, column)) for column in zip_longest(*rows, fillvalue="")]

    def padded(cell: str, place: int) -> str:
        spaces = " " * (widths[place] - wcswidth(cell))
        return spaces + cell if place in right else cell + spaces

    return [
        "  ".join(padded(cell, i) for i, cell in enumerate(row) if widths[i]).rstrip()
        for row in rows
    ]
