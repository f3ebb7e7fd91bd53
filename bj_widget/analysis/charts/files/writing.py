"""A chart as a CSV that reads back, and as a card to print."""

from collections.abc import Iterable

from markupsafe import escape

from ....core.house_rules import sentences
from ....core.moves import STAND
from ....core.rules import Rules
from ....text.report import csv_text
from ...exact.hands import CARDS
from ..cells import ROWS, Moves, Row, offers
from ..codes import code_of, exact_preference, meaning, read_code
from ..grid import KEY, Cells, grid_html


def cells_of(moves: Moves, rules: Rules) -> dict[str, list[str]]:
    """Each row's codes, by a name that no spreadsheet takes for a date."""
    return {
        _name(ROWS[row]): [
            code_of(exact_preference(moves, row, up, rules)) for up in range(len(CARDS))
        ]
        for row in offers(rules)
    }


def _name(row: Row) -> str:
    return f"pair {row.label.partition('-')[0]}" if row.kind == "pair" else str(row)


def chart_csv(moves: Moves, rules: Rules) -> str:
    rows = [[name, *codes] for name, codes in cells_of(moves, rules).items()]
    notes = [[], [KEY], [f"Made for {rules!r}".replace("=", " ")]]
    return csv_text([["hand", *(card.rank for card in CARDS)], *rows, *notes])


def card_page(rules: Rules, cell: Cells, heading: str, notes: Iterable[str] = ()) -> str:
    codes = {cell(row, up).text for row in offers(rules) for up in range(len(CARDS))}
    key = "".join(
        f"<li><b>{each}</b> {meaning(read_code(each) or (STAND,))}</li>" for each in sorted(codes)
    )
    grid = grid_html(rules, cell, key=False)
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{escape(heading)}</title>
<style>
@page {{ margin: 12mm }}
body {{ max-width: 680px; margin: auto; background: #fff; color: #000 }}
body {{ font: 12px/1.4 Arial, sans-serif }}
* {{ print-color-adjust: exact; -webkit-print-color-adjust: exact }}
h1 {{ font-size: 20px }}
div {{ display: grid; grid-template-columns: 1fr 1fr; align-items: start }}
table:first-child {{ grid-row: span 2 }}
table {{ font-size: 13px !important; line-height: 15px !important }}
td {{ font-weight: 700; height: 20px }}
td small {{ font-size: 9px !important; line-height: 9px !important }}
ul {{ columns: 2; padding: 0; list-style: none }}
li b {{ display: inline-block; min-width: 2.4em }}
</style>
<h1>{escape(heading)}</h1>
<p>Find your hand on the left, and the dealer's up card along the top. A soft hand has an ace that
counts 11.</p>
{grid}
<ul>{key}</ul>
<p>{escape(" ".join(notes))}</p>
<p>{escape(" ".join(sentences(rules)))}</p>
</html>
"""
