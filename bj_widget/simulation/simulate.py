"""Choosing the fastest loop that a strategy can run on, and gathering what it plays."""

import os
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from importlib import import_module

from ..core.rules import CLASSIC, Rules
from ..core.stakes import stakes_of
from ..core.turn import Turn
from ..rounds.by_engine import run_engine
from ..rounds.lanes.by_numpy import run_numpy
from ..rounds.seats import Seats
from ..rounds.tally import Sums, Tally
from ..strategy.bets import Plan
from ..strategy.its_rules import rules_to_play
from ..strategy.lineup import Lineup
from ..strategy.strategy import AnyStrategy
from ..text.inputs import flag, read_seed, whole_number
from ..text.slips import checks_keywords
from .company import Hands, Others, read_lineup
from .entries import read_entry, route_for
from .long_run import long_run, warn_if_long
from .result import Simulation

TABLE_ROUNDS, ENGINE_ROUNDS = 10_000_000, 50_000


@checks_keywords
def simulate(
    strategy: AnyStrategy | None = None,
    rules: Rules | str = CLASSIC,
    *,
    rounds: int | None = None,
    seed: int | None = None,
    bets: Plan | None = None,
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
    if bets is not None and not stakes_of(rules).takes_bets:
        raise ValueError("These rules have no betting: each round counts as one unit. Drop `bets`.")
    mine = own if bets is None else own.betting(bets)
    lineup = read_lineup(mine, rules, others, hands, leave_below)
    return simulation_of(lineup, rules, rounds, seed, workers, progress)


def simulation_of(
    lineup: Lineup,
    rules: Rules,
    rounds: int | None,
    seed: int | None,
    workers: int | None,
    progress: bool,
) -> Simulation:
    seed, progress = read_seed(seed), flag(progress, "progress")
    rounds = None if rounds is None else whole_number(rounds, "rounds", 1, 10**15)
    workers = cores() if workers is None else whole_number(workers, "workers", 1, 1024)
    if not stakes_of(rules).takes_bets:
        lineup = replace(lineup, mine=lineup.mine.betting(1))

    seats, why_slow = route_for(lineup, rules)
    rounds = rounds or (TABLE_ROUNDS if seats else ENGINE_ROUNDS)
    if seats:
        path, batches = fast_path(), run_fast(seats, rounds, seed, workers)
    else:
        path, batches = "engine", run_engine(lineup, rules, rounds, seed)
    warn_if_long({path: rounds * lineup.seats}, rounds, why_slow)
    tally, course = _gather(batches, rounds, progress)
    return Simulation(lineup, rules, tally, course, asked=rounds, path=path, why_slow=why_slow)


def run_fast(
    seats: Seats, rounds: int, seed: int | None, workers: int
) -> Generator[Tally, None, None]:
    if fast_path() == "numpy":
        return run_numpy(seats, rounds, seed)
    from ..rounds.compiled.threads import run_compiled

    return run_compiled(seats, rounds, seed, workers)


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


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def fast_path() -> str:
    try:
        import_module("numba")
    except ImportError:
        return "numpy"
    return "compiled"
