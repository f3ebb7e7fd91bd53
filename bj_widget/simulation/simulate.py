"""Simulating a strategy on the fastest loop that can play it, and what that found."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from ..core.rules import Rules
from ..core.strategy import AnyStrategy, Betting, rules_to_play
from ..core.turn import Turn
from ..text.inputs import choice, flag, read_seed, whole_number
from ..text.money import exact_number
from ..text.reports import Z_95, Report, Section, columns, figure, percent, share_error, with_error
from ..text.words import counted, isolated, present, quoted
from .engine_loop import run_engine
from .lineup import Hands, Lineup, Others, read_lineup
from .result_plots import Drawing, by_true_count, convergence, distribution, drawn, intervals
from .runs import (
    cores,
    fast_path,
    long_run,
    read_entries,
    read_entry,
    route_for,
    run_fast,
    stopping_early,
    warn_if_long,
)
from .tally import Estimate, NetOfARound, Sums, Tally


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
        tally: Tally,
        course: list[Sums],
        *,
        asked: int,
        path: str,
        why_slow: str,
    ) -> None:
        sums = Sums.of(tally)
        self._setting, self._level_name = lineup.in_words(), lineup.mine.system.level_name
        self._course = [*(step for step in course if step.rounds < sums.rounds), sums]
        self._asked, self.path, self._why_slow = asked, path, why_slow
        self.rules, self.rounds, self.partial = lineup.rules, sums.rounds, sums.rounds < asked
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

    def bankroll(self, risk: float = 0.05) -> Estimate:
        """The betting units that are ever lost with only this chance."""
        return self._net.bankroll(risk)

    def plot(self, kind: str = "convergence") -> Drawing:
        """A figure: of "convergence", "true count" or "distribution"."""
        kind = choice(kind, "plot", ("convergence", "true count", "distribution"))
        if self.rounds < 2:
            raise ValueError("There are too few rounds to plot.")
        if kind == "convergence":
            return drawn(convergence(self._course))
        if kind == "true count":
            plot = by_true_count(self.by_true_count, self._unit_sd, self._level_name)
            return drawn(plot)
        return drawn(distribution(self.distribution))

    def _sd_error(self) -> float:
        """The standard error of the standard deviation."""
        fourth = sum(p * (net - self.net_per_round) ** 4 for net, p in self.distribution.items())
        of_variance = math.sqrt(max(fourth - self.sd**4, 0) / self.rounds)
        return of_variance / (2 * self.sd or 1)

    def _interval_text(self) -> str:
        return " to ".join(percent(end, self.stderr) for end in self.interval)

    def __repr__(self) -> str:
        title = f"{counted(self.rounds, 'round')}, {self._setting}"
        if self.partial:
            title += f" (partial: interrupted before {self._asked:,})"
        if not self.stderr > 0:
            return f"{title}: too few to measure anything. {self._why_slow}".strip()
        rates = (
            percent(rate, max(share_error(rate, self.rounds), 0.001))
            for rate in (self.win_rate, self.push_rate, self.loss_rate)
        )
        rows = [
            ["House edge", f"{with_error(self.house_edge, self.stderr)} (standard error)"],
            ["95% interval", self._interval_text()],
            ["Net per round", f"{figure(self.net_per_round, self._net.error, '+')} units"],
            ["Standard deviation", f"{figure(self.sd, max(self._sd_error(), 0.001))} units"],
            ["Won, pushed, lost", ", ".join(rates)],
        ]
        if self._sat_out:
            rows.append(["Sat out", f"{self._sat_out:.1%}, which count as pushed"])
        if self._bets_vary:
            rows += [["N0", repr(self.n0)], ["SCORE", repr(self.score)]]
        return "\n".join(present(title, *columns(rows), self._why_slow))


TABLE_ROUNDS, ENGINE_ROUNDS = 10_000_000, 50_000


def simulate(
    strategy: AnyStrategy | None = None,
    rules: Rules | str | None = None,
    *,
    rounds: int | None = None,
    seed: int | None = None,
    bets: Betting | None = None,
    insure: Callable[[Turn], bool] | None = None,
    others: Others = 0,
    hands: Hands = 1,
    leave_below: float | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Simulation:
    """Play many rounds at a table, with money that never runs out and no table limits.

    strategy  a function from a `Turn` to a move, a `Chart` (basic strategy by default),
              `IndexPlays`, which bring their count and insurance, or a `Bot`, with its bets too
    rounds    by default, 10 million, or 50,000 through the engine
    seed      the same seed gives the same result, with any number of workers
    bets      in betting units, 1 by default: an amount; or `{true count: amount}`, each from
              that count up and the first also below it, where 0 sits a round out; or a function,
              as for a `Bot`
    insure    a function of a `Turn` that says whether to take insurance; by default, never
    others    the players who sit before you: how many play basic strategy, or a list of strategies
    hands     how many you play at once, each with the whole bet; or a ramp, such as `{0: 1, 2: 2}`
    leave_below  move to a fresh shoe whenever the count before a deal is below this
    workers   how many threads to use, where Numba is installed; by default, one for each core
    progress  show a bar if the run takes more than a second

    Millions of rounds are played a second. A strategy that keeps state or reads the exact cards,
    or a function for `bets`, needs the far slower engine: the result's `path` says which was used.
    Interrupt a run to get the rounds played so far.
    """
    own = read_entry(strategy, rules).insuring(insure)
    rules = rules_to_play(rules, own, "simulate(chart, rules={})")
    if bets is not None and not rules.betting:
        raise ValueError("These rules have no betting: each round counts as one unit. Drop `bets`.")
    mine = own if bets is None else own.betting(bets)
    lineup = read_lineup(mine, rules, others, hands, leave_below)
    return simulation_of(lineup, rounds, seed, workers, progress)


def simulation_of(
    lineup: Lineup, rounds: int | None, seed: int | None, workers: int | None, progress: bool
) -> Simulation:
    seed, progress = read_seed(seed), flag(progress, "progress")
    rounds = None if rounds is None else whole_number(rounds, "rounds", 1, 10**15)
    workers = cores() if workers is None else whole_number(workers, "workers", 1, 1024)
    if not lineup.rules.betting:
        lineup = replace(lineup, mine=lineup.mine.betting(1))

    seats, why_slow = route_for(lineup)
    rounds = rounds or (TABLE_ROUNDS if seats else ENGINE_ROUNDS)
    if seats:
        path, batches = fast_path(), run_fast(seats, rounds, seed, workers)
    else:
        path, batches = "engine", run_engine(lineup, rounds, seed)
    warn_if_long({path: rounds * lineup.seats}, rounds, why_slow)

    tally: Tally = Counter()
    course: list[Sums] = []
    with long_run(rounds, "rounds", progress) as report, closing(batches):
        for batch in batches:
            tally = tally + batch  # Not in place, so that an interrupt cannot leave half a batch.
            if not course or tally.total() > 1.02 * course[-1].rounds:
                course.append(Sums.of(tally))
            report(batch.total())
    return Simulation(lineup, tally, course, asked=rounds, path=path, why_slow=why_slow)


class Comparison(Report, Mapping[str, Simulation]):
    """Each strategy's `Simulation`, by name. Show it for a table, or call `plot()`.

    `partial` says whether the run was interrupted.
    """

    def __init__(self, results: dict[str, Simulation], partial: bool) -> None:
        self._results, self.partial = results, partial

    def __getitem__(self, name: str) -> Simulation:
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def plot(self) -> Drawing:
        """A figure of the house edges, with their 95% intervals."""
        return drawn(intervals({name: (r.house_edge, r.stderr) for name, r in self.items()}))

    def _sections(self) -> list[Section]:
        rows = [["strategy", "house edge", "95% interval", "rounds", "rules"]]
        for name, r in self.items():
            edge = [with_error(r.house_edge, r.stderr), r._interval_text()]
            figures = edge if r.stderr > 0 else ["too few rounds", ""]
            rows.append([isolated(name), *figures, f"{r.rounds:,}", r.rules.name])
        return [Section(["Partial: the run was interrupted."] * self.partial, rows, (1, 2, 3))]


def compare(
    strategies: Mapping[str, AnyStrategy | Simulation | None],
    rules: Rules | str | None = None,
    *,
    rounds: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Simulate each of `{"mine": my_rule, "basic": chart}`, and set the results side by side.

    `rounds`, `seed` and `workers` are as for `simulate`. To compare rules or bets, give finished
    results in place of strategies: `{"flat": simulate(), "ramp": simulate(bets={0: 1, 2: 8})}`.
    """
    entries = read_entries(strategies, "compare")
    lineups = {}
    for name, entry in entries.items():
        if not isinstance(entry, Simulation):
            own = read_entry(entry, rules, f"The strategy {quoted(name)}")
            lineups[name] = Lineup(own, rules_to_play(rules, own, "compare(strategies, rules={})"))

    results: dict[str, Simulation] = {}
    with stopping_early():
        for name, entry in entries.items():
            if name in lineups:
                results[name] = simulation_of(lineups[name], rounds, seed, workers, progress)
                if results[name].partial:
                    break
            else:
                results[name] = entry
    cut_short = len(results) < len(entries) or any(result.partial for result in results.values())
    return Comparison(results, partial=cut_short)
