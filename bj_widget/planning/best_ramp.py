"""Choosing a counter's bets.

A bet changes no card. So one simulation with flat bets tells what every ramp would have won.
"""

import numpy as np

from ..analysis.exact.hands import Floats
from ..rounds.tally import Tally
from ..simulation.risk import NetOfARound

_COMMON = 0.001  # A count that is rarer than this has too few rounds to shape the ramp.


class ByCount:
    """What flat bets of one unit won at each count. Each array is in the order of `counts`."""

    def __init__(self, tally: Tally) -> None:
        count, net, times = np.array([(c, net, n) for (c, _, net), n in sorted(tally.items())]).T
        self.counts, place = np.unique(count.astype(int), return_inverse=True)
        rounds = np.bincount(place, times)
        self.rounds, self.share = int(rounds.sum()), rounds / rounds.sum()
        self.mean = np.bincount(place, times * net) / rounds
        self.mean_square = np.bincount(place, times * net**2) / rounds

    def net_with(self, bets: Floats) -> NetOfARound:
        mean = float(self.share @ (bets * self.mean))
        sd = float(self.share @ (bets**2 * self.mean_square) - mean**2) ** 0.5
        return NetOfARound(mean, sd, sd / self.rounds**0.5)

    def ramp_of(self, bets: Floats) -> dict[int, int]:
        """As `simulate` takes it: a step wherever the bet changes."""
        rises = np.flatnonzero(np.diff(bets)) + 1
        steps = {int(self.counts[place]): int(bets[place]) for place in rises}
        return {min(steps, default=1) - 1: int(bets[0])} | steps

    def best_bets(self, spread: int) -> Floats:
        """The bets with the best SCORE. They are flat if no ramp wins.

        The best bet is in proportion to the edge over the variance. So only the scale is unknown,
        and many scales are tried.
        """
        ideal, flat = self._edge_over_variance(), np.ones(len(self.counts))
        ramps = [
            np.clip(np.round(scale * ideal), 1, spread)
            for scale in np.geomspace(10, 2000 * spread, 500)
        ]
        return max([flat, *ramps], key=lambda bets: self.net_with(bets).score())

    def _edge_over_variance(self) -> Floats:
        """A smooth curve through the results, so that luck at one count does not bend the ramp."""
        common = self.share >= _COMMON
        counts, weights = self.counts[common], np.sqrt(self.share[common])
        ratios = self.mean[common] / self.mean_square[common]
        curve = np.polyfit(counts, ratios, min(3, len(counts) - 1), w=weights)
        smooth = np.polyval(curve, np.clip(self.counts, counts[0], counts[-1]))
        return np.maximum.accumulate(smooth)
