"""What a simulation keeps: how often each kind of round came, and never the rounds themselves."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ..analysis.hand_arrays import Floats, Ints
from ..core.counting import HIGHEST_COUNT
from ..text.money import exact_number
from ..text.reports import Z_95
from ..text.words import quoted
from .lineup import Seats

# Rounds by true count before the deal (rounded down), all the first bets, and net for each unit.
Tally: TypeAlias = Counter[tuple[int, float, float]]

# A lane starts on a fresh shoe and stops in mid-shoe. This many rounds make that bias negligible.
ROUNDS_A_LANE = 512
SMALLEST_BATCH = 1000
TRUE_COUNTS = 2 * HIGHEST_COUNT + 1  # How many whole ones there are.


def as_tally(counts: Ints, seats: Seats) -> Tally:
    """From a loop's rounds by [true count, net]. The bets are applied only here."""
    tally: Tally = Counter()
    bets, hands = seats.lineup.mine.bets.at_every_count, seats.lineup.hands.at_every_count
    rows, nets = (counts > 0).nonzero()  # Far quicker on flags than on numbers.
    for row, net, rounds in zip(
        rows.tolist(), seats.nets[nets].tolist(), counts[rows, nets].tolist(), strict=True
    ):
        tally[row - HIGHEST_COUNT, hands[row] * bets[row] / 100, net / hands[row]] += rounds
    return tally


class Sums(NamedTuple):
    """Enough to give an edge and its standard error."""

    rounds: int
    bet: float
    net: float
    bet_squared: float
    bet_net: float
    net_squared: float

    @classmethod
    def of(cls, tally: Tally) -> "Sums":
        table: Floats = np.array([(*kind, n) for kind, n in sorted(tally.items())], dtype=float)
        _, bets, per_unit, rounds = table.reshape(-1, 4).T
        nets = bets * per_unit
        terms = (bets, nets, bets**2, bets * nets, nets**2)
        return cls(tally.total(), *(float((rounds * term).sum()) for term in terms))

    @property
    def house_edge(self) -> float:
        return -self.net / self.bet if self.bet else np.nan

    @property
    def stderr(self) -> float:
        """The edge's standard error, as a ratio estimator, since the bets may vary too."""
        if self.rounds < 2 or not self.bet:
            return np.nan
        edge = self.house_edge
        spread = self.net_squared + 2 * edge * self.bet_net + edge**2 * self.bet_squared
        return float(np.sqrt(max(spread, 0) * self.rounds / (self.rounds - 1)) / self.bet)


def batch_sizes(rounds: int, smallest: int, largest: int) -> Iterator[int]:
    """Small at first, to show how the edge settles. The number of workers plays no part."""
    # The first batch is split, so that even a short run has several points to plot.
    done, step = min(smallest, rounds), max(rounds // 40, 2)
    yield from (min(step, done - start) for start in range(0, done, step))
    while done < rounds:
        size = min(max(smallest, done // 4), largest, rounds - done)
        yield size
        done += size


# What a counter asks of a game: how long until it pays, and how much money it takes.
#
# Each figure comes from a round's mean net and its standard deviation. The mean is by far the less
# certain, so a figure's interval is the figure at each end of the mean's.


class Estimate(float):
    """A float that also shows how uncertain it is.

    interval  its 95% interval, as (low, high)
    words     how it is shown, which is a sentence if the game loses or the rounds are too few
    """

    interval: tuple[float, float]
    words: str

    def __repr__(self) -> str:
        return self.words


class NetOfARound(NamedTuple):
    mean: float
    sd: float
    error: float  # Of the mean.

    def n0(self) -> Estimate:
        losing = "never: this game loses money"
        return self._estimate(lambda m: (self.sd / m) ** 2, math.inf, _amount, " rounds", losing)

    def score(self) -> Estimate:
        losing = "0: this game loses money"
        return self._estimate(lambda m: 1e6 * (m / self.sd) ** 2, 0, _amount, "", losing)

    def risk_of_ruin(self, bankroll: float) -> Estimate:
        losing = "certain: this game loses money, so any bankroll is lost in the end"
        return self._estimate(
            lambda m: math.exp(-2 * m * bankroll / self.sd**2), 1, _chance, "", losing
        )

    def bankroll(self, risk: object, unit: str = "units") -> Estimate:
        if not 0 < (chance := exact_number(risk, "A risk")) < 1:
            raise ValueError(f"A risk is between 0 and 1, such as 0.05, not {quoted(risk)}.")
        losing = "none is enough: this game loses money"
        return self._estimate(
            lambda m: -math.log(chance) * self.sd**2 / (2 * m),
            math.inf,
            _amount,
            f" {unit}",
            losing,
        )

    def _estimate(
        self,
        of_mean: Callable[[float], float],
        if_losing: float,
        shown: Callable[[float], str],
        unit: str,
        losing: str,
    ) -> Estimate:
        means = [self.mean + side * Z_95 * self.error for side in (0, -1, 1)]
        value, *ends = (of_mean(m) if m > 0 and self.sd > 0 else if_losing for m in means)
        estimate = Estimate(value)
        low, high = estimate.interval = min(ends), max(ends)
        if means[1] > 0 and self.sd > 0:
            estimate.words = f"{shown(value)}{unit} (95%: {shown(low)} to {shown(high)})"
        elif means[2] < 0:
            estimate.words = losing
        else:
            estimate.words = "unknown: these rounds are too few to tell whether the game wins"
        return estimate


def _amount(value: float) -> str:
    return f"{float(f'{value:.2g}'):,.12g}"


def _chance(value: float) -> str:
    return f"{_amount(100 * value)}%" if value >= 1e-5 else "under 0.001%"
