"""A chart to edit by mouse or keys."""

import base64
import os
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from markupsafe import escape

from ...analysis.charts.cells import ROWS, Place, code, offers
from ...analysis.charts.chart import Chart, basic_strategy, house_edge, moves_of
from ...analysis.charts.diff import ChartDiff
from ...analysis.charts.files.writing import card_page, chart_csv
from ...analysis.charts.grid import COLOURS, KEY, Cell, heading
from ...analysis.exact.hands import CARDS
from ...core.rules import CLASSIC, Rules, read_rules, rules_name
from ...strategy.strategy import AnyStrategy, read_strategy
from ...teaching.editing import Editing
from ...text.inputs import flag
from ...text.markup import table_html
from ...text.slips import check_setting, checks_keywords, chosen_at_first
from ...text.words import counted
from ..widget import Live
from .sheet import Sheet, button, download, paste, print_page, redraw, upload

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

    @checks_keywords
    def __init__(
        self,
        chart: AnyStrategy | None = None,
        rules: Rules | str = CLASSIC,
        blank: bool = False,
        *,
        save: str | os.PathLike[str] | None = None,
    ) -> None:
        made_for = None if chart is None else read_strategy(chart).made_for
        own = made_for if made_for and rules is CLASSIC else read_rules(rules)
        start = basic_strategy(own) if chart is None else Chart.from_function(chart, own)
        blank = flag(blank, "blank")
        self._file = None if save is None else Path(save).expanduser().absolute()
        if self._file and (blank or self._file.suffix.lower() != ".csv"):
            raise ValueError("save is the path of a .csv file, and a blank chart is not saved.")
        if self._file and self._file.exists():
            start = Chart.read(self._file, own)
        self._editing = Editing(start, blank=blank)
        self._checked = False
        self._last: Place | None = None
        commands = {
            "cell": self._step,
            "undo": self._undo,
            "basic": lambda _: self._load(basic_strategy(own)),
            "check": lambda _: setattr(self, "_checked", True),
            "download": lambda _: download(self, "chart.csv", chart_csv(moves_of(self.chart), own)),
            "upload": self._upload,
            "print": self._print,
        }
        self._notes: tuple[str, ...] = ()
        super().__init__(self._html, commands)

    @Live
    def chart(self) -> Chart:
        """The chart as it stands. Set it to load another. It is a trait, so it can be linked."""
        if blank := self._editing.blank:
            raise ValueError(
                f"The chart is not finished: {counted(len(blank), 'cell')} to fill in."
            )
        return self._editing.chart()

    @chart.setter
    def _set_chart(self, chart: AnyStrategy) -> None:
        self._load(Chart.from_function(chart, self._editing.rules))
        redraw(self)

    def __setattr__(self, name: str, value: object) -> None:
        check_setting(
            self, name, ["chart"], chosen_at_first("ChartEditor", "rules", "blank", "save")
        )
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"Chart editor, {rules_name(self._editing.rules)} rules. {self._standing()}"

    def _step(self, value: str) -> None:
        row, up, *letter = value.split()
        self._editing.step(cell := (int(row), int(up)), *letter)
        self._last, self._checked, self._notes = cell, False, ()
        self._keep()

    def _upload(self, content: str) -> None:
        self._load(Chart.read(base64.b64decode(content), self._editing.rules))

    def _load(self, chart: Chart) -> None:
        self._editing.replace(moves_of(chart))
        self._last, self._notes = None, chart.notes
        self._keep()

    def _undo(self, _: str) -> None:
        self._editing.undo()
        self._notes = ()
        self._keep()

    def _keep(self) -> None:
        if self._file:
            self.chart.save(self._file)

    def _print(self, _: str) -> None:
        moves, rules = moves_of(self.chart), self._editing.rules
        card = card_page(
            rules, lambda row, up: Cell(code(moves, row, up, rules)), heading("Your chart", rules)
        )
        print_page(self, card)

    def _standing(self) -> str:
        editing = self._editing
        if self._editing.is_a_test:
            filled = len(editing.cells) - len(editing.blank)
            return f"{filled} of {len(editing.cells)} cells filled in."
        edge, best = house_edge(editing.rules, editing.chart()), house_edge(editing.rules)
        return f"House edge {edge:.3%} from a fresh shoe. With basic strategy it is {best:.3%}."

    def _remark(self) -> str:
        editing = self._editing
        if self._editing.is_a_test or self._last is None:
            return " ".join(self._notes) or _HELP
        row, up = self._last
        where = f"{ROWS[row]} against {CARDS[up].rank}"
        where = where[0].upper() + where[1:]
        diff = editing.diff_of_column(up, moves_of(basic_strategy(editing.rules)))
        cost = next((each for each in diff if each.hand == str(ROWS[row])), None)
        if cost is None:
            return f"{where}: {editing.code(self._last)} is basic strategy, and costs nothing."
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
        editing = self._editing
        slips = [
            c for c in ChartDiff(editing.moves, editing.start, editing.rules) if c.mine != c.other
        ]
        filled = len(editing.cells) - len(editing.blank)
        heads = ["hand", "up", "you put", "the answer", "cost each time", "per round"]
        rows = [[*c[:4], f"{c.each_time:z.1%}", f"{c.per_round:z.3%}"] for c in slips]
        table = (
            f'<div class="bj-slips" tabindex="0">{table_html([heads, *rows])}</div>' if rows else ""
        )
        score = f'<p role="status"><b>{filled - len(slips)} of {filled} right.</b></p>'
        return {(c.hand, c.up) for c in slips}, score + table

    def _html(self, error: str) -> str:
        wrong, marking = self._marking()
        marking = marking or f'<p role="status">{escape(self._remark())}</p>'
        kinds = groupby(offers(self._editing.rules), key=lambda row: ROWS[row].kind)
        grids = "".join(self._grid(kind, rows, wrong) for kind, rows in kinds)
        first_button = button("Back to basic strategy", "basic")
        if self._editing.is_a_test:
            first_button = button("Check", "check", key="C", look="bj-main")
        return (
            f'<div class="bj-pinned"><div class="bj-cloth"><h3>{self._standing()}</h3></div>'
            f'<div class="bj-respond">{marking}</div>{error}</div>'
            f'<div class="bj-grids">{grids}</div><footer>{first_button}'
            f"{button('Undo', 'undo', key='U')}{button('Download CSV', 'download')}"
            f"{upload('Upload CSV', 'upload')}{paste('Paste a chart', 'upload')}"
            f"{button('Print', 'print')}"
            f"<span>H hit, S stand, D double, P split, R surrender. {KEY}</span></footer>"
        )

    def _grid(self, kind: str, rows: Iterable[int], wrong: set[tuple[str, str]]) -> str:
        heads = "".join(f"<th>{head}</th>" for head in [kind.title(), *(c.rank for c in CARDS)])
        body = ""
        for row in rows:
            body += f"<tr><th>{ROWS[row].label}</th>"
            for up, card in enumerate(CARDS):
                text, slip = self._editing.code((row, up)), (str(ROWS[row]), card.rank) in wrong
                name = (
                    f"{ROWS[row]} against {card.rank}: {text or 'empty'}{', wrong' if slip else ''}"
                )
                look = (
                    'class="bj-slip"' if slip else f'style="background:{COLOURS.get(text[:1], "")}"'
                )
                body += (
                    f'<td><button data-command="cell" value="{row} {up}" tabindex="-1" {look} '
                    f'aria-label="{name}">{text}</button></td>'
                )
            body += "</tr>"
        return f"<table><tr>{heads}</tr>{body}</table>"
