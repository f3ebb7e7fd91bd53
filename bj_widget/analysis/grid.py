"""The familiar grid of a strategy chart, as HTML and as text."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from ..core.moves import Action, not_offered
from ..core.rules import Rules, decks_in_words, nearest_preset
from ..text.reports import literal, paragraphs
from .cells import LETTERS, ROWS, offers
from .hand_arrays import CARDS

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


def heading(title: str, rules: Rules) -> str:
    name, changes = nearest_preset(rules)
    if set(changes) - {"decks", "min_bet", "max_bet"}:  # The limits change no move.
        name = "custom"
    return f"{title}: {name} rules, {decks_in_words(rules)}"


def titled_grid(title: str, rules: Rules, cell: Cells, notes: Sequence[str]) -> str:
    return f"<p><b>{literal(title)}</b></p>{grid_html(rules, cell)}{paragraphs(notes)}"


def grid_text(rules: Rules, cell: Cells) -> str:
    lines = []
    for title, rows in _sections(rules, tuple(_TITLES)):
        lines.append(title.ljust(7) + "".join(card.rank.ljust(5) for card in CARDS))
        for row in rows:
            cells = (cell(row, up) for up in range(len(CARDS)))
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
            cells = "".join(_cell_html(cell(row, up)) for up in range(len(CARDS)))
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
