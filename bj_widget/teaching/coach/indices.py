"""The index plays that bear on one decision."""

from collections.abc import Iterable

from ...analysis.charts.basic import basic_column
from ...analysis.charts.cells import offer_of, row_of
from ...analysis.counting.play import NO_ROW, Play, move_at, serving
from ...analysis.exact.hands import column
from ...core.counting import System
from ...core.moves import INSURE, Action
from ...core.turn import Turn
from ...text.words import listed

# Books round their indices in different ways, and assume different depths.
_LEEWAY = 1


class Indices:
    def __init__(self, turn: Turn, plays: Iterable[Play], system: System) -> None:
        self._turn, self._system, self._count = turn, system, system.level(turn.unseen)
        row = NO_ROW if INSURE in turn.legal_actions else row_of(turn.hand, turn.rules)
        self._row, up = row, column(turn.up)
        near = [p for p in plays if p.row == NO_ROW] if row == NO_ROW else serving(plays, row, up)
        self._plays = [play for play in near if play.move in turn.legal_actions]

    def moves_near(self) -> set[Action]:
        """What they make of basic strategy, at this count or one close to it."""
        turn, counts = self._turn, [self._count + step for step in (-_LEEWAY, 0, _LEEWAY)]
        if self._row == NO_ROW:
            return {play.move for play in self._plays if any(map(play.applies, counts))}
        chart = basic_column(turn.rules, column(turn.up))
        cell = self._row, 0, offer_of(turn.legal_actions)
        return {move_at(chart, self._plays, cell, count) for count in counts}

    def sentence(self) -> str:
        if not self._plays:
            return ""
        plays = listed([f"“{play}”" for play in self._plays])
        are = "index is" if len(self._plays) == 1 else "indices are"
        name, count = self._system.level_name, self._system.shown(self._count)
        return f"The {are} {plays}, and the {name} is {count}."
