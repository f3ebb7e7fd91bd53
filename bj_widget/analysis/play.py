"""One index play, and what a list of them does to a chart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..core.moves import DOUBLE, HIT, INSURE, PLAYS, SPLIT, STAND, SURRENDER, Action
from ..core.rules import Rules
from ..text.words import signed
from .cells import LETTERS, ROWS, Moves, Row, offer_of, offers, open_against
from .hand_arrays import CARDS

HIGHEST_INDEX = 30
NO_ROW = -1  # Insurance is for any hand.
_PRIORITY = (SURRENDER, SPLIT, DOUBLE, STAND, HIT)
UNLESS_SURRENDER = "if you cannot surrender"


@dataclass(frozen=True)
class Play:
    """Make this move from a true count of `index` up, or else `below` it."""

    row: int
    up: int
    move: Action
    index: int
    below: bool = False
    gives_way: bool = field(default=False, compare=False)  # To a surrender.

    @property
    def cell(self) -> tuple[int, int]:
        return self.row, self.up

    def applies(self, count: float) -> bool:
        return (count < self.index) == self.below

    @property
    def implies_the_other(self) -> bool:
        """Whether, on its other side, a hit can only give way to a stand, or a stand to a hit."""
        kind, total = ROWS[self.row]
        if kind == "soft":
            return self.move is STAND and not self.below
        return kind == "hard" and total >= 12 and self.move in (HIT, STAND)

    @property
    def hand(self) -> str:
        row = ROWS[self.row]
        return f"A-{row.total - 11}" if row.kind == "soft" and row.total > 12 else _name(row)

    @property
    def mark(self) -> str:
        sign, star = "<" if self.below else "≥", "*" if self.gives_way else ""
        return f"{LETTERS[self.move]}{sign}{self.index}{star}".replace("-", "−")

    @property
    def counts_either_side(self) -> tuple[int, int]:
        """The nearest whole count at which the move is made, and the nearest at which it is not."""
        return (self.index - 1, self.index) if self.below else (self.index, self.index - 1)

    def __str__(self) -> str:
        return f"{self.line}, {UNLESS_SURRENDER}" if self.gives_way else self.line

    @property
    def line(self) -> str:
        when = f"{self.move} {'below' if self.below else 'at'} {signed(self.index)}"
        return when if self.move is INSURE else f"{self.hand} v {CARDS[self.up].rank}: {when}"


def _name(row: Row) -> str:
    return str(row) if row.kind == "soft" else row.label


def total_of(row: int) -> int:
    return ROWS.index(ROWS[row].unsplit)


def serving(plays: Iterable[Play], row: int, up: int) -> list[Play]:
    rows = row, total_of(row)
    return [play for play in plays if play.up == up and play.row in rows]


def with_surrenders_noted(plays: Sequence[Play], chart: Moves, rules: Rules) -> list[Play]:
    """The same plays, each knowing whether a surrender may be made in its place."""

    def gives_way(play: Play) -> bool:
        if play.move is SURRENDER or play.row not in offers(rules):
            return False
        its = serving(plays, play.row, play.up)
        cell = first_decision(play, rules)
        counts = filter(play.applies, (n for each in its for n in each.counts_either_side))
        return any(move_at(chart, its, cell, count) is SURRENDER for count in counts)

    return [replace(play, gives_way=gives_way(play)) for play in plays]


def first_decision(play: Play, rules: Rules) -> tuple[int, int, int]:
    """The play's row and up card, and all that is on offer for two cards there."""
    return play.row, play.up, offers(rules)[play.row][0] & open_against(play.up, rules)


def move_at(chart: Moves, plays: list[Play], cell: tuple[int, int, int], count: float) -> Action:
    """The move for a (row, up card, offer), given the plays that serve it.

    A play draws a line: its move is made on one side, and not on the other.
    """
    row, up, offer = cell
    legal = [play for play in plays if offer & offer_of([play.move])]
    due = sorted((p for p in legal if p.applies(count)), key=lambda p: _PRIORITY.index(p.move))
    ruled_out = {play.move for play in legal} - {play.move for play in due}
    while (charted := PLAYS[chart[row, up, offer]]) in ruled_out - {HIT, STAND}:
        offer &= ~offer_of([charted])
    if charted is SURRENDER:
        return charted
    if charted is SPLIT:
        return next((play.move for play in due if play.row == row), charted)
    if due:
        return due[0].move
    if any(play.move is charted and play.implies_the_other for play in legal):
        return STAND if charted is HIT else HIT
    return charted
