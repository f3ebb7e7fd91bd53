"""Running a strategy's choices on the kernel, on several threads."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import numpy as np

from ..seats import Seats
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
from .packing import Packed, new_lanes, packed

# A chunk is one thread's job. Several are tallied as a batch, because tallying takes a core too.
CHUNK, LARGEST_BATCH = 2**20, 2**24


def play_chunk(
    records: Packed, codes: int, parts: list[int], seed: np.random.SeedSequence
) -> kernel.Array:
    """Play so many rounds, and so many more, from the same shoes. Each part is counted apart."""
    lanes = new_lanes(records.tables, seed)
    width = min(max(sum(parts) // ROUNDS_A_LANE, 1), kernel.LANES)
    counts = np.zeros((len(parts), TRUE_COUNTS, codes), dtype=np.int64)
    for rounds, its_counts in zip(parts, counts, strict=True):
        kernel.compiled_play()(*records, lanes, width, rounds, its_counts)
    return counts


def run_compiled(
    seats: Seats, rounds: int, seed: int | None, workers: int
) -> Generator[Tally, None, None]:
    """Tallies of the rounds, in order. A chunk has its own seed, so threads cannot change it."""
    play, seeds = partial(play_chunk, packed(seats), seats.codes), np.random.SeedSequence(seed)
    # The small first batches are one chunk. It is played on this thread, so that only one compiles.
    sizes = batch_sizes(rounds, SMALLEST_BATCH, LARGEST_BATCH)
    parts = first_steps(rounds, next(sizes))
    while sum(parts) < min(CHUNK, rounds):
        parts.append(next(sizes))
    for counts in play(parts, *seeds.spawn(1)):
        yield as_tally(counts, seats)

    pool = ThreadPoolExecutor(workers)
    running: deque[list[Future[kernel.Array]]] = deque()

    def finished() -> Tally:
        counts = np.sum([job.result()[0] for job in running.popleft()], axis=0)
        return as_tally(counts, seats)

    try:
        for size in sizes:
            chunks = [min(CHUNK, size - start) for start in range(0, size, CHUNK)]
            running.append([pool.submit(play, [n], *seeds.spawn(1)) for n in chunks])
            if sum(map(len, running)) - len(running[0]) >= 2 * workers:  # No thread will be idle.
                yield finished()
        while running:
            yield finished()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
