"""Strategy charts, basic strategy and the house edge."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from ..core.cards import Cards
from ..core.moves import HIT, PLAYS, SPLIT, STAND, Action
from ..core.rules import Rules, first_round_rules, read_rules
from ..core.strategy import AnyStrategy, Strategy, read_strategy, rules_to_play
from ..core.turn import Turn
from ..text.files import save_as
from ..text.inputs import choice
from ..text.reports import Report, Section, csv_text, paragraphs
from ..text.words import counted, quoted
from .basic import LATER_ROWS, ChartValues, basic_moves, fresh_shoe, look_up, read_or_basic
from .cells import OFFERS, ROWS, Moves, code, code_of, exact_preference, offers, without_barred
from .chart_files import ChartReader
from .chart_layouts import read_source
from .grid import KEY, Cell, Charted, grid_html, grid_text
from .hand_arrays import CARDS, UPS, column
from .interview import tabulate


class Chart(Charted):
    """A move for each hand against each up card. Show it, or call it with a `Turn`.

    Get one from `basic_strategy(rules)`, `Chart.from_function(my_rule, rules)` or `Chart.read`.
    It always returns a legal move, under other rules than its own too.
    """

    def __init__(self, moves: Moves, rules: Rules, title: str, notes: tuple[str, ...] = ()) -> None:
        self._moves, self._rules = without_barred(moves, rules), rules
        self._title, self._notes = title, notes

    @classmethod
    def from_function(cls, strategy: AnyStrategy, rules: Rules | str = "classic") -> "Chart":
        """Tabulate a function from a `Turn` to a move.

        It may read only `total`, `soft`, `pair`, `legal_actions`, `rules` and the `up` card's
        `value` or `rank`. It is asked about each cell with and without double, split and surrender
        on offer, and must always give the same legal answer.
        """
        function, rules = read_strategy(strategy).choose, read_rules(rules)
        name = getattr(function, "__name__", "<>")
        return Chart(tabulate(function, rules), rules, "A strategy" if "<" in name else name)

    @classmethod
    def read(cls, source: object, rules: Rules | str = "classic") -> "Chart":
        """Read a chart from a path, pasted text or a DataFrame, laid out in any usual way.

        Show the chart to see how it was understood. Whatever is ambiguous is refused.
        """
        rules = read_rules(rules)
        text, title = read_source(source)
        reader = ChartReader(text, rules)
        return Chart(reader.moves, rules, title, reader.notes)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a ".csv" that reads back as the same chart, or an ".html" card to print."""
        save_as(path, "A chart is", {".csv": self._csv, ".html": self._card})

    def rows(self) -> list[dict[str, str]]:
        """A flat dict for each cell, with its `hand`, `up` card and `move`."""
        return [
            {"hand": hand, "up": card.rank, "move": move}
            for hand, *codes in self._codes()
            for card, move in zip(CARDS, codes, strict=True)
        ]

    @property
    def notes(self) -> tuple[str, ...]:
        """For a chart that was read, what was done about whatever its file left unsaid."""
        return self._notes

    def action(self, hand: Cards, up: Cards) -> Action:
        """The move for a hand that has not been split: `chart.action("A 7", "9")`."""
        turn = Turn.of(hand, up, self._rules)
        return STAND if turn.total == 21 else self(turn)

    def __call__(self, turn: Turn) -> Action:
        """The move for a turn. A chart declines insurance."""
        if not hasattr(turn, "legal_actions"):
            raise TypeError(
                f"A chart is called with a Turn, such as game.turn in mid-round, "
                f'not {quoted(turn)}. For cards, use chart.action("A 7", "9").'
            )
        return look_up(self._moves, column(turn.up), turn)

    def diff(self, other: AnyStrategy | None = None) -> "ChartDiff":
        """The cells that differ from `other` (basic strategy by default), and what each costs.

        Costs are worked out under this chart's rules.
        """
        theirs = moves_for(read_or_basic(other), self._rules)
        return ChartDiff(self._moves, without_barred(theirs, self._rules), self._rules)

    def _as_strategy(self) -> Strategy:
        return Strategy(
            self, chart_at=lambda *_: self._moves, made_for=self._rules, says="Your chart says"
        )

    def _key(self) -> tuple[Rules, bytes]:
        return self._rules, self._moves.tobytes()

    def _cell(self, row: int, up: int) -> Cell:
        return Cell(code(self._moves, row, up, self._rules))

    def _codes(self) -> Iterator[list[str]]:
        """Each row's name and codes. Excel takes 8-8 for a date, so that is "pair 8"."""
        for row in offers(self._rules):
            name = re.sub(r"(\w+)-\w+", r"pair \1", str(ROWS[row]))
            cells = (exact_preference(self._moves, row, up, self._rules) for up in UPS)
            yield [name, *map(code_of, cells)]

    def _csv(self) -> str:
        notes = [[], [KEY], [f"Made for {self._rules!r}".replace("=", " ")]]
        return csv_text([["hand", *(card.rank for card in CARDS)], *self._codes(), *notes])

    def __repr__(self) -> str:
        return "\n".join([self._heading(), "", grid_text(self._rules, self._cell), *self._notes])


def basic_strategy(rules: Rules | str = "classic") -> Chart:
    """The best chart for these rules, derived from the exact odds of a fresh shoe."""
    rules = read_rules(rules)
    return Chart(basic_moves(rules), rules, "Basic strategy")


def house_edge(
    rules: Rules | str | None = None, strategy: AnyStrategy | Literal["best"] | None = None
) -> float:
    """The share of each first bet that the house keeps on average: 0.006 is 0.6%.

    It is exact for the first round of a fresh shoe, played by `strategy` (basic strategy by
    default) with enough cash for any double or split, and without insurance.

    A chart looks only at a hand's total. The strategy "best" looks at the very cards in the hand,
    which does a little better.
    """
    if isinstance(strategy, str):
        choice(strategy, "named strategy", ["best"])
        shoes = (fresh_shoe(read_rules(rules), up) for up in UPS)
        return -sum(float(shoe.chance * ChartValues(shoe).net()) for shoe in shoes)
    own = read_or_basic(strategy)
    return edge_of(own, rules_to_play(rules, own, "house_edge(rules={}, strategy=chart)"))


def edge_of(strategy: Strategy, rules: Rules) -> float:
    moves, rules = moves_for(strategy, rules), first_round_rules(rules)
    return -sum(_net(rules, up, moves[:, up].tobytes()) for up in UPS)


@lru_cache(maxsize=1000)
def _net(rules: Rules, up: int, its_column: bytes) -> float:
    """What one up card adds. Charts that share a column, as after an edit, share the work."""
    moves = np.frombuffer(its_column, dtype=np.int8).reshape(len(ROWS), 1, OFFERS)
    shoe = fresh_shoe(rules, up)
    return float(shoe.chance * ChartValues(shoe, moves.repeat(len(CARDS), axis=1)).net())


def moves_for(strategy: Strategy, rules: Rules) -> Moves:
    """A strategy's one chart. Raises ValueError if it depends on more than a chart holds."""
    if strategy.chart_at and not strategy.plays:
        moves: Moves = strategy.chart_at(rules, 0)
        return moves
    return tabulate(strategy.choose, rules)


# Where two charts differ, and what each difference costs.
#
# Follow a round as the first chart plays it. At each decision, its move gives up some value
# against the second chart's, if the second plays on from there. Those amounts add up to exactly
# the difference between the two house edges.

_ROWS_SHOWN = 10


class Difference(NamedTuple):
    """One cell. Costs are shares of the first bet, and positive where `mine` is the worse move."""

    hand: str
    up: str
    mine: str
    other: str
    each_time: float
    per_round: float

    def as_text(self) -> list[str]:
        return [*self[:4], f"{self.each_time:z.1%}", f"{self.per_round:z.3%}"]


class ChartDiff(Report):
    """The cells in which two charts differ, costliest first. Loop over it, or show it.

    Each has a `hand`, an `up` card, `mine` and `other` moves, and what it costs `each_time`
    and `per_round`. `cost` is the whole difference in house edge. It is the cells' `per_round`
    plus `after_splits`, which is what they cost on hands that came from a split.
    """

    def __init__(self, mine: Moves, other: Moves, rules: Rules) -> None:
        self._mine, self._other, self._rules = mine, other, rules
        self._cells: dict[tuple[int, int], Difference] = {}
        self.after_splits = 0.0
        for up in UPS:
            rows = [
                r for r, o in offers(rules).items() if (mine[r, up, o] != other[r, up, o]).any()
            ]
            if rows:
                self._price(up, rows)
        self.cost = self.after_splits + sum(cell.per_round for cell in self)

    def _price(self, up: int, rows: list[int]) -> None:
        shoe = fresh_shoe(self._rules, up)
        mine, other = ChartValues(shoe, self._mine), ChartValues(shoe, self._other)
        goes_on = shoe.chances.goes_on
        cost, met = np.zeros(len(ROWS)), np.zeros(len(ROWS))

        for opening, chance in shoe.openings:
            move, advice = (chart.choose(opening.hand, opening.legal) for chart in (mine, other))
            cost[opening.row] += chance * (
                other.value(opening, advice) - other.value(opening, move)
            )
            if move is not advice:
                met[opening.row] += chance * goes_on[opening.at]
            if move is SPLIT:
                gap = other.value(opening, SPLIT) - mine.value(opening, SPLIT)
                self.after_splits += float(shoe.chance * chance * gap)

        held = mine.chance_of_holding()
        only_other_hits = other.values.hits.astype(int) - mine.values.hits
        hitting_gains = other.values.net[HIT] - other.values.net[STAND]
        np.add.at(cost, LATER_ROWS, held * only_other_hits * hitting_gains)
        np.add.at(met, LATER_ROWS, held * abs(only_other_hits) * goes_on)

        for row in rows:
            mine_code = code(self._mine, row, up, self._rules)
            other_code = code(self._other, row, up, self._rules)
            if met[row]:
                each_time = cost[row] / met[row]
            elif mine_code.replace("Pr", "P") != other_code.replace("Pr", "P"):
                each_time = self._if_met(other, row)
            else:
                continue  # They differ only in a rare case, such as having no cash to split.
            costs = float(each_time), float(shoe.chance * cost[row])
            self._cells[row, up] = Difference(
                str(ROWS[row]), CARDS[up].rank, mine_code, other_code, *costs
            )

    def _if_met(self, other: ChartValues, row: int) -> float:
        """The cost of a cell that differs only after a split, or when cash is short."""
        cells = self._mine[row, other.shoe.up], self._other[row, other.shoe.up]
        offer = next(o for o in offers(self._rules)[row] if cells[0][o] != cells[1][o])
        for opening, _ in other.shoe.openings:
            if opening.row == row:
                mine, theirs = (other.value(opening, PLAYS[cell[offer]]) for cell in cells)
                return float((theirs - mine) / other.shoe.chances.goes_on[opening.at])
        return 0.0

    def rows(self) -> list[dict[str, object]]:
        """The cells as plain dicts, ready for `pandas.DataFrame`."""
        return [cell._asdict() for cell in self]

    def __iter__(self) -> Iterator[Difference]:
        return iter(sorted(self._cells.values(), key=lambda cell: -round(cell.per_round, 12)))

    def __len__(self) -> int:
        return len(self._cells)

    def __getitem__(self, index: int) -> Difference:
        return list(self)[index]

    def _summary(self) -> str:
        if not self._cells:
            return "The charts are the same."
        verb = "cost" if self.cost >= 0 else "gain"
        they_cost = f"It {verb}s" if len(self) == 1 else f"In all they {verb}"
        shown = f" The {_ROWS_SHOWN} costliest:" if len(self) > _ROWS_SHOWN else ""
        differ = counted(len(self), "cell differs", "cells differ")
        return f"{differ}. {they_cost} {abs(self.cost):.3%} of a bet each round.{shown}"

    def _table(self) -> list[list[str]]:
        heading = ["hand", "up", "mine", "other", "cost each time", "per round"]
        rows = [cell.as_text() for cell in list(self)[:_ROWS_SHOWN]]
        # So that the last column adds up to the whole cost.
        if rest := list(self)[_ROWS_SHOWN:]:
            cost = sum(cell.per_round for cell in rest)
            rows.append([f"{len(rest)} more", "", "", "", "", f"{cost:z.3%}"])
        if round(self.after_splits, 5):
            rows.append(["after splits", "", "", "", "", f"{self.after_splits:z.3%}"])
        return [heading, *rows]

    def _cell(self, row: int, up: int) -> Cell:
        if differs := self._cells.get((row, up)):
            note = f"The other chart says {differs.other}. Cost each time: {differs.each_time:.1%}"
            return Cell(differs.mine, True, note)
        return Cell(code(self._mine, row, up, self._rules))

    def _sections(self) -> list[Section]:
        return [Section([self._summary()], self._table() if self._cells else [], (4, 5))]

    def _picture(self) -> str:
        marks = paragraphs(["The red, underlined cells differ from the other chart."])
        return marks + grid_html(self._rules, self._cell) if self._cells else ""
