"""Running a chart on the kernel, on several threads."""

from collections import Counter, deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from ..analysis.chart import Chart
from ..engine.bet_plans import BetPlan
from ..engine.rules import Rules
from . import kernel
from .tables import build_tables
from .tally import Tally, batch_sizes

# A lane starts on a fresh shoe and stops in mid-shoe. It plays enough rounds for that not to show.
ROUNDS_A_LANE = 4096
# A chunk is one thread's job. Several are tallied as a batch, because tallying takes a core too.
CHUNK, SMALLEST_BATCH, LARGEST_BATCH = 2**20, 1000, 2**24


def new_lanes(count: int, decks: int) -> kernel.Array:
    lanes = np.zeros(count, dtype=kernel.LANE)
    lanes["left"] = 52 * decks
    lanes["shoe"][:, : 52 * decks] = np.tile(np.arange(13), 4 * decks)
    return lanes


def new_random(seed: np.random.SeedSequence) -> kernel.Array:
    random = np.zeros(1, dtype=kernel.RANDOM)
    random["state"] = seed.generate_state(4, np.uint64)
    return random


def play_chunk(
    tables: kernel.Array, decks: int, rounds: int, seed: np.random.SeedSequence
) -> kernel.Array:
    lanes = new_lanes(min(max(rounds // ROUNDS_A_LANE, 1), kernel.MOST_LANES), decks)
    counts = np.zeros((kernel.COUNTS, kernel.NETS), dtype=np.int64)
    kernel.play(tables, lanes, new_random(seed), rounds, counts)
    return counts


def as_tally(counts: kernel.Array, rules: Rules, plan: BetPlan) -> Tally:
    """A bet cannot change the cards, so it is applied afterwards."""
    per_unit = [(net - kernel.EVEN) / 2 for net in range(kernel.NETS)]
    per_unit[kernel.BLACKJACK_WON] = float(rules.blackjack_pays)
    tally: Tally = Counter()
    for row in np.flatnonzero(counts.any(axis=1)).tolist():
        true_count = row - kernel.COUNT_OFFSET
        bet = plan.at_count(true_count) / 100
        for net, rounds in enumerate(counts[row].tolist()):
            if rounds:
                tally[true_count, bet, per_unit[net]] += rounds
    return tally


def run_compiled(
    chart: Chart, rules: Rules, plan: BetPlan, rounds: int, seed: int | None, workers: int
) -> Generator[Tally, None, None]:
    """Tallies of the rounds, in order. A chunk has its own seed, so threads cannot change it."""
    tables, seeds = build_tables(chart, rules), np.random.SeedSequence(seed)
    pool = ThreadPoolExecutor(workers)
    running: deque[list[Future[kernel.Array]]] = deque()

    def finished() -> Tally:
        return as_tally(np.sum([job.result() for job in running.popleft()], axis=0), rules, plan)

    try:
        for size in batch_sizes(rounds, SMALLEST_BATCH, LARGEST_BATCH):
            chunks = [min(CHUNK, size - start) for start in range(0, size, CHUNK)]
            running.append(
                [pool.submit(play_chunk, tables, rules.decks, n, *seeds.spawn(1)) for n in chunks]
            )
            if sum(map(len, running)) - len(running[0]) >= 2 * workers:  # No thread will be idle.
                yield finished()
        while running:
            yield finished()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
