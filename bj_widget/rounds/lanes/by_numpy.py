"""Running a strategy's choices without Numba."""

from collections.abc import Generator
from itertools import chain

import numpy as np

from ...analysis.exact.hands import Ints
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
from .many_tables import ManyTables
from .shoes import Lanes

MOST_LANES, LARGEST_BATCH = 8192, 2**19


def play_rounds(seats: Seats, shoes: Lanes, rounds: int) -> Ints:
    """How many of the rounds had each [true count, net]."""
    tables, counts = ManyTables(seats, shoes), np.zeros(TRUE_COUNTS * seats.codes, dtype=np.intp)
    for done in range(0, rounds, len(shoes.left)):
        rows, codes = tables.play_round(np.arange(min(len(shoes.left), rounds - done)))
        np.add.at(counts, rows * seats.codes + codes, 1)
    return counts.reshape(TRUE_COUNTS, seats.codes)


def run_numpy(seats: Seats, rounds: int, seed: int | None) -> Generator[Tally, None, None]:
    lanes = min(max(rounds // ROUNDS_A_LANE, 1), MOST_LANES)
    shoes = Lanes(lanes, seats.mine, np.random.default_rng(seed))
    # In whole turns of the lanes, but for the last batch.
    turns, left = -(-rounds // lanes), rounds
    sizes = batch_sizes(turns, max(SMALLEST_BATCH // lanes, 1), LARGEST_BATCH // lanes)
    for size in chain(first_steps(turns, next(sizes)), sizes):
        batch = min(size * lanes, left)
        yield as_tally(play_rounds(seats, shoes, batch), seats)
        left -= batch
