"""Changing a chart a cell at a time, or filling one in from memory."""

from collections import deque

from ..analysis.charts.cells import (
    LETTERS,
    PLAIN,
    ROWS,
    Moves,
    Place,
    actions_of,
    code,
    completed,
    offers,
    open_against,
)
from ..analysis.charts.chart import Chart, moves_of, new_chart
from ..analysis.charts.codes import Preference, chosen, code_of
from ..analysis.charts.diff import ChartDiff
from ..analysis.exact.hands import CARDS
from ..core.moves import DOUBLE, HIT, PLAYS, SPLIT, STAND, SURRENDER

_UNDOS = 500


class Editing:
    def __init__(self, chart: Chart, *, blank: bool) -> None:
        self.rules = rules = chart.rules
        self.start = moves_of(chart)  # In a test from memory, the right answers.
        self.moves = self.start
        self.cells = [(row, up) for row in offers(rules) for up in range(len(CARDS))]
        self.is_a_test = blank
        self.blank = frozenset(self.cells if blank else ())
        self._before: deque[tuple[Moves, frozenset[Place]]] = deque(maxlen=_UNDOS)

    def chart(self) -> Chart:
        return new_chart(self.moves, self.rules, "Your chart")

    def code(self, cell: Place) -> str:
        return "" if cell in self.blank else code(self.moves, *cell, self.rules)

    def choices(self, cell: Place) -> list[Preference]:
        """The codes that a click goes round."""
        legal = actions_of(offers(self.rules)[cell[0]][0] & open_against(cell[1], self.rules))
        found: list[Preference] = [(HIT,), (STAND,)]
        found += [
            (move, last) for move in (DOUBLE, SURRENDER) for last in (HIT, STAND) if move in legal
        ]
        if SPLIT in legal:  # A pair that cannot be split is played as it was at first.
            plain = PLAYS[self.start[(*cell, PLAIN)]]
            found.append((SPLIT, plain))
            if SURRENDER in legal:
                found.append((SURRENDER, SPLIT, plain))
        if not self.is_a_test:  # In a test, this order would give the answer away.
            # The cell's first code leads, so that hit and stand are one or two clicks from it.
            at_first = code(self.start, *cell, self.rules)
            found.sort(key=lambda each: not _fits(at_first, each))
        return found

    def step(self, cell: Place, letter: str = "") -> None:
        """Go on to a cell's next code, or to its next that starts with this letter."""
        choices = [each for each in self.choices(cell) if code_of(each).startswith(letter)]
        if not choices:
            move = next(move for move, its in LETTERS.items() if its == letter)
            raise ValueError(f"These rules do not let you {move} {ROWS[cell[0]]}.")
        now = self.code(cell)
        place = next((n for n, each in enumerate(choices) if _fits(now, each)), -1)
        preference, (row, up) = choices[(place + 1) % len(choices)], cell
        moves = self.moves.copy()
        possible = offers(self.rules)[row]
        moves[row, up, possible] = [chosen(preference, offer) for offer in possible]
        # The same first choice as at the start keeps the start's fallbacks, which no key can type.
        if SPLIT in preference and moves[row, up, possible[0]] == self.start[row, up, possible[0]]:
            moves[row, up] = self.start[row, up]
        self.replace(completed(moves, self.rules), self.blank - {cell})

    def replace(self, moves: Moves, blank: frozenset[Place] = frozenset()) -> None:
        self._before.append((self.moves, self.blank))
        self.moves, self.blank = moves, blank

    def undo(self) -> None:
        if not self._before:
            raise ValueError("There is nothing to undo.")
        self.moves, self.blank = self._before.pop()

    def diff_of_column(self, up: int, other: Moves) -> ChartDiff:
        """Against another chart. Only one column is worked out, so that it is quick."""
        one_column = other.copy()
        one_column[:, up] = self.moves[:, up]
        return ChartDiff(one_column, other, self.rules)


def _fits(cells_code: str, choice: Preference) -> bool:
    """Whether a cell shows this choice. A pair's move when it cannot be split is ignored."""
    start = code_of(choice)[:2].rstrip("hs") if SPLIT in choice else code_of(choice)
    return cells_code.startswith(start)
