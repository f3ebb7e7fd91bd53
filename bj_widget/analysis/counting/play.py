"""One index play, as people write it, and what a list of them does to a chart."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ...core.moves import DOUBLE, HIT, INSURE, PLAYS, SPLIT, STAND, SURRENDER, Action
from ...text.answers import tidy
from ...text.quoting import quoted
from ...text.words import signed
from ..charts.cells import LETTERS, ROWS, Moves, Row, offer_of
from ..charts.codes import read_code
from ..charts.files.labels import read_hands, read_up
from ..exact.hands import ACE, CARDS

HIGHEST_INDEX = 30
NO_ROW = -1  # Insurance is for any hand.
_PRIORITY = (SURRENDER, SPLIT, DOUBLE, STAND, HIT)
_INDEX = (
    r"(?:(?:if|when) )?(?:tc ?)?(?P<side>at least|at|from|below|under|above|over|>=|<=|[@<>])? ?"
    r"(?:tc ?)?(?P<index>[+-]? ?\d{1,3})(?P<after>\+| or \w+| and \w+)?"
)
_CELL = r"(?P<hand>.+?) ?(?:versus|vs\.?|v\.?|against) ?(?P<up>10|11|ace|ten|[2-9atjqk])\b[:,; ]*"
_MOVE = r"(?P<move>[a-z]+(?: down)?)"
_FORMS = (
    rf"(?:take )?insur(?:e|ance)[:,; ]*{_INDEX}",
    rf"{_MOVE} {_CELL}{_INDEX}",
    rf"{_CELL}{_MOVE}[:,; ]*{_INDEX}",
    rf"{_CELL}{_INDEX}[:,; ]+{_MOVE}",
)
# Whether the move is for the counts below the index.
_SIDES = dict.fromkeys(["below", "under", "<"], True) | dict.fromkeys(
    ["at", "least", "from", ">=", "@", "+", "more", "higher", "up"], False
)


@dataclass(frozen=True)
class Play:
    """Make this move from a true count of `index` up, or else `below` it."""

    row: int
    up: int
    move: Action
    index: int
    below: bool = False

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
        return f"{LETTERS[self.move]}{'<' if self.below else '≥'}{self.index}".replace("-", "−")

    def __str__(self) -> str:
        when = f"{self.move} {'below' if self.below else 'at'} {signed(self.index)}"
        return when if self.move is INSURE else f"{self.hand} v {CARDS[self.up].rank}: {when}"


def _name(row: Row) -> str:
    return str(row) if row.kind == "soft" else row.label


def read_play(written: str) -> Play:
    text = tidy(written.replace("≥", ">=").replace("≤", "<="))
    found = next(filter(None, (re.fullmatch(form, text) for form in _FORMS)), None)
    if not found:
        raise ValueError(
            f'{quoted(written)} cannot be read. Write "16 v 10: stand at 0", '
            '"12 v 4: hit below 0" or "insure at +3".'
        )
    parts = found.groupdict("")
    sides = {_SIDES.get(side.split()[-1]) for side in (parts["after"], parts["side"]) if side}
    if len(sides) > 1 or None in sides:
        raise ValueError(
            f'{quoted(written)} leaves the counts next to its index in doubt. Write "at" for that '
            'count or more, and "below" for anything less.'
        )
    index, below = int(parts["index"].replace(" ", "")), True in sides
    if abs(index) > HIGHEST_INDEX:
        raise ValueError(f"{quoted(written)}: an index is within {HIGHEST_INDEX} of 0.")
    if "hand" not in parts:
        if below:
            raise ValueError(f"{quoted(written)}: insurance is taken at an index, not below it.")
        return Play(NO_ROW, ACE, INSURE, index)
    rows, moves = read_hands(parts["hand"], None) or [], read_code(parts["move"]) or ()
    if len(rows) != 1 or rows[0] not in ROWS:
        raise ValueError(f"{quoted(written)} does not name one hand, such as 16, A-8 or 10-10.")
    if len(moves) != 1 or (moves[0] is SPLIT and rows[0].kind != "pair"):
        raise ValueError(f"{quoted(written)} does not name one move that this hand can make.")
    return Play(ROWS.index(rows[0]), read_up(parts["up"]) or 0, moves[0], index, below)


def total_of(row: int) -> int:
    return ROWS.index(ROWS[row].unsplit)


def serving(plays: Iterable[Play], row: int, up: int) -> list[Play]:
    rows = row, total_of(row)
    return [play for play in plays if play.up == up and play.row in rows]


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
