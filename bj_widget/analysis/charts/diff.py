"""Where two charts differ, and what each difference costs.

Follow a round as the first chart plays it. At each decision, its move gives up some value
against the second chart's, if the second plays on from there. Those amounts add up to exactly
the difference between the two house edges.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...core.moves import HIT, PLAYS, SPLIT, STAND
from ...core.rules import Rules
from ...text.markup import columns, paragraphs, table_html
from ...text.words import counted
from ..exact.hands import CARDS
from .cells import ROWS, Moves, code, offers
from .fresh_shoe import LATER_ROWS, ChartValues, fresh_shoe
from .grid import Cell, grid_html

_ROWS_SHOWN = 10


class Difference(NamedTuple):
    """One cell. Costs are shares of the first bet, and positive where `mine` is the worse move."""

    hand: str
    up: str
    mine: str
    other: str
    each_time: float
    per_round: float


class ChartDiff:
    """The cells in which two charts differ, costliest first. Loop over it, or show it.

    Each has a `hand`, an `up` card, `mine` and `other` moves, and what it costs `each_time`
    and `per_round`. `cost` is the whole difference in house edge. It is the cells' `per_round`
    plus `after_splits`, which is what they cost on hands that came from a split.
    """

    def __init__(self, mine: Moves, other: Moves, rules: Rules) -> None:
        self._mine, self._rules = mine, rules
        self._cells: dict[tuple[int, int], Difference] = {}
        self.after_splits = 0.0
        for up in range(len(CARDS)):
            rows = [
                r for r, o in offers(rules).items() if (mine[r, up, o] != other[r, up, o]).any()
            ]
            if rows:
                self._price(other, up, rows)
        self.cost = self.after_splits + sum(cell.per_round for cell in self)

    def _price(self, other_moves: Moves, up: int, rows: list[int]) -> None:
        shoe = fresh_shoe(self._rules, up)
        mine, other = ChartValues(shoe, self._mine), ChartValues(shoe, other_moves)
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
            codes = [code(moves, row, up, self._rules) for moves in (self._mine, other_moves)]
            if met[row]:
                each_time = cost[row] / met[row]
            elif codes[0].replace("Pr", "P") != codes[1].replace("Pr", "P"):
                each_time = self._if_met(other, other_moves, row)
            else:
                continue  # They part only in a corner, such as having no cash to split.
            self._cells[row, up] = Difference(
                str(ROWS[row]),
                CARDS[up].rank,
                codes[0],
                codes[1],
                float(each_time),
                float(shoe.chance * cost[row]),
            )

    def _if_met(self, other: ChartValues, other_moves: Moves, row: int) -> float:
        """The cost of a cell that differs only after a split, or when cash is short."""
        cells = self._mine[row, other.shoe.up], other_moves[row, other.shoe.up]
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
        costliest = list(self)[:_ROWS_SHOWN]
        rows = [[*c[:4], f"{c.each_time:z.1%}", f"{c.per_round:z.3%}"] for c in costliest]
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

    def __repr__(self) -> str:
        table = columns(self._table(), (4, 5)) if self._cells else []
        return "\n".join([self._summary(), *table])

    def _repr_html_(self) -> str:
        if not self._cells:
            return paragraphs([self._summary()])
        marks = paragraphs(["The red, underlined cells differ from the other chart."])
        prices = paragraphs([self._summary()]) + table_html(self._table(), (4, 5))
        return prices + marks + grid_html(self._rules, self._cell)
