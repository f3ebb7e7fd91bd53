"""The record of settled hands."""

from collections import deque
from typing import Any

from ..text.report import FlatRow
from ..text.warn import warn
from .round import Round

HISTORY_ROWS = 100_000


_KEYS = "round player cards total up dealer_total moves bet outcome net cash".split()  # noqa: SIM905


class History:
    def __init__(self, keep: int = HISTORY_ROWS) -> None:
        # Plain tuples of text and numbers: small, and the garbage collector skips them.
        self._rows: deque[tuple[Any, ...]] = deque(maxlen=keep)
        self.added = 0

    def add(self, number: int, played: Round) -> None:
        if not self._rows.maxlen:
            return
        for seat in played.bets:
            # Insurance goes on the first hand's row, so that the nets add up to the cash.
            side_bet = seat.insurance_net or 0
            for spot in seat.spots:
                self._rows.append(
                    (
                        number,
                        seat.name,
                        str(spot.hand),
                        spot.hand.total,
                        played.up.rank,
                        played.dealer.total,
                        " ".join(spot.moves),
                        spot.bet / 100,
                        str(spot.outcome),
                        ((spot.net or 0) + side_bet) / 100,
                        seat.cash / 100,
                    )
                )
                self.added += 1
                side_bet = 0

    def go_back_to(self, number: int, added: int) -> None:
        """Forget the rounds after this one, when `added` hands had been played."""
        while self._rows and self._rows[-1][0] > number:
            self._rows.pop()
        self.added = added

    def rows(self) -> list[FlatRow]:
        if self.added > len(self._rows):
            warn(
                f"history() holds the last {len(self._rows):,} of {self.added:,} hands; "
                "older ones were dropped to bound memory."
            )
        return [dict(zip(_KEYS, row, strict=True)) for row in self._rows]
