"""The familiar grid of a strategy chart, as HTML, as text, and as a card to print."""

from abc import abstractmethod
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple, TypeAlias

from markupsafe import escape

from ..core.moves import Action, not_offered
from ..core.rules import Rules, decks_in_words, nearest_preset, sentences
from ..core.strategy import Playbook
from ..text.reports import literal, paragraphs
from .cells import LETTERS, ROWS, meaning, offers
from .hand_arrays import CARDS, UPS

# Pale enough for dark letters, whatever the notebook's theme.
COLOURS = {"H": "#fdfbf3", "S": "#f6d55c", "D": "#8fd6a0", "P": "#92c5f2", "R": "#f0a6b4"}
# A saved CSV is known as ours by this very sentence, so it must not be reworded.
KEY = "A small letter is the move when the first is not allowed."
_TITLES = {"hard": "Hard", "soft": "Soft", "pair": "Pair"}


class Cell(NamedTuple):
    text: str  # Its first letter picks the colour.
    marked: bool = False
    note: str = ""
    small_print: tuple[str, ...] = ()
    sends: str = ""  # What a press on it tells the widget that it is in.


Cells: TypeAlias = Callable[[int, int], Cell]


def _sections(rules: Rules, kinds: tuple[str, ...]) -> list[tuple[str, list[int]]]:
    groups = groupby(offers(rules), key=lambda row: ROWS[row].kind)
    return [(_TITLES[kind], list(rows)) for kind, rows in groups if kind in kinds]


def _letters(rules: Rules) -> list[tuple[Action, str]]:
    return [
        (action, letter) for action, letter in LETTERS.items() if not not_offered(action, rules)
    ]


def grid_text(rules: Rules, cell: Cells) -> str:
    lines = []
    for title, rows in _sections(rules, tuple(_TITLES)):
        lines.append(title.ljust(7) + "".join(card.rank.ljust(5) for card in CARDS))
        for row in rows:
            cells = (cell(row, up) for up in UPS)
            texts = ((f"{each.text}*" if each.marked else each.text).ljust(5) for each in cells)
            lines.append(ROWS[row].label.ljust(7) + "".join(texts))
        lines.append("")
    key = ", ".join(f"{letter} {action}" for action, letter in _letters(rules))
    return "\n".join([*map(str.rstrip, lines), f"{key}. {KEY}"])


def grid_html(
    rules: Rules, cell: Cells, kinds: tuple[str, ...] = tuple(_TITLES), *, key: bool = True
) -> str:
    # Styles are inline because an untrusted notebook drops a style sheet.
    plain = "padding:1px 3px;text-align:center;white-space:nowrap"
    tables = []
    for title, rows in _sections(rules, kinds):
        heads = [title, *(card.rank for card in CARDS)]
        lines = ["".join(f'<th scope="col" style="{plain}">{head}</th>' for head in heads)]
        for row in rows:
            cells = "".join(_cell_html(cell(row, up)) for up in UPS)
            lines.append(f'<th scope="row" style="{plain}">{ROWS[row].label}</th>{cells}')
        body = "".join(f'<tr style="background:none">{line}</tr>' for line in lines)
        tables.append(
            '<table style="display:inline-table;table-layout:auto;vertical-align:top;'
            'margin:0 4px 12px;border-collapse:collapse;font-size:12px;line-height:17px">'
            f"{body}</table>"
        )
    if not key:
        return f"<div>{''.join(tables)}</div>"
    letters = " ".join(
        f'<span style="padding:1px 5px;color:#1b1b1b;background:{COLOURS[letter]}">'
        f"<b>{letter}</b>&nbsp;{action}</span>"
        for action, letter in _letters(rules)
    )
    words = f"{letters}<br>Columns are the dealer's up card. {KEY}"
    return f"<div>{''.join(tables)}</div><p>{words}</p>"


def _cell_html(cell: Cell) -> str:
    colour = COLOURS.get(cell.text[:1])
    style = "padding:1px 0;width:21px;min-width:21px;text-align:center;border:1px solid #888"
    if cell.marked:
        style += ";background:#a81f2d;color:#fff;font-weight:700;text-decoration:underline"
    elif colour:
        style += f";background:{colour};color:#1b1b1b"
    note = f' title="{cell.note}"' if cell.note else ""
    note += f' data-cell="{cell.sends}"' if cell.sends else ""
    small = "".join(
        '<small style="display:block;padding:0 3px;font-size:10px;line-height:12px;'
        f'white-space:nowrap">{literal(line)}</small>'
        for line in cell.small_print
    )
    return f'<td style="{style}"{note}>{literal(cell.text)}{small}</td>'


class Charted(Playbook):
    """What a `Chart` and `IndexPlays` share: each is shown as a grid, and prints as a card."""

    _rules: Rules
    _title: str
    _notes: tuple[str, ...]

    @abstractmethod
    def _cell(self, row: int, up: int) -> Cell: ...

    @abstractmethod
    def _key(self) -> object:
        """Two are equal if their keys are."""

    @property
    def rules(self) -> Rules:
        """The rules that the chart was made for."""
        return self._rules

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Charted) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _heading(self) -> str:
        name, changes = nearest_preset(self.rules)
        if set(changes) - {"decks", "min_bet", "max_bet"}:  # The limits change no move.
            name = "custom"
        return f"{self._title}: {name} rules, {decks_in_words(self.rules)}"

    def _repr_html_(self) -> str:
        grid = grid_html(self.rules, self._cell)
        return f"<p><b>{literal(self._heading())}</b></p>{grid}{paragraphs(self._notes)}"

    def _card(self, *notes: str) -> str:
        """A page to print."""
        codes = {self._cell(row, up).text for row in offers(self.rules) for up in UPS}
        key = "".join(f"<li><b>{each}</b> {meaning(each)}</li>" for each in sorted(codes))
        return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{escape(self._heading())}</title>
<style>{_CARD_STYLE}</style>
<h1>{escape(self._heading())}</h1>
<p>Find your hand on the left, and the dealer's up card along the top. A soft hand has an ace that
counts 11.</p>
{grid_html(self.rules, self._cell, key=False)}
<ul>{key}</ul>
<p>{escape(" ".join(notes))}</p>
<p>{escape(" ".join(sentences(self.rules)))}</p>
"""


_CARD_STYLE = """
@page { margin: 12mm }
body { max-width: 680px; margin: auto; background: #fff; color: #000 }
body { font: 12px/1.4 Arial, sans-serif }
* { print-color-adjust: exact; -webkit-print-color-adjust: exact }
h1 { font-size: 20px }
div { display: grid; grid-template-columns: 1fr 1fr; align-items: start }
table:first-child { grid-row: span 2 }
table { font-size: 13px !important; line-height: 15px !important }
td { font-weight: 700; height: 20px }
td small { font-size: 9px !important; line-height: 9px !important }
ul { columns: 2; padding: 0; list-style: none }
li b { display: inline-block; min-width: 2.4em }
"""
