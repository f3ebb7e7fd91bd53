"""A chart to edit by mouse or keys, or to fill in from memory."""

import base64
import os
from collections import deque
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from markupsafe import escape

from ..analysis.cells import (
    LETTERS,
    PLAIN,
    ROWS,
    Moves,
    Place,
    Preference,
    actions_of,
    cell_name,
    chosen,
    code,
    code_of,
    completed,
    offers,
    open_against,
)
from ..analysis.chart import Chart, ChartDiff, basic_strategy, house_edge
from ..analysis.grid import COLOURS, KEY
from ..analysis.hand_arrays import CARDS, UPS
from ..core.moves import DOUBLE, HIT, PLAYS, SPLIT, STAND, SURRENDER
from ..core.rules import Rules, read_rules
from ..core.strategy import AnyStrategy, read_strategy
from ..text.inputs import flag
from ..text.reports import table_html
from ..text.words import counted
from .sheet import Sheet, button, element, upload
from .widget import Live

_UNDOS = 500
_PASTE = "Paste a chart"
_HELP = (
    "Click a cell to change it, or type H, S, D, P or R. "
    "Type D or R on it again to change its second choice."
)


class ChartEditor(Sheet):
    """Change a chart's moves, and watch the house edge follow. `chart` is the result.

    chart  where to start; by default, basic strategy
    rules  the rules to price it under; by default, the chart's own
    blank  a test from memory: fill the chart in, and then see what was wrong
    save   the path of a CSV that keeps every change, and that it starts from next time
    """

    def __init__(
        self,
        chart: AnyStrategy | None = None,
        rules: Rules | str | None = None,
        blank: bool = False,
        *,
        save: str | os.PathLike[str] | None = None,
    ) -> None:
        made_for = None if chart is None else read_strategy(chart).made_for
        own = made_for if made_for and rules is None else read_rules(rules)
        start = basic_strategy(own) if chart is None else Chart.from_function(chart, own)
        blank = flag(blank, "blank")
        self._file = None if save is None else Path(save).expanduser().absolute()
        if self._file and (blank or self._file.suffix.lower() != ".csv"):
            raise ValueError("save is the path of a .csv file, and a blank chart is not saved.")
        if self._file and self._file.exists():
            start = Chart.read(self._file, own)
        self._rules, self._is_a_test = own, blank
        self._moves = self._start = start._moves  # In a test from memory, the right answers.
        self._cells = [(row, up) for row in offers(own) for up in UPS]
        self._blank = frozenset(self._cells if blank else ())
        self._before: deque[tuple[Moves, frozenset[Place]]] = deque(maxlen=_UNDOS)
        self._checked = False
        self._last: Place | None = None
        commands = {
            "cell": self._step,
            "undo": self._undo,
            "basic": lambda _: self._load(basic_strategy(own)),
            "check": lambda _: setattr(self, "_checked", True),
            "download": lambda _: self.send({"download": "chart.csv", "text": self.chart._csv()}),
            "upload": self._upload,
            "print": lambda _: self.send({"print": self.chart._card()}),
        }
        self._notes: tuple[str, ...] = ()
        super().__init__(commands)

    @Live
    def chart(self) -> Chart:
        """The chart as it stands. Set it to load another. It is a trait, so it can be linked."""
        if blank := self._blank:
            raise ValueError(
                f"The chart is not finished: {counted(len(blank), 'cell')} to fill in."
            )
        return Chart(self._moves, self._rules, "Your chart")

    @chart.setter
    def _set_chart(self, chart: AnyStrategy) -> None:
        self._load(Chart.from_function(chart, self._rules))
        self._redraw()

    def __repr__(self) -> str:
        return f"Chart editor, {self._rules.name} rules. {self._standing()}"

    def _code(self, cell: Place) -> str:
        return "" if cell in self._blank else code(self._moves, *cell, self._rules)

    def _choices(self, cell: Place) -> list[Preference]:
        """The codes that clicks cycle through."""
        legal = actions_of(offers(self._rules)[cell[0]][0] & open_against(cell[1], self._rules))
        found: list[Preference] = [(HIT,), (STAND,)]
        found += [
            (move, last) for move in (DOUBLE, SURRENDER) for last in (HIT, STAND) if move in legal
        ]
        if SPLIT in legal:  # A pair that cannot be split is played as it was at first.
            plain = PLAYS[self._start[(*cell, PLAIN)]]
            found.append((SPLIT, plain))
            if SURRENDER in legal:
                found.append((SURRENDER, SPLIT, plain))
        if not self._is_a_test:  # In a test, this order would give the answer away.
            # The cell's first code leads, so that hit and stand are one or two clicks from it.
            at_first = code(self._start, *cell, self._rules)
            found.sort(key=lambda each: not _fits(at_first, each))
        return found

    def _step(self, pressed: str) -> None:
        """Go on to a cell's next code. `pressed` has its row, its column and any letter typed."""
        row_number, up_number, letter = [*pressed.split(), ""][:3]
        cell = row, up = int(row_number), int(up_number)
        choices = [each for each in self._choices(cell) if code_of(each).startswith(letter)]
        if not choices:
            move = next(move for move, its in LETTERS.items() if its == letter)
            raise ValueError(f"These rules do not let you {move} {ROWS[cell[0]]}.")
        now = self._code(cell)
        place = next((n for n, each in enumerate(choices) if _fits(now, each)), -1)
        preference = choices[(place + 1) % len(choices)]
        moves = self._moves.copy()
        possible = offers(self._rules)[row]
        moves[row, up, possible] = [chosen(preference, offer) for offer in possible]
        # A split's fallback cannot be typed, so the original first choice restores the whole cell.
        if SPLIT in preference and moves[row, up, possible[0]] == self._start[row, up, possible[0]]:
            moves[row, up] = self._start[row, up]
        self._change(completed(moves, self._rules), self._blank - {cell})
        self._last = cell

    def _upload(self, content: str) -> None:
        self._load(Chart.read(base64.b64decode(content), self._rules))

    def _load(self, chart: Chart) -> None:
        self._change(chart._moves, frozenset())
        self._last, self._notes = None, chart.notes

    def _change(self, moves: Moves, blank: frozenset[Place]) -> None:
        self._before.append((self._moves, self._blank))
        self._checked = False
        self._show(moves, blank)

    def _undo(self, _: str) -> None:
        if not self._before:
            raise ValueError("There is nothing to undo.")
        self._show(*self._before.pop())

    def _show(self, moves: Moves, blank: frozenset[Place]) -> None:
        self._moves, self._blank, self._notes = moves, blank, ()
        if self._file:
            self.chart.save(self._file)

    def _standing(self) -> str:
        if self._is_a_test:
            filled = len(self._cells) - len(self._blank)
            return f"{filled} of {len(self._cells)} cells filled in."
        edge, best = house_edge(self._rules, self.chart), house_edge(self._rules)
        return f"House edge {edge:.3%} from a fresh shoe. With basic strategy it is {best:.3%}."

    def _remark(self) -> str:
        if self._is_a_test or self._last is None:
            return " ".join(self._notes) or _HELP
        row, up = self._last
        where = cell_name(row, up)
        where = where[0].upper() + where[1:]
        basic = basic_strategy(self._rules)._moves
        one_column = basic.copy()  # Pricing only this column keeps it quick.
        one_column[:, up] = self._moves[:, up]
        diff = ChartDiff(one_column, basic, self._rules)
        cost = next((each for each in diff if each.hand == str(ROWS[row])), None)
        if cost is None:
            return f"{where}: {self._code(self._last)} is basic strategy, and costs nothing."
        remark = (
            f"{where}: {cost.mine} in place of {cost.other} costs {cost.each_time:z.1%} of the bet "
            f"each time, which is {cost.per_round:z.3%} a round."
        )
        if round(diff.after_splits, 5):
            remark += f" Hands that come from a split add {diff.after_splits:.3%} in this column."
        return remark

    def _marking(self) -> tuple[set[tuple[str, str]], str]:
        """The cells that are wrong, and what they cost."""
        if not self._checked:
            return set(), ""
        slips = [c for c in ChartDiff(self._moves, self._start, self._rules) if c.mine != c.other]
        filled = len(self._cells) - len(self._blank)
        heads = ["hand", "up", "you put", "the answer", "cost each time", "per round"]
        rows = [slip.as_text() for slip in slips]
        table = (
            f'<div class="bj-slips" tabindex="0">{table_html([heads, *rows])}</div>' if rows else ""
        )
        score = f'<p role="status"><b>{filled - len(slips)} of {filled} right.</b></p>'
        return {(c.hand, c.up) for c in slips}, score + table

    def _html(self, error: str) -> str:
        wrong, marking = self._marking()
        marking = marking or f'<p role="status">{escape(self._remark())}</p>'
        kinds = groupby(offers(self._rules), key=lambda row: ROWS[row].kind)
        grids = "".join(self._grid(kind, rows, wrong) for kind, rows in kinds)
        first_button = button("Back to basic strategy", "basic")
        if self._is_a_test:
            first_button = button("Check", "check", key="C", look="bj-main")
        # The command gets pasted text as it would a file.
        paste = element("textarea", placeholder=_PASTE, aria_label=_PASTE, data_command="upload")
        return (
            f'<div class="bj-pinned"><div class="bj-cloth"><h3>{self._standing()}</h3></div>'
            f'<div class="bj-respond">{marking}</div>{error}</div>'
            f'<div class="bj-grids">{grids}</div><footer>{first_button}'
            f"{button('Undo', 'undo', key='U')}{button('Download CSV', 'download')}"
            f"{upload('Upload CSV', 'upload')}{paste}{button('Print', 'print')}"
            f"<span>H hit, S stand, D double, P split, R surrender. {KEY}</span></footer>"
        )

    def _grid(self, kind: str, rows: Iterable[int], wrong: set[tuple[str, str]]) -> str:
        heads = "".join(f"<th>{head}</th>" for head in [kind.title(), *(c.rank for c in CARDS)])
        body = ""
        for row in rows:
            body += f"<tr><th>{ROWS[row].label}</th>"
            for up, card in enumerate(CARDS):
                text, slip = self._code((row, up)), (str(ROWS[row]), card.rank) in wrong
                name = f"{cell_name(row, up)}: {text or 'empty'}{', wrong' if slip else ''}"
                look = (
                    'class="bj-slip"' if slip else f'style="background:{COLOURS.get(text[:1], "")}"'
                )
                body += (
                    f'<td><button data-command="cell" value="{row} {up}" tabindex="-1" {look} '
                    f'aria-label="{name}">{text}</button></td>'
                )
            body += "</tr>"
        return f"<table><tr>{heads}</tr>{body}</table>"


def _fits(cells_code: str, choice: Preference) -> bool:
    """Whether a cell shows this choice. A pair's move when it cannot be split is ignored."""
    start = code_of(choice)[:2].rstrip("hs") if SPLIT in choice else code_of(choice)
    return cells_code.startswith(start)
