"""Running a strategy's choices on the kernel, on several threads."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from ...core.dealer import as_dealt
from ...core.options import INFINITE
from ...core.shuffling import cut_card, real_decks
from ...strategy.bets import BetPlan
from ..choices import Choices
from ..tables import ASKING, EVEN, HANDS, NETS, SPLITTING
from ..tally import (
    ROUNDS_A_LANE,
    SMALLEST_BATCH,
    TRUE_COUNTS,
    Tally,
    as_tally,
    batch_sizes,
    first_steps,
)
from . import kernel

# A chunk is one thread's job. Several are tallied as a batch, because tallying takes a core too.
CHUNK, LARGEST_BATCH = 2**20, 2**24


def packed_tables(choices: Choices) -> kernel.Array:
    """The rules and the choices, in the one record that the kernel reads."""
    tables, rules = choices.tables, choices.tables.rules
    first_to_stand = int(tables.dealer_hits.argmin())
    if tables.dealer_hits[first_to_stand:].any():
        raise NotImplementedError("The compiled loop needs a dealer who hits only the lower hands.")
    packed = np.zeros(1, dtype=kernel.TABLES)
    # With no card, a hand stays as it is. A hand that split adds nothing to the nets of its parts.
    packed["with_card"][0, : len(HANDS), kernel.RANKS] = np.arange(len(HANDS))
    packed["after_card"][0, :, kernel.RANKS] = np.arange(ASKING)
    packed["net"][0, SPLITTING] = EVEN
    dealer_first, dealer_second = as_dealt(kernel.UP, kernel.HOLE, rules)
    fields = tables._asdict() | choices._asdict()
    fields |= {
        "opening": choices.opening[1],  # The money never runs out.
        "reads_count": len(choices.fork_count) > 0,
        "ever_insures": choices.insures.any(),
        "first_to_stand": first_to_stand,
        "max_hands": rules.max_hands,
        "decks": real_decks(rules.decks),
        "endless": rules.decks == INFINITE,
        "cut_card": cut_card(rules),
        "hole_card": rules.hole_card,
        "dealing_order": [kernel.FIRST, dealer_first, kernel.SECOND, dealer_second],
    }
    for name in kernel.TABLES.names or ():
        corner = [slice(length) for length in (1, *np.shape(fields[name]))]
        packed[name][tuple(corner)] = fields[name]
    return packed


def new_lanes(tables: kernel.Array, seed: np.random.SeedSequence) -> kernel.Array:
    lanes = np.zeros(1, dtype=kernel.SHOES_AND_HANDS)
    lanes["random"] = seed.generate_state(4 * kernel.LANES).reshape(4, -1)
    fresh_shoe = 4 * tables["decks"] * np.arange(1, kernel.RANKS + 1)
    lanes["up_to"] = lanes["at_deal"] = fresh_shoe[:, None]
    return lanes


def play_chunk(
    tables: kernel.Array, parts: list[int], seed: np.random.SeedSequence
) -> kernel.Array:
    """Play so many rounds, and so many more, from the same shoes. Each part is counted apart."""
    lanes, width = new_lanes(tables, seed), sum(parts) // ROUNDS_A_LANE
    counts = np.zeros((len(parts), TRUE_COUNTS, NETS), dtype=np.int64)
    for rounds, its_counts in zip(parts, counts, strict=True):
        kernel.compiled_play()(tables, lanes, min(max(width, 1), kernel.LANES), rounds, its_counts)
    return counts


def run_compiled(
    choices: Choices, plan: BetPlan, rounds: int, seed: int | None, workers: int
) -> Generator[Tally, None, None]:
    """Tallies of the rounds, in order. A chunk has its own seed, so threads cannot change it."""
    tables, seeds = packed_tables(choices), np.random.SeedSequence(seed)
    per_unit = choices.tables.per_unit
    # The small first batches are one chunk. It is played on this thread, so that only one compiles.
    sizes = batch_sizes(rounds, SMALLEST_BATCH, LARGEST_BATCH)
    parts = first_steps(rounds, next(sizes))
    while sum(parts) < min(CHUNK, rounds):
        parts.append(next(sizes))
    for counts in play_chunk(tables, parts, *seeds.spawn(1)):
        yield as_tally(counts, per_unit, plan)

    pool = ThreadPoolExecutor(workers)
    running: deque[list[Future[kernel.Array]]] = deque()

    def finished() -> Tally:
        counts = np.sum([job.result()[0] for job in running.popleft()], axis=0)
        return as_tally(counts, per_unit, plan)

    try:
        for size in sizes:
            chunks = [min(CHUNK, size - start) for start in range(0, size, CHUNK)]
            running.append([pool.submit(play_chunk, tables, [n], *seeds.spawn(1)) for n in chunks])
            if sum(map(len, running)) - len(running[0]) >= 2 * workers:  # No thread will be idle.
                yield finished()
        while running:
            yield finished()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
