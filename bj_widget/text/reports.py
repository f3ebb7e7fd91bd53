"""A result as a cell shows it, in HTML and in plain text."""

import csv
import io
import json
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, TypeAlias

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


# Results that show as tables in a cell, and as text when printed.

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


class Report(ABC):
    """A result that shows as HTML in a cell, and as text when it is printed."""

    @abstractmethod
    def _sections(self) -> Sequence[Section]: ...

    def _picture(self) -> str:
        """Any HTML to go under the sections, which the text does without."""
        return ""

    def __repr__(self) -> str:
        return report_text(self._sections())

    def _repr_html_(self) -> str:
        return report_html(self._sections()) + self._picture()


def csv_text(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([_as_text(cell) for cell in row] for row in rows)
    return out.getvalue()


def _as_text(cell: object) -> object:
    # A dash alone, which is Moodle's "no grade", and a number are harmless.
    formula = isinstance(cell, str) and re.match(r"(?!-[\d.,]*$)\s*[-=+@]", cell)
    return f"'{cell}" if formula else cell


# Showing a measured figure with no more digits than its error supports.

Z_95 = 1.959964


def decimals_for(error: float) -> int:
    """As far as the error's first digit."""
    if not error > 0:  # Also NaN.
        return 0
    return max(0, -math.floor(math.log10(float(f"{error:.0e}"))))


def figure(value: float, error: float, sign: str = "") -> str:
    text = f"{value:{sign},.{decimals_for(error)}f}"
    return text.replace("-", "−") if text.strip("+-0.") else text.lstrip("+-")


def percent(value: float, error: float) -> str:
    return figure(100 * value, 100 * error) + "%"


def with_error(value: float, error: float) -> str:
    return percent(value, error) + (f" ± {percent(error, error)}" if error > 0 else "")


def share_error(share: float, count: int) -> float:
    """The standard error of a share. It is never 0: what was not seen may still happen."""
    return math.sqrt(max(share * (1 - share), 1 / count) / count)


# Cards, in the same art as the table's.

_MARGIN, _STEP, _SCALE = 14, 108, 0.7


@cache
def _faces() -> dict[str, str]:
    faces: dict[str, str] = json.loads(
        (Path(__file__).parents[1] / "static/deck.json").read_bytes()
    )
    return faces


def card_html(card: object, name: str) -> str:
    look = f'class="bj-one-card" viewBox="0 0 100 140" role="img" aria-label="{name}"'
    return f"<svg {look}>{_faces()[str(card)]}</svg>"


def picture(cards: Sequence[object], caption: str = "") -> str:
    """An SVG of cards on felt, which looks right in any theme, with a caption beside them."""
    left = _MARGIN + _STEP * len(cards)
    width = left + (21 * len(caption) + 2 * _MARGIN if caption else _MARGIN - 8)
    height = 140 + 2 * _MARGIN
    faces = "".join(
        f'<g transform="translate({_MARGIN + _STEP * i} {_MARGIN})">{_faces()[str(card)]}</g>'
        for i, card in enumerate(cards)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{width * _SCALE:.0f}" height="{height * _SCALE:.0f}">'
        f"<title>{' '.join(map(str, [*cards, caption])).strip()}</title>"
        f'<rect width="{width}" height="{height}" rx="14" fill="#12683f"/>{faces}'
        f'<text x="{(left + width - 8) // 2}" y="97" text-anchor="middle" fill="#fff" '
        f'font-family="Arial,sans-serif" font-size="36" font-weight="700">{caption}</text></svg>'
    )
