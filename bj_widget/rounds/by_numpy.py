"""Running a strategy's choices without Numba."""

from collections.abc import Generator
from itertools import chain

import numpy as np

from ..analysis.exact.hands import Ints
from ..strategy.bets import BetPlan
from .choices import Choices
from .many_rounds import ManyRounds
from .shoes import Lanes
from .tables import NETS
from .tally import (
    ROUNDS_A_LANE,
    SMALLEST_BATCH,
    TRUE_COUNTS,
    Tally,
    as_tally,
    batch_sizes,
    first_steps,
)

MOST_LANES, LARGEST_BATCH = 8192, 2**19


def play_rounds(choices: Choices, shoes: Lanes, rounds: int) -> Ints:
    """How many of the rounds had each [true count, net]."""
    loop, counts = ManyRounds(choices, shoes), np.zeros(TRUE_COUNTS * NETS, dtype=np.intp)
    for done in range(0, rounds, len(shoes.left)):
        lanes = np.arange(min(len(shoes.left), rounds - done))
        rows = shoes.whole_counts(lanes)
        counts += np.bincount(rows * NETS + loop.play_round(lanes), minlength=len(counts))
        shoes.end_round()
    return counts.reshape(TRUE_COUNTS, NETS)


def run_numpy(
    choices: Choices, plan: BetPlan, rounds: int, seed: int | None
) -> Generator[Tally, None, None]:
    lanes = min(max(rounds // ROUNDS_A_LANE, 1), MOST_LANES)
    shoes = Lanes(lanes, choices, np.random.default_rng(seed))
    # In whole turns of the lanes, but for the last batch.
    turns, left = -(-rounds // lanes), rounds
    sizes = batch_sizes(turns, max(SMALLEST_BATCH // lanes, 1), LARGEST_BATCH // lanes)
    for size in chain(first_steps(turns, next(sizes)), sizes):
        batch = min(size * lanes, left)
        yield as_tally(play_rounds(choices, shoes, batch), choices.tables.per_unit, plan)
        left -= batch
