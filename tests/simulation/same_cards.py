"""Having a fast loop and the engine play the same cards, round for round."""

import math
import zlib
from bisect import bisect_left
from collections import Counter
from functools import partial
from itertools import islice
from random import Random
from unittest import mock

import numpy as np

from bj_widget import Chart, Count, IndexPlays
from bj_widget.core.cards import DECK, RANKS
from bj_widget.core.strategy import read_strategy
from bj_widget.game.shoe import EmptyShoe, EndlessShoe, Shoe
from bj_widget.simulation import kernel
from bj_widget.simulation.compiled_loop import new_lanes, packed
from bj_widget.simulation.engine_loop import UnlimitedPlayer
from bj_widget.simulation.lineup import Seats, read_lineup
from bj_widget.simulation.numpy_loop import play_rounds
from bj_widget.simulation.shoes import Lanes
from bj_widget.simulation.tally import TRUE_COUNTS, as_tally

WIDTH = 3


def any_chart(rules, seed):
    """Arbitrary legal moves, with plenty of splits."""

    def strategy(turn):
        facts = f"{seed} {turn.total} {turn.soft} {turn.pair} {turn.up.value} {turn.legal_actions}"
        legal = turn.legal_actions
        choices = [*legal, *["split"] * 9 * ("split" in legal)]
        return choices[zlib.crc32(facts.encode()) % len(choices)]

    return Chart.from_function(strategy, rules)


COUNTS = [
    "hi-lo",
    "halves",
    "ko",
    Count("zen", decks_to=0.25),
    [-20, 0, 0, 0, 20, 0, 0, 0, 0, 0],
    [-1, 0.5, 1, 1, 1, 1, 0.25, 0, 0, -1],
]


def any_company(rules, seed, count):
    """Up to a full table, where some play by the count, and some split all that they can."""
    random = Random(seed)
    hands = random.choice([1, 2, 3, {0: 1, 1: 3}, {-2: 2, 0: 1}])
    kinds = random.choices(["basic", "chart", "plays"], k=random.choice([0, 1, 2, 5, 5]))
    players = {"basic": None}
    if "chart" in kinds:
        players["chart"] = any_chart(rules, seed + 1)
    if "plays" in kinds:
        players["plays"] = any_plays(any_chart(rules, seed + 2), seed, count)
    others = [players[kind] for kind in kinds]
    fresh = count.start(rules.decks)
    return {"others": others, "hands": hands, "leave_below": random.choice([None, fresh - 1])}


def any_plays(chart, seed, count=None):
    """Many arbitrary plays, at counts that are often crossed, by any count."""
    random = Random(seed)
    lines = [f"insure at {random.randint(-3, 3)}"]
    for up in range(2, 12):
        when = (f"{random.choice(['at', 'below'])} {random.randint(-4, 4)}" for _ in range(99))
        lines += [f"{total} v {up}: stand {next(when)}" for total in range(12, 18)]
        lines += [f"{total} v {up}: double {next(when)}" for total in (9, 10, 11, "A-7")]
        lines += [f"{total} v {up}: surrender {next(when)}" for total in (15, 16)]
        lines += [f"{card}-{card} v {up}: split {next(when)}" for card in (2, 8, 10, "A")]
    # Looking for plays that point the wrong way is slow, and half of these do.
    with mock.patch("bj_widget.analysis.index_plays.warning_about", return_value=""):
        return IndexPlays(chart, lines, count or random.choice(COUNTS))


def rank_of(card):
    return RANKS.index(card.rank)


class FollowingShoe(Shoe):
    """Keeps its cards in order of rank, and deals from the place that `choose` gives."""

    def shuffle(self):
        super().shuffle()
        self._loose.sort(key=rank_of)

    def refill(self, on_table):
        opened_a_deck = super().refill(on_table)
        self._loose.sort(key=rank_of)
        return opened_a_deck

    def draw(self):
        if not self._loose:
            raise EmptyShoe
        return self._loose.pop(self.choose(self._loose))


class FollowingEndlessShoe(EndlessShoe):
    cards = sorted(DECK, key=rank_of)

    def draw(self):
        return self.cards[self.choose(self.cards)]


def xoshiro128_plus(a, b, c, d):
    while True:
        yield (a + d) % 2**32
        shifted = (b << 9) % 2**32
        c ^= a
        d ^= b
        b ^= c
        a ^= d
        c ^= shifted
        d = (d << 11 | d >> 21) % 2**32


def kernel_rounds(seats, seed):
    """For each round: how each lane's cards are chosen, how many it then has left, and the counts.

    The engine is given each lane's random numbers, so this checks the kernel's shoes too.
    """
    tables, choices = packed(seats)
    lanes = new_lanes(tables, np.random.SeedSequence(seed))
    streams = [xoshiro128_plus(*state) for state in lanes["random"][0].T[:WIDTH].tolist()]
    choosers = [lambda cards, s=s: (next(s) >> 9) * len(cards) >> 23 for s in streams]
    while True:
        counts = np.zeros((TRUE_COUNTS, seats.codes), dtype=np.int64)
        kernel.compiled_play()(tables, choices, lanes, WIDTH, WIDTH, counts)
        yield choosers, lanes["up_to"][0, -1, :WIDTH], counts


class NotingLanes(Lanes):
    def draw(self, lanes):
        cards = super().draw(lanes)
        for lane, card in zip(lanes.tolist(), cards.tolist(), strict=True):
            self.dealt[lane].append(card)
        return cards


def place_of_next(dealt, cards):
    """Where the next rank that a lane dealt is among the engine's cards, which must hold it."""
    rank = dealt.pop(0)
    place = bisect_left(cards, rank, key=rank_of)
    assert rank_of(cards[place]) == rank
    return place


def numpy_rounds(seats, seed):
    shoes = NotingLanes(WIDTH, seats.mine, np.random.default_rng(seed))
    while True:
        shoes.dealt = [[] for _ in range(WIDTH)]
        counts = play_rounds(seats, shoes, WIDTH)
        yield [partial(place_of_next, dealt) for dealt in shoes.dealt], shoes.left, counts


LOOPS = [kernel_rounds, numpy_rounds]


def check_agreement(given, rules, seed, insure=None, loops=LOOPS, others=0, **company):
    strategy = read_strategy(given).betting({-1: 0, 0: 1, 2: 4}).insuring(insure)
    seats = Seats(read_lineup(strategy, rules, others, **company))
    for loop in loops:
        check_loop(loop, seats, seed)


def check_loop(loop, seats, seed):
    lineup, rules = seats.lineup, seats.lineup.rules
    players = [UnlimitedPlayer(lineup, 0) for _ in range(WIDTH)]
    for player in players:
        endless = rules.decks == math.inf
        player.table.shoe = (
            FollowingEndlessShoe(Random(0)) if endless else FollowingShoe(rules.decks, Random(0))
        )

    for choosers, left, counts in islice(loop(seats, seed), 200 // lineup.seats):
        tally = Counter()
        for player, choose, its_left in zip(players, choosers, left, strict=True):
            player.table.shoe.choose = choose
            tally[player.play_round()] += 1
            assert len(player.table.shoe) == its_left
        assert as_tally(counts, seats) == tally
