"""How a visit may end.

Its first rounds are really played, many times over, because formulas are poor when the cash is
only a few bets. The rest of a long visit is a random walk with a round's mean and deviation.
"""

import math
from random import Random

import numpy as np

from ..analysis.chart import house_edge
from ..analysis.hand_arrays import Floats
from ..core.strategy import Strategy
from .bankrolls import ManyEvenings
from .lineup import Seats, read_lineup
from .tally import NetOfARound
from .visit import Visit

_ROUNDS_PLAYED, _MOST_VISITS, _MOST_HANDS, _WALKS = 400, 2500, 2_000_000, 50


class Outlook:
    """Amounts are dollars, but `net` is in betting units.

    `gains` is what a bet of 1 wins on average at each whole count, from the lowest.
    """

    def __init__(
        self, visit: Visit, strategy: Strategy, net: NetOfARound, gains: Floats, seed: int
    ) -> None:
        played = min(visit.rounds, _ROUNDS_PLAYED)
        cash, expected = _play(visit, strategy, gains, played, seed)
        self.visits = len(cash)
        start, unit = visit.cash / 100, visit.unit / 100
        mean, sd = unit * net.mean, unit * net.sd
        luck, average_ends = cash - start - expected, cash
        if more := visit.rounds - played:
            drift, spread = mean * more, sd * more**0.5
            average_ends = np.array(
                [each if each < unit else _average_end(each, drift, spread) for each in cash]
            )
            cash = np.repeat(cash, _WALKS)
            cash = np.where(cash < unit, cash, _walk(cash, drift, spread, seed))
        # A control variate: regress the final cash on `luck`, and take the intercept.
        self.average_net = max(float(np.polyfit(luck, average_ends, 1)[1]), 0) - start
        self.final_cash = cash
        self.ruin = float((cash < unit).mean())
        self.behind, self.ahead = float((cash < start).mean()), float((cash > start).mean())
        ever = np.exp(-2 * max(mean, 0) * cash / sd**2)
        self.ruin_ever = float(np.where(cash < unit, 1, ever).mean())
        self.low, self.high = (float(end) for end in np.percentile(cash - start, [5, 95]))


def _play(
    visit: Visit, strategy: Strategy, gains: Floats, rounds: int, seed: int
) -> tuple[Floats, Floats]:
    """Each visit's cash after so many rounds, and what its bets would have won on average."""
    others = visit.others if visit.spread > 1 else 0  # They matter only to a counter.
    rules, random = visit.rules, Random(seed)
    seeds = [
        random.getrandbits(53)
        for _ in range(min(_MOST_VISITS, _MOST_HANDS // (rounds * (1 + others))))
    ]
    seats = Seats(read_lineup(strategy, rules, others), cash_may_run_short=True)
    evenings, expected = ManyEvenings(seats, visit.cash, seeds), np.zeros(len(seeds))
    # What it costs to have too little cash to double or split.
    handicap = house_edge(rules.changed(double_on="none", split_on="none")) - house_edge(rules)
    for _ in range(rounds):
        lanes, counts, bets, spare = evenings.play_round()
        expected[lanes] += bets * (gains[counts] - handicap * (spare < bets))
        if evenings.all_are_broke:
            break
    return evenings.cash / 100, expected / 100


def _walk(start: Floats, drift: float, spread: float, seed: int) -> Floats:
    """Where random walks end. One that touches 0 on the way stays there."""
    random = np.random.default_rng(seed)
    end = np.maximum(start + random.normal(drift, spread, len(start)), 0)
    chance_it_touched = np.exp(-2 * start * end / spread**2)
    return np.where(random.random(len(start)) < chance_it_touched, 0, end)


def _average_end(start: float, drift: float, spread: float) -> float:
    """The exact mean of such a walk's end, by the reflection principle."""

    def part_above_0(middle: float, log_weight: float = 0) -> float:
        share = math.erfc(-middle / spread / math.sqrt(2)) / 2
        return middle * math.exp(log_weight + math.log(share)) if share else 0

    reflected = part_above_0(drift - start, log_weight=-2 * drift * start / spread**2)
    return part_above_0(start + drift) - reflected
