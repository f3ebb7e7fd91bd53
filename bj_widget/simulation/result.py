"""What a simulation found."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from ..core.rules import Rules, rules_name
from ..plots import results as plots
from ..plots.results import Drawing
from ..rounds.tally import Sums, Tally
from ..strategy.lineup import Lineup
from ..text.digits import Z_95, figure, percent, share_error, with_error
from ..text.inputs import choice
from ..text.markup import columns
from ..text.money import exact_number
from ..text.quoting import quoted
from ..text.slips import checks_keywords
from ..text.words import counted, present
from .company import company_in_words
from .risk import Estimate, NetOfARound


class AtCount(NamedTuple):
    """The rounds that began at one true count."""

    rounds: int
    house_edge: float
    stderr: float


class Simulation:
    """The result of `simulate`. Amounts are in betting units.

    rounds         how many were played
    partial        whether the run was interrupted
    path           the loop that played them: "compiled", "numpy" or "engine"
    house_edge     the loss for each unit of first bet; doubles and splits do not count as bet
    stderr         its standard error
    interval       its 95% confidence interval, as (low, high)
    net_per_round  the player's average result
    sd             the standard deviation of one round's net
    average_bet    the average of a round's first bets, with several hands' added together
    win_rate, push_rate, loss_rate    the shares of rounds whose net was above, at and below 0
    distribution   {a round's net: its share of the rounds}
    by_true_count  {true count before the deal, rounded down: (rounds, house_edge, stderr)}
    n0             the rounds until the average gain equals one standard deviation of the result
    score          a million over `n0`: the higher, the better the game

    Those last two, `risk_of_ruin` and `bankroll` are floats that also have an `interval`.
    """

    def __init__(
        self,
        lineup: Lineup,
        rules: Rules,
        tally: Tally,
        course: list[Sums],
        *,
        asked: int,
        path: str,
        why_slow: str,
    ) -> None:
        sums = Sums.of(tally)
        self._company, self._level_name = company_in_words(lineup), lineup.mine.system.level_name
        self._course = [*(step for step in course if step.rounds < sums.rounds), sums]
        self._asked, self.path, self._why_slow = asked, path, why_slow
        self.rules, self.rounds, self.partial = rules, sums.rounds, sums.rounds < asked
        self.house_edge, self.stderr = sums.house_edge, sums.stderr
        self.interval = self.house_edge - Z_95 * self.stderr, self.house_edge + Z_95 * self.stderr

        rounds = sums.rounds or math.nan
        self.net_per_round, self.average_bet = sums.net / rounds, sums.bet / rounds
        spread = max(sums.net_squared - sums.net * self.net_per_round, 0)
        self.sd = math.sqrt(spread / (rounds - 1)) if rounds > 1 else math.nan

        self._net = NetOfARound(self.net_per_round, self.sd, self.sd / math.sqrt(rounds))
        self.n0, self.score = self._net.n0(), self._net.score()
        self._bets_vary = len({bet for _, bet, _ in tally}) > 1
        self._sat_out = sum(times for (_, bet, _), times in tally.items() if not bet) / rounds

        squares = sum(times * per_unit**2 for (_, _, per_unit), times in sorted(tally.items()))
        self._unit_sd = math.sqrt(squares / rounds)

        nets: Counter[float] = Counter()
        at_count: dict[int, Tally] = defaultdict(Counter)
        for kind, times in sorted(tally.items()):
            true_count, bet, per_unit = kind
            nets[round(bet * per_unit, 9) or 0.0] += times
            # A count whose rounds are sat out still has an edge.
            at_count[true_count][true_count, bet or 1, per_unit] += times
        self.distribution = {net: nets[net] / rounds for net in sorted(nets)}
        self.win_rate = sum(times for net, times in nets.items() if net > 0) / rounds
        self.push_rate = nets[0] / rounds
        self.loss_rate = sum(times for net, times in nets.items() if net < 0) / rounds
        parts = {count: Sums.of(part) for count, part in at_count.items()}
        self.by_true_count = {
            c: AtCount(s.rounds, s.house_edge, s.stderr) for c, s in parts.items()
        }

    def risk_of_ruin(self, bankroll: float) -> Estimate:
        """The chance that so many betting units are ever lost, in play without end."""
        if (units := exact_number(bankroll, "A bankroll")) <= 0:
            raise ValueError(f"A bankroll must be more than 0 units, not {quoted(bankroll)}.")
        return self._net.risk_of_ruin(float(units))

    @checks_keywords
    def bankroll(self, risk: float = 0.05) -> Estimate:
        """The betting units that are ever lost with only this chance."""
        return self._net.bankroll(risk)

    def plot(self, kind: str = "convergence") -> Drawing:
        """A figure: of "convergence", "true count" or "distribution"."""
        kind = choice(kind, "plot", ("convergence", "true count", "distribution"))
        if self.rounds < 2:
            raise ValueError("There are too few rounds to plot.")
        if kind == "convergence":
            return plots.drawn(plots.convergence(self._course))
        if kind == "true count":
            plot = plots.by_true_count(self.by_true_count, self._unit_sd, self._level_name)
            return plots.drawn(plot)
        return plots.drawn(plots.distribution(self.distribution))

    def _errors(self) -> tuple[float, float]:
        """The standard errors of the average net, and of the standard deviation."""
        fourth = sum(p * (net - self.net_per_round) ** 4 for net, p in self.distribution.items())
        of_variance = math.sqrt(max(fourth - self.sd**4, 0) / self.rounds)
        return self.sd / math.sqrt(self.rounds), of_variance / (2 * self.sd or 1)

    def __repr__(self) -> str:
        title = f"{counted(self.rounds, 'round')}, {rules_name(self.rules)} rules"
        title += self._company
        if self.partial:
            title += f" (partial: interrupted before {self._asked:,})"
        if not self.stderr > 0:
            return f"{title}: too few to measure anything. {self._why_slow}".strip()
        net_error, sd_error = self._errors()
        rates = (
            percent(rate, max(share_error(rate, self.rounds), 0.001))
            for rate in (self.win_rate, self.push_rate, self.loss_rate)
        )
        rows = [
            ["House edge", f"{with_error(self.house_edge, self.stderr)} (standard error)"],
            ["95% interval", interval_text(self)],
            ["Net per round", f"{figure(self.net_per_round, net_error, '+')} units"],
            ["Standard deviation", f"{figure(self.sd, max(sd_error, 0.001))} units"],
            ["Won, pushed, lost", ", ".join(rates)],
        ]
        if self._sat_out:
            rows.append(["Sat out", f"{self._sat_out:.1%}, which count as pushed"])
        if self._bets_vary:
            rows += [["N0", repr(self.n0)], ["SCORE", repr(self.score)]]
        return "\n".join(present(title, *columns(rows), self._why_slow))


def interval_text(result: Simulation) -> str:
    return " to ".join(percent(end, result.stderr) for end in result.interval)
