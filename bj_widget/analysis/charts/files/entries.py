"""What a chart's file says, a cell at a time, whatever its layout."""

from typing import NamedTuple

from ....text.quoting import quoted
from ...exact.hands import CARDS
from ..cells import Row
from .labels import is_a_date, read_hands


class Entry(NamedTuple):
    """One cell of the file."""

    line: int
    label: str
    rows: list[Row]
    up: int
    text: str
    block: str | None
    same_as: Row | None = None  # If its row only points to another.

    @property
    def place(self) -> str:
        return f"Row {quoted(self.label)} (line {self.line}), column {CARDS[self.up].rank}"


def hands_named(label: str, block: str | None, line: int) -> list[Row]:
    if rows := read_hands(label, block):
        return rows
    row = f"Row {quoted(label)} (line {line})"
    if is_a_date(label):
        raise ValueError(
            f"{row} is a date: a spreadsheet turns 8-8 into one. "
            'Write "pair 8", or "13 to 16" for a range.'
        )
    if block == "pair" or "pair" in label.casefold():
        raise ValueError(
            f"{row} is not a hand that can be read. A pair is named by its card, and not by its "
            'total: write "pair 8" or "8-8" for two 8s, and "pair A" for two aces.'
        )
    raise ValueError(
        f"{row} is not a hand that can be read. "
        'Write "hard 16", "soft 18", "pair 8", "17+" or "13 to 16".'
    )


def row_pointed_to(hand: str, rows: list[Row], line: int) -> Row:
    """The row that "same as 10" means, on the line for these `rows`."""
    found = read_hands(hand, None) or []
    is_own_total = all([row.unsplit] == found for row in rows)
    # After a pair, a bare number may be a total or another pair.
    in_doubt = rows[0].kind == "pair" and hand.isdecimal() and not is_own_total
    if len(found) != 1 or in_doubt or (found[0].kind == "pair" and rows[0].kind != "pair"):
        raise ValueError(
            f"Line {line} points to {quoted(hand)}, which is not one row that it can be played "
            'like. Write "same as hard 10" or "same as pair 2", or write out its moves.'
        )
    return found[0]
