"""The record of settled hands."""

import warnings
from collections import deque
from typing import TypeAlias

from .round import Round

HISTORY_ROWS = 100_000

Row: TypeAlias = dict[str, str | int | float]

_KEYS = "round player cards total up dealer_total moves bet outcome net cash".split()  # noqa: SIM905


class History:
    def __init__(self, keep: int = HISTORY_ROWS) -> None:
        # Plain tuples of text and numbers: small, and the garbage collector skips them.
        self._rows: deque[tuple[str | int | float, ...]] = deque(maxlen=keep)
        self._added = 0

    def add(self, number: int, played: Round) -> None:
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
                self._added += 1
                side_bet = 0

    def rows(self) -> list[Row]:
        if self._added > len(self._rows):
            warnings.warn(
                f"history() holds the last {len(self._rows):,} of {self._added:,} hands; "
                "older ones were dropped to bound memory.",
                stacklevel=3,
            )
        return [dict(zip(_KEYS, row, strict=True)) for row in self._rows]
