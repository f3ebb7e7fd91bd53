"""Choosing between the kernel and the engine, and gathering what they play."""

import os
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from importlib import import_module

from ..analysis.charts.basic import basic_move
from ..analysis.charts.chart import basic_strategy, rules_to_play
from ..analysis.charts.tabulate import could_be_a_chart
from ..analysis.counting.index_plays import Playbook
from ..core.rules import CLASSIC, Rules
from ..core.stakes import stakes_of
from ..core.turn import Turn
from ..rounds.by_engine import run_engine
from ..rounds.by_numpy import run_numpy
from ..rounds.tally import Sums, Tally
from ..strategy.asking import Strategy
from ..strategy.bets import Plan
from ..strategy.strategy import Autopilot
from ..text.inputs import flag, read_seed, whole_number
from ..text.quoting import quoted
from ..text.slips import checks_keywords
from .long_run import COMPILED_SPEED, ENGINE_SPEED, NUMPY_SPEED, long_run, warn_if_long
from .result import Simulation

CHART_ROUNDS, ENGINE_ROUNDS = 10_000_000, 50_000
_COULD_BE_A_CHART = (
    "This would run far faster as a chart: simulate(Chart.from_function(f, rules), rules)."
)
_USE_A_CHART = (
    "A chart from Chart.from_function(strategy, rules), with no function for bets or insure, "
    "runs at least a hundred times faster."
)


@checks_keywords
def simulate(
    strategy: Strategy | None = None,
    rules: Rules | str = CLASSIC,
    *,
    rounds: int | None = None,
    seed: int | None = None,
    bets: Plan | None = None,
    insure: Callable[[Turn], bool] | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Simulation:
    """Play many rounds alone at a table, with money that never runs out and no table limits.

    strategy  a `Chart` (basic strategy by default) or `IndexPlays`, which run millions of rounds a
              second; or any function from a `Turn` to a move, which runs through the engine, far
              more slowly. Index plays bring their own count and insurance.
    rounds    by default, 10 million for a chart or 50,000 through the engine
    seed      the same seed gives the same result, with any number of workers
    bets      in betting units, 1 by default: an amount; or `{true count: amount}`, each from
              that count up and the first also below it, where 0 sits a round out; or a function,
              as for a `Bot`
    insure    a function of a `Turn` that says whether to take insurance; by default, never
    workers   how many threads a chart uses, where Numba is installed; by default, one for each core
    progress  show a bar if the run takes more than a second

    A function for `bets` or `insure` also needs the engine. Interrupt a run to get the rounds
    played so far.
    """
    rules = rules_to_play(rules, strategy)
    seed, progress = read_seed(seed), flag(progress, "progress")
    rounds = None if rounds is None else whole_number(rounds, "rounds", 1, 10**15)
    workers = _cores() if workers is None else whole_number(workers, "workers", 1, 1024)
    if bets is not None and not stakes_of(rules).takes_bets:
        raise ValueError("These rules have no betting: each round counts as one unit. Drop `bets`.")
    pilot = Autopilot(read_strategy(strategy), 1 if bets is None else bets, insure)

    chart = basic_strategy(rules) if strategy is None else strategy
    batches: Generator[Tally, None, None]
    if not (isinstance(chart, Playbook) and pilot.is_plain):
        rounds = rounds or ENGINE_ROUNDS
        warn_if_long(rounds, ENGINE_SPEED, _USE_A_CHART)
        batches = run_engine(pilot, rules, rounds, seed)
    elif _has_numba():
        from ..rounds.compiled.threads import run_compiled

        rounds = rounds or CHART_ROUNDS
        warn_if_long(rounds, COMPILED_SPEED)
        batches = run_compiled(chart, rules, pilot.plan, rounds, seed, workers)
    else:
        rounds = rounds or CHART_ROUNDS
        warn_if_long(rounds, NUMPY_SPEED)
        batches = run_numpy(chart, rules, pilot.plan, rounds, seed)
    tally, course = _gather(batches, rounds, progress)
    only_the_strategy_is_slow = pilot.is_plain and not isinstance(chart, Playbook)
    advice = (
        _COULD_BE_A_CHART if only_the_strategy_is_slow and could_be_a_chart(chart, rules) else ""
    )
    return Simulation(rules, tally, course, asked=rounds, advice=advice)


def read_strategy(strategy: Strategy | None) -> Strategy:
    if isinstance(strategy, Rules | str):
        raise TypeError(
            f"The strategy comes first. For basic strategy, write rules={quoted(strategy)}."
        )
    return basic_move if strategy is None else strategy


def _gather(
    batches: Generator[Tally, None, None], rounds: int, progress: bool
) -> tuple[Tally, list[Sums]]:
    tally: Tally = Counter()
    sums, course = Sums(), list[Sums]()
    with long_run(rounds, "rounds", progress) as report, closing(batches):
        for batch in batches:
            tally = tally + batch  # Not in place, so that an interrupt cannot leave half a batch.
            sums = sums.plus(Sums.of(batch))
            if not course or sums.rounds > 1.02 * course[-1].rounds:
                course.append(sums)
            report(batch.total())
    return tally, course


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _has_numba() -> bool:
    try:
        import_module("numba")
    except ImportError:
        return False
    return True
