"""Running a chart on the kernel, on several threads."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

import numpy as np

from ...analysis.counting.index_plays import Playbook
from ...core.rules import Rules
from ...core.shuffling import real_decks
from ...strategy.bets import BetPlan
from ..choices import choices
from ..tables import EVEN, NETS, rule_tables
from ..tally import TRUE_COUNTS, Tally, as_tally, batch_sizes, first_steps
from . import kernel

# A lane starts on a fresh shoe and stops in mid-shoe. It plays enough rounds for that not to show.
ROUNDS_A_LANE = 4096
# A chunk is one thread's job. Several are tallied as a batch, because tallying takes a core too.
CHUNK, SMALLEST_BATCH, LARGEST_BATCH = 2**20, 1000, 2**24


@lru_cache(maxsize=16)
def packed_tables(chart: Playbook, rules: Rules) -> kernel.Array:
    """The rules and the chart's choices, in the one record that the kernel reads."""
    tables = rule_tables(rules)
    chosen = choices(tables, chart)
    fields = {
        "opening": chosen.opening,
        "player_next": chosen.after_card,
        "waits": tables.waits,
        "dealer_start": tables.two_cards,
        "dealer_next": tables.with_card,
        "dealer_hits": tables.dealer_hits,
        "kind_of_hand": tables.way_to_open,
        "net": tables.net,
        "by_count": chosen.by_count,
        "insures": chosen.insures,
        "insurance_net": tables.insurance_net,
        "tags": chosen.tags,
    }
    packed = np.zeros(1, dtype=kernel.TABLES)
    packed["net"] = EVEN  # A hand that split adds nothing to the nets of its parts.
    for name, table in fields.items():
        corner = tuple(slice(length) for length in table.shape)
        packed[name][0][corner] = table
    packed["size"], packed["shuffle_at"] = tables.shoe_size, tables.cut_card
    packed["max_hands"], packed["hole_card_first"] = tables.max_hands, tables.hole_card_first
    packed["endless"], packed["hole_card"] = tables.endless, tables.hole_card
    packed["scale"], packed["reads_count"] = chosen.scale, chosen.reads_count
    return packed


def new_lanes(count: int, decks: int) -> kernel.Array:
    lanes = np.zeros(count, dtype=kernel.LANE)
    lanes["left"] = 52 * decks
    lanes["shoe"][:, : 52 * decks] = np.tile(np.arange(13), 4 * decks)
    return lanes


def new_random(seed: np.random.SeedSequence, lanes: int) -> kernel.Array:
    random = np.zeros(1, dtype=kernel.RANDOM)
    random["state"] = seed.generate_state(4, np.uint64)
    random["used"] = lanes * kernel.MOST_CARDS_A_ROUND
    return random


def play_chunk(
    tables: kernel.Array, decks: int, parts: list[int], seed: np.random.SeedSequence
) -> kernel.Array:
    """Play so many rounds, and so many more, from the same shoes. Each part is counted apart."""
    lanes = new_lanes(min(max(sum(parts) // ROUNDS_A_LANE, 1), kernel.MOST_LANES), decks)
    random = new_random(seed, len(lanes))
    counts = np.zeros((len(parts), TRUE_COUNTS, NETS), dtype=np.int64)
    for rounds, its_counts in zip(parts, counts, strict=True):
        kernel.compiled_play()(tables, lanes, random, rounds, its_counts)
    return counts


def run_compiled(
    chart: Playbook, rules: Rules, plan: BetPlan, rounds: int, seed: int | None, workers: int
) -> Generator[Tally, None, None]:
    """Tallies of the rounds, in order. A chunk has its own seed, so threads cannot change it."""
    tables, seeds = packed_tables(chart, rules), np.random.SeedSequence(seed)
    decks = real_decks(rules.decks)
    per_unit, sizes = (
        rule_tables(rules).per_unit,
        batch_sizes(rounds, SMALLEST_BATCH, LARGEST_BATCH),
    )
    # On this thread, so that only one compiles the kernel.
    parts = first_steps(rounds, next(sizes))
    for counts in play_chunk(tables, decks, parts, *seeds.spawn(1)):
        yield as_tally(counts, per_unit, plan)

    pool = ThreadPoolExecutor(workers)
    running: deque[list[Future[kernel.Array]]] = deque()

    def finished() -> Tally:
        counts = np.sum([job.result()[0] for job in running.popleft()], axis=0)
        return as_tally(counts, per_unit, plan)

    try:
        for size in sizes:
            chunks = [min(CHUNK, size - start) for start in range(0, size, CHUNK)]
            running.append(
                [pool.submit(play_chunk, tables, decks, [n], *seeds.spawn(1)) for n in chunks]
            )
            if sum(map(len, running)) - len(running[0]) >= 2 * workers:  # No thread will be idle.
                yield finished()
        while running:
            yield finished()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
