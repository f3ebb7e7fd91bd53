"""Running a chart without Numba: a round in every lane at once, a stage at a time.

It knows no rule and no strategy: see `tables.py` and `choices.py`.
"""

from collections.abc import Generator
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..analysis.counting.index_plays import Playbook
from ..analysis.exact.hands import Ints
from ..core.rules import Rules
from ..strategy.bets import BetPlan
from .choices import LEVELS, LOWEST_LEVEL, SPLITTING, Choices, choices
from .shoes import Lanes, Shoes, cells, indices_where, select
from .tables import EVEN, FIRST_HAND, LAST_SPLIT_HAND, NETS, SPLIT_HAND, RuleTables, rule_tables
from .tally import COUNT_OFFSET, TRUE_COUNTS, Tally, as_tally, batch_sizes, first_steps

# A lane starts on a fresh shoe and stops in mid-shoe. It plays enough rounds for that not to show.
ROUNDS_A_LANE, MOST_LANES = 512, 8192
SMALLEST_BATCH, LARGEST_BATCH = 1000, 2**19


class _Hands(NamedTuple):
    """A hand in play in each of some lanes."""

    chosen: Choices
    shoes: Shoes
    lanes: Ints
    hole: Ints | None

    def of(self, some: Ints) -> "_Hands":
        hole = None if self.hole is None or not self.chosen.reads_count else self.hole[some]
        return _Hands(self.chosen, self.shoes, self.lanes[some], hole)

    def levels(self) -> Ints:
        return (self.shoes.true_counts(self.lanes, self.hole) - LOWEST_LEVEL).clip(0, LEVELS - 1)

    def decided(self, states: Ints) -> Ints:
        return self.chosen.by_count[states, self.levels()] if self.chosen.reads_count else states

    def played(self, openings: Ints) -> Ints:
        """How each ends, or `SPLITTING`."""
        states = self.decided(openings)
        drawing = np.flatnonzero(states > SPLITTING)
        while len(drawing):
            some = self.of(drawing)
            after = cells(self.chosen.after_card, states[drawing], self.shoes.draw(some.lanes))
            states[drawing] = after = some.decided(after)
            drawing = select(drawing, after > SPLITTING)
        return states


def play_round(tables: RuleTables, chosen: Choices, shoes: Shoes, lanes: Ints) -> Ints:
    """Play a round in each of these lanes, and return their nets as the tables count them."""
    first, up, second = (shoes.draw(lanes) for _ in range(3))
    hole = shoes.draw(lanes) if tables.hole_card else None
    if hole is not None and tables.hole_card_first:
        up, hole = hole, up
    way = FIRST_HAND if hole is None else tables.way_to_open[tables.two_cards[up, hole]]
    hands = _Hands(chosen, shoes, lanes, hole)
    insured = chosen.insures[up, hands.levels()] if chosen.reads_count else None
    player = hands.played(chosen.opening[way, up, first, second])

    # Every finished hand, and whose it is. A hand that was split gives way to its parts.
    split = player == SPLITTING
    whose, endings = np.flatnonzero(~split), player[~split]
    if len(splitters := np.flatnonzero(split)):
        pair = up[splitters], first[splitters]
        part_of, parts = _play_splits(tables, hands.of(splitters), *pair)
        whose, endings = np.append(whose, splitters[part_of]), np.append(endings, parts)

    dealer = tables.two_cards[up, shoes.draw(lanes) if hole is None else hole]
    nets = settle(tables, shoes, lanes, dealer, whose=whose, endings=endings)
    return nets if insured is None else nets + insured * tables.insurance_net[dealer]


def settle(
    tables: RuleTables, shoes: Shoes, lanes: Ints, dealer: Ints, *, whose: Ints, endings: Ints
) -> Ints:
    """Play out the dealer's two cards in each lane, and return the nets of the players' hands."""
    dealer = dealer.copy()
    needed = np.zeros(len(lanes), dtype=bool)
    needed[select(whose, tables.waits.take(endings))] = True
    drawing = indices_where(needed & tables.dealer_hits.take(dealer))
    while len(drawing):
        cards = shoes.draw(lanes.take(drawing))
        dealer[drawing] = after = cells(tables.with_card, dealer.take(drawing), cards)
        drawing = select(drawing, tables.dealer_hits.take(after))

    nets = np.bincount(whose, weights=cells(tables.net, endings, dealer.take(whose)) - EVEN)
    return nets.astype(np.intp) + EVEN


def _play_splits(tables: RuleTables, pairs: _Hands, up: Ints, pair: Ints) -> tuple[Ints, Ints]:
    """Returns which of these lanes each hand belongs to, and how it ended."""
    hands, done = np.full(len(up), 2), np.zeros(len(up), dtype=np.intp)
    whose, endings = [], []
    while len(playing := np.flatnonzero(done < hands)):
        way = np.where(hands[playing] < tables.max_hands, SPLIT_HAND, LAST_SPLIT_HAND)
        some = pairs.of(playing)
        second = some.shoes.draw(some.lanes)
        states = some.played(some.chosen.opening[way, up[playing], pair[playing], second])
        again = states == SPLITTING
        hands[playing[again]] += 1
        done[playing[~again]] += 1
        whose.append(playing[~again])
        endings.append(states[~again])
    return np.concatenate(whose), np.concatenate(endings)


def play_rounds(tables: RuleTables, chosen: Choices, shoes: Lanes, rounds: int) -> Ints:
    """How many of the rounds had each [true count, net]."""
    counts = np.zeros(TRUE_COUNTS * NETS, dtype=np.intp)
    for done in range(0, rounds, len(shoes.left)):
        lanes = np.arange(min(len(shoes.left), rounds - done))
        rows = shoes.true_counts(lanes) + COUNT_OFFSET
        nets = play_round(tables, chosen, shoes, lanes)
        shoes.end_round()
        counts += np.bincount(rows * NETS + nets, minlength=len(counts))
    return counts.reshape(TRUE_COUNTS, NETS)


def run_numpy(
    chart: Playbook, rules: Rules, plan: BetPlan, rounds: int, seed: int | None
) -> Generator[Tally, None, None]:
    tables = rule_tables(rules)
    chosen = choices(tables, chart)
    lanes = min(max(rounds // ROUNDS_A_LANE, 1), MOST_LANES)
    shoes = Lanes(lanes, tables, chosen, np.random.default_rng(seed))
    # In whole turns of the lanes, but for the last batch.
    turns, left = -(-rounds // lanes), rounds
    sizes = batch_sizes(turns, max(SMALLEST_BATCH // lanes, 1), LARGEST_BATCH // lanes)
    for size in chain(first_steps(turns, next(sizes)), sizes):
        batch = min(size * lanes, left)
        yield as_tally(play_rounds(tables, chosen, shoes, batch), tables.per_unit, plan)
        left -= batch
