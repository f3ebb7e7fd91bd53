"""What a simulation keeps: how often each kind of round came, and never the rounds themselves."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ..analysis.exact.hands import Floats, Ints
from ..core.counting import HIGHEST_COUNT
from .seats import Seats

# Rounds by true count before the deal (rounded down), all the first bets, and net for each unit.
Tally: TypeAlias = Counter[tuple[int, float, float]]

# A lane starts on a fresh shoe and stops in mid-shoe. It plays enough rounds for that not to show.
ROUNDS_A_LANE = 512
SMALLEST_BATCH = 1000
TRUE_COUNTS = 2 * HIGHEST_COUNT + 1  # How many whole ones there are.


def as_tally(counts: Ints, seats: Seats) -> Tally:
    """From a loop's rounds by [true count, net]. Bets change no card, so they come last."""
    tally: Tally = Counter()
    bets, hands = seats.lineup.mine.bets.at_every_count, seats.lineup.hands.at_every_count
    rows, nets = counts.nonzero()
    for row, net, rounds in zip(
        rows.tolist(), seats.nets[nets].tolist(), counts[rows, nets].tolist(), strict=True
    ):
        tally[row - HIGHEST_COUNT, hands[row] * bets[row] / 100, net / hands[row]] += rounds
    return tally


class Sums(NamedTuple):
    """Enough to give an edge and its standard error."""

    rounds: int = 0
    bet: float = 0
    net: float = 0
    bet_squared: float = 0
    bet_net: float = 0
    net_squared: float = 0

    @classmethod
    def of(cls, tally: Tally) -> "Sums":
        table: Floats = np.array([(*kind, n) for kind, n in sorted(tally.items())], dtype=float)
        _, bets, per_unit, rounds = table.reshape(-1, 4).T
        nets = bets * per_unit
        terms = (bets, nets, bets**2, bets * nets, nets**2)
        return cls(tally.total(), *(float((rounds * term).sum()) for term in terms))

    def plus(self, other: "Sums") -> "Sums":
        rest = (a + b for a, b in zip(self[1:], other[1:], strict=True))
        return Sums(self.rounds + other.rounds, *rest)

    @property
    def house_edge(self) -> float:
        return -self.net / self.bet if self.bet else np.nan

    @property
    def stderr(self) -> float:
        """Of a ratio of two sums, since the bets may vary too."""
        if self.rounds < 2 or not self.bet:
            return np.nan
        edge = self.house_edge
        spread = self.net_squared + 2 * edge * self.bet_net + edge**2 * self.bet_squared
        return float(np.sqrt(max(spread, 0) * self.rounds / (self.rounds - 1)) / self.bet)


def first_steps(rounds: int, batch: int) -> list[int]:
    """A first batch in parts, so that even a short run has a course to plot."""
    step = max(rounds // 40, 2)
    return [min(step, batch - done) for done in range(0, batch, step)]


def batch_sizes(rounds: int, smallest: int, largest: int) -> Iterator[int]:
    """Small at first, to show how the edge settles. The number of workers plays no part."""
    done = 0
    while done < rounds:
        size = min(max(smallest, done // 4), largest, rounds - done)
        yield size
        done += size
