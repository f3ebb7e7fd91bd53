"""What a counter asks of a game: how long until it pays, and how much money it takes.

Each figure comes of a round's mean net and its standard deviation. The mean is by far the less
certain, so a figure's interval is the figure at each end of the mean's.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from ..text.digits import Z_95
from ..text.money import exact_number
from ..text.quoting import quoted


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
