"""Running a chart without Numba: a round in every lane at once, a stage at a time.

It knows no rule and no strategy: see `tables.py` and `choices.py`.
"""

from collections.abc import Generator
from itertools import chain
from typing import Protocol

import numpy as np

from ..analysis.charts.chart import Chart, moves_of
from ..analysis.exact.hands import Ints
from ..core.rules import Rules
from ..game.bots.bet_plans import BetPlan
from .choices import SPLITTING, Choices, choices
from .lanes import Lanes
from .tables import EVEN, LAST_SPLIT_HAND, NETS, SPLIT_HAND, RuleTables, rule_tables
from .tally import COUNT_OFFSET, COUNTS, Tally, as_tally, batch_sizes, first_steps

# A lane starts on a fresh shoe and stops in mid-shoe. It plays enough rounds for that not to show.
ROUNDS_A_LANE, MOST_LANES = 512, 8192
SMALLEST_BATCH, LARGEST_BATCH = 1000, 2**19


class Shoes(Protocol):
    def draw(self, lanes: Ints) -> Ints: ...


def play_round(tables: RuleTables, chosen: Choices, shoes: Shoes, lanes: Ints) -> Ints:
    """Play a round in each of these lanes, and return their nets as the tables count them."""
    first, dealt, second, last = (shoes.draw(lanes) for _ in range(4))
    up, dealer = last if tables.hole_card_first else dealt, tables.two_cards[dealt, last]
    player = chosen.opening[tables.way_to_open[dealer], up, first, second]
    _draw_to_the_end(player, chosen, shoes, lanes)

    # Every finished hand, and whose it is. A hand that was split gives way to its parts.
    split = player == SPLITTING
    whose, endings = np.flatnonzero(~split), player[~split]
    if len(splitters := np.flatnonzero(split)):
        pair = up[splitters], first[splitters]
        part_of, parts = _play_splits(tables, chosen, shoes, lanes[splitters], *pair)
        whose, endings = np.append(whose, splitters[part_of]), np.append(endings, parts)

    needed = np.zeros(len(lanes), dtype=bool)
    needed[whose[tables.waits[endings]]] = True
    drawing = np.flatnonzero(needed & tables.dealer_hits[dealer])
    while len(drawing):
        dealer[drawing] = hands = tables.with_card[dealer[drawing], shoes.draw(lanes[drawing])]
        drawing = drawing[tables.dealer_hits[hands]]

    nets = np.bincount(whose, weights=tables.net[endings, dealer[whose]] - EVEN)
    return nets.astype(np.intp) + EVEN


def _draw_to_the_end(states: Ints, chosen: Choices, shoes: Shoes, lanes: Ints) -> None:
    drawing = np.flatnonzero(states > SPLITTING)
    while len(drawing):
        states[drawing] = after = chosen.after_card[states[drawing], shoes.draw(lanes[drawing])]
        drawing = drawing[after > SPLITTING]


def _play_splits(
    tables: RuleTables, chosen: Choices, shoes: Shoes, lanes: Ints, up: Ints, pair: Ints
) -> tuple[Ints, Ints]:
    """Returns which of these lanes each hand belongs to, and how it ended."""
    hands, done = np.full(len(lanes), 2), np.zeros(len(lanes), dtype=np.intp)
    whose, endings = [], []
    while len(playing := np.flatnonzero(done < hands)):
        way = np.where(hands[playing] < tables.max_hands, SPLIT_HAND, LAST_SPLIT_HAND)
        states = chosen.opening[way, up[playing], pair[playing], shoes.draw(lanes[playing])]
        _draw_to_the_end(states, chosen, shoes, lanes[playing])
        again = states == SPLITTING
        hands[playing[again]] += 1
        done[playing[~again]] += 1
        whose.append(playing[~again])
        endings.append(states[~again])
    return np.concatenate(whose), np.concatenate(endings)


def play_rounds(tables: RuleTables, chosen: Choices, shoes: Lanes, rounds: int) -> Ints:
    """How many of the rounds had each [true count, net]."""
    counts = np.zeros(COUNTS * NETS, dtype=np.intp)
    for done in range(0, rounds, len(shoes.left)):
        lanes = np.arange(min(len(shoes.left), rounds - done))
        rows = shoes.true_counts(lanes) + COUNT_OFFSET
        nets = play_round(tables, chosen, shoes, lanes)
        shoes.end_round()
        counts += np.bincount(rows * NETS + nets, minlength=len(counts))
    return counts.reshape(COUNTS, NETS)


def run_numpy(
    chart: Chart, rules: Rules, plan: BetPlan, rounds: int, seed: int | None
) -> Generator[Tally, None, None]:
    tables = rule_tables(rules)
    chosen = choices(tables, moves_of(chart))
    lanes = min(max(rounds // ROUNDS_A_LANE, 1), MOST_LANES)
    shoes = Lanes(lanes, tables, np.random.default_rng(seed))
    # In whole turns of the lanes, but for the last batch.
    turns, left = -(-rounds // lanes), rounds
    sizes = batch_sizes(turns, max(SMALLEST_BATCH // lanes, 1), LARGEST_BATCH // lanes)
    for size in chain(first_steps(turns, next(sizes)), sizes):
        batch = min(size * lanes, left)
        yield as_tally(play_rounds(tables, chosen, shoes, batch), tables.per_unit, plan)
        left -= batch
