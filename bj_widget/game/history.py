"""The record of settled hands."""

from collections import deque
from collections.abc import Iterable
from itertools import groupby, islice
from typing import Any

from ..core.cards import RANKS
from ..core.counting import HI_LO
from ..text.report import FlatRow
from ..text.warn import warn
from .round import Round

HISTORY_ROWS = 100_000


_KEYS = (
    *("round", "player", "cards", "total", "up", "dealer_total", "moves", "bet", "outcome", "net"),
    *("cash", "dealer_cards", "true_count"),
)


class History:
    def __init__(self, keep: int = HISTORY_ROWS) -> None:
        # Plain tuples of text and numbers: small, and the garbage collector skips them.
        self._rows: deque[tuple[Any, ...]] = deque(maxlen=keep)
        self.added = 0

    def add(self, number: int, played: Round) -> None:
        if not self._rows.maxlen:
            return
        # The count is worked out from the unseen cards only if someone asks for it.
        dealer_cards, unseen = str(played.dealer), bytes(played.unseen_at_deal.values()).hex()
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
                        dealer_cards,
                        unseen,
                    )
                )
                self.added += 1
                side_bet = 0

    def go_back_to(self, number: int, added: int) -> None:
        """Forget the rounds after this one, when `added` hands had been played."""
        while self._rows and self._rows[-1][0] > number:
            self._rows.pop()
        self.added = added

    def latest(self, count: int) -> list[tuple[Any, ...]]:
        return list(islice(reversed(self._rows), count))[::-1]

    def recall(self, rows: Iterable[Iterable[Any]], added: int) -> None:
        """Take up what `latest` gave on an earlier day."""
        for row in map(tuple, rows):
            _as_dict(row)  # So that a damaged one is found now.
            self._rows.append(row)
        self.added = added

    def last_round(self, up_to: int) -> list[FlatRow]:
        """The rows of the last round to end, leaving out any after this number."""
        earlier = (row for row in reversed(self._rows) if row[0] <= up_to)
        _, rows = next(groupby(earlier, key=lambda row: row[0]), (0, ()))
        return list(map(_as_dict, rows))[::-1]

    def rows(self) -> list[FlatRow]:
        if self.added > len(self._rows):
            warn(
                f"history() holds the last {len(self._rows):,} of {self.added:,} hands; "
                "older ones were dropped to bound memory."
            )
        return list(map(_as_dict, self._rows))


def _as_dict(row: tuple[Any, ...]) -> FlatRow:
    unseen = dict(zip(RANKS, bytes.fromhex(row[-1]), strict=True))
    return dict(zip(_KEYS, (*row[:-1], HI_LO.level(unseen)), strict=True))
