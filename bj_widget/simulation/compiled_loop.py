"""Running the compiled kernel: packing its records, and sharing the rounds among threads."""

from collections import deque
from collections.abc import Generator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from ..core.cards import INFINITE
from ..core.moves import as_dealt
from ..core.rules import real_decks
from . import kernel
from .choices import Choices, whole_count
from .kernel import HOLE, RANKS, SECOND, UP, Array
from .lineup import Seats
from .rule_tables import ASKING, HANDS
from .tally import ROUNDS_A_LANE, SMALLEST_BATCH, TRUE_COUNTS, Tally, as_tally, batch_sizes


def packed(seats: Seats) -> tuple[Array, Array]:
    """The kernel's tables, and its choices."""
    different = list({id(each): each for each in (seats.mine, *seats.others)}.values())
    places = {id(each): place for place, each in enumerate(different)}
    of_seat = [places[id(each)] for each in seats.others] + [0] * seats.lineup.most_hands
    return _tables(seats, of_seat), np.concatenate(list(map(_choices, different)))


def new_lanes(tables: Array, seed: np.random.SeedSequence) -> Array:
    lanes = np.zeros(1, dtype=kernel.SHOES_AND_HANDS)
    lanes["random"] = seed.generate_state(4 * kernel.LANES).reshape(4, -1)
    fresh_shoe = 4 * tables["decks"] * np.arange(1, RANKS + 1)
    lanes["up_to"] = lanes["at_deal"] = fresh_shoe[:, None]
    lanes["seats_in_use"] = tables["seats"]
    return lanes


def _tables(seats: Seats, choices_of_seat: list[int]) -> Array:
    tables, rules, lineup = seats.mine.tables, seats.lineup.rules, seats.lineup
    first_to_stand = int(tables.dealer_hits.argmin())
    if tables.dealer_hits[first_to_stand:].any():
        raise NotImplementedError("The compiled loop needs a dealer who hits only the lower hands.")
    record = np.zeros(1, dtype=kernel.TABLES)
    record["with_card"][0, : len(HANDS), RANKS] = np.arange(len(HANDS))  # RANKS means no card.
    dealer_first, dealer_second = as_dealt(UP, HOLE, rules)
    firsts, seconds = range(lineup.seats), range(SECOND, SECOND + lineup.seats)
    in_use = len(seats.others) + seats.hands
    fields = tables._asdict() | whole_count(seats.mine)._asdict()
    fields |= {
        "first_to_stand": first_to_stand,
        "adds": seats.adds[tables.net],
        "even": seats.even,
        "leave_below": lineup.leave_below,
        "others": len(seats.others),
        "seats": lineup.seats,
        "fewest_seats": in_use.min(),
        "seats_in_use": in_use,
        "choices_of_seat": choices_of_seat,
        "dealing_order": [*firsts, dealer_first, *seconds, dealer_second],
        "max_hands": rules.max_hands,
        "decks": real_decks(rules.decks),
        "endless": rules.decks == INFINITE,
        "cut_card": rules.cut_card,
        "hole_card": rules.hole_card,
    }
    return _filled(record, fields)


def _choices(choices: Choices) -> Array:
    record = np.zeros(1, dtype=kernel.CHOICES)
    record["after_card"][0, :, RANKS] = np.arange(ASKING)  # RANKS means no card: keep the state.
    record["opening"][0, :, :, RANKS, RANKS] = kernel.NO_HAND  # An empty seat is dealt none.
    fields = choices._asdict() | {
        "opening": choices.opening[1],  # The money never runs out.
        "reads_count": len(choices.fork_count) > 0,
        "ever_insures": choices.insures.any(),
    }
    return _filled(record, fields)


def _filled(record: Array, fields: Mapping[str, Any]) -> Array:
    for name in record.dtype.names or ():
        corner = [slice(length) for length in (1, *np.shape(fields[name]))]
        record[name][tuple(corner)] = fields[name]
    return record


# Running a strategy's choices on the kernel, on several threads.

# A chunk is one thread's job. Several are tallied as a batch, because tallying takes a core too.
CHUNK, LARGEST_BATCH = 2**20, 2**24


def play_chunk(
    tables: Array, choices: Array, codes: int, parts: list[int], seed: np.random.SeedSequence
) -> Array:
    """Play each of the `parts`, a number of rounds, in turn. Each gets a tally of its own."""
    lanes = new_lanes(tables, seed)
    width = min(max(sum(parts) // ROUNDS_A_LANE, 1), kernel.LANES)
    counts = np.zeros((len(parts), TRUE_COUNTS, codes), dtype=np.int64)
    for rounds, its_counts in zip(parts, counts, strict=True):
        kernel.compiled_play()(tables, choices, lanes, width, rounds, its_counts)
    return counts


def run_compiled(
    seats: Seats, rounds: int, seed: int | None, workers: int
) -> Generator[Tally, None, None]:
    """Tallies of the rounds, in order. A chunk has its own seed, so threads cannot change it."""
    play, seeds = partial(play_chunk, *packed(seats), seats.codes), np.random.SeedSequence(seed)
    # The small first batches are one chunk. It is played on this thread, so that only one compiles.
    sizes = batch_sizes(rounds, SMALLEST_BATCH, LARGEST_BATCH)
    parts: list[int] = []
    while sum(parts) < min(CHUNK, rounds):
        parts.append(next(sizes))
    for counts in play(parts, *seeds.spawn(1)):
        yield as_tally(counts, seats)

    pool = ThreadPoolExecutor(workers)
    running: deque[list[Future[Array]]] = deque()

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
