"""How a visit may end.

Its first rounds are really played, many times over, because formulas are poor when the cash is
only a few bets. The rest of a long visit is a random walk with a round's mean and deviation.
"""

import numpy as np

from ..analysis.exact.hands import Floats
from ..simulation.bankrolls import simulate_bankrolls
from ..simulation.risk import NetOfARound
from ..strategy.strategy import AnyStrategy
from ..text.money import to_dollars
from .visit import Visit

_ROUNDS_PLAYED, _MOST_VISITS, _MOST_HANDS, _WALKS = 400, 2500, 2_000_000, 50


class Outlook:
    """Amounts are dollars, and `net` is in betting units."""

    def __init__(
        self, visit: Visit, strategy: AnyStrategy, ramp: dict[int, int], net: NetOfARound, seed: int
    ) -> None:
        played = min(visit.rounds, _ROUNDS_PLAYED)
        others = visit.others if visit.spread > 1 else 0  # They matter only to a counter.
        self.visits = min(_MOST_VISITS, _MOST_HANDS // (played * (1 + others)))
        cash = simulate_bankrolls(
            strategy,
            visit.rules,
            cash=to_dollars(visit.cash),
            bets={count: to_dollars(units * visit.unit) for count, units in ramp.items()},
            rounds=played,
            count=self.visits,
            others=others,
            seed=seed,
            progress=False,
        ).final_cash

        start, unit = visit.cash / 100, visit.unit / 100
        mean, sd = unit * net.mean, unit * net.sd
        if more := visit.rounds - played:
            cash = np.repeat(cash, _WALKS)
            cash = np.where(cash < unit, cash, _walk(cash, mean * more, sd * more**0.5, seed))
        self.final_cash = cash
        self.ruin = float((cash < unit).mean())
        self.behind, self.ahead = float((cash < start).mean()), float((cash > start).mean())
        ever = np.exp(-2 * max(mean, 0) * cash / sd**2)
        self.ruin_ever = float(np.where(cash < unit, 1, ever).mean())
        self.low, self.high = (float(end) for end in np.percentile(cash - start, [5, 95]))


def _walk(start: Floats, drift: float, spread: float, seed: int) -> Floats:
    """Where random walks end. One that touches 0 on the way stays there."""
    random = np.random.default_rng(seed)
    end = np.maximum(start + random.normal(drift, spread, len(start)), 0)
    chance_it_touched = np.exp(-2 * start * end / spread**2)
    return np.where(random.random(len(start)) < chance_it_touched, 0, end)
