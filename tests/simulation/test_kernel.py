"""The kernel and the NumPy loop against the engine, round for round, on the same cards."""

import math
import subprocess
import sys
import zlib
from collections import Counter
from itertools import islice
from random import Random

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bj_widget import Card, Chart, IndexPlays, Rules
from bj_widget.core.cards import RANKS
from bj_widget.core.shuffling import real_decks
from bj_widget.game.shoe import EmptyShoe, EndlessShoe, Shoe
from bj_widget.rounds.by_engine import UnlimitedPlayer
from bj_widget.rounds.by_numpy import play_rounds
from bj_widget.rounds.choices import choices
from bj_widget.rounds.compiled import kernel
from bj_widget.rounds.compiled.threads import new_lanes, new_random, packed_tables
from bj_widget.rounds.shoes import Lanes
from bj_widget.rounds.tables import NETS, rule_tables
from bj_widget.rounds.tally import TRUE_COUNTS, as_tally
from bj_widget.strategy.bets import BetPlan
from bj_widget.strategy.strategy import Autopilot

from ..support import any_rules

LANES = 3


class FollowingShoe(Shoe):
    """Deals the ranks that it is told to, but only if it has them."""

    def draw(self):
        if not self._loose:
            raise EmptyShoe
        rank = RANKS[next(self.script)]
        return self._loose.pop([card.rank for card in self._loose].index(rank))


def any_chart(rules, seed):
    """Arbitrary legal moves, with plenty of splits."""

    def strategy(turn):
        facts = f"{seed} {turn.total} {turn.soft} {turn.pair} {turn.up.value} {turn.legal_actions}"
        legal = turn.legal_actions
        choices = [*legal, *["split"] * 9 * ("split" in legal)]
        return choices[zlib.crc32(facts.encode()) % len(choices)]

    return Chart.from_function(strategy, rules)


def any_plays(chart, seed):
    """Many arbitrary plays, at counts that are often crossed, by any count."""
    random = Random(seed)
    lines = [f"insure at {random.randint(-3, 3)}"]
    for up in range(2, 12):
        when = (f"{random.choice(['at', 'below'])} {random.randint(-4, 4)}" for _ in range(99))
        lines += [f"{total} v {up}: stand {next(when)}" for total in range(12, 18)]
        lines += [f"{total} v {up}: double {next(when)}" for total in (9, 10, 11, "A-7")]
        lines += [f"{total} v {up}: surrender {next(when)}" for total in (15, 16)]
        lines += [f"{card}-{card} v {up}: split {next(when)}" for card in (2, 8, 10, "A")]
    count = random.choice(["hi-lo", "halves", "zen", [-20, 0, 0, 0, 20, 0, 0, 0, 0, 0]])
    return IndexPlays(chart, lines, count)


def cards_dealt(before, after, size):
    """The kernel piles dealt cards behind the undealt, and moves them to the end in a refill."""
    left = before["left"]
    refilled = left == 0 or (after["shoe"][left:size] != before["shoe"][left:size]).any()
    return reversed(after["shoe"][: size if refilled else left])


def cards_picked(shoe, numbers):
    """An infinite deck piles nothing up, so its cards are read from the random numbers."""
    for number in numbers.tolist():
        pick = number * 52 >> 32
        shoe[pick], shoe[51] = shoe[51], shoe[pick]
        yield shoe[51]


def kernel_rounds(chart, rules, seed, width):
    """For each round, every lane's cards and how many it then has left; and the round's counts."""
    decks = real_decks(rules.decks)
    tables, lanes = packed_tables(chart, rules), new_lanes(width, decks)
    random = new_random(np.random.SeedSequence(seed), width)
    while True:
        before, counts = lanes.copy(), np.zeros((TRUE_COUNTS, NETS), dtype=np.int64)
        kernel.compiled_play()(tables, lanes, random, width, counts)
        dealt = [cards_dealt(*each, 52 * decks) for each in zip(before, lanes, strict=True)]
        if rules.decks == math.inf:
            dealt = [cards_picked(before["shoe"][0], random["numbers"][0, : random["used"][0]])]
        yield dealt, lanes["left"], counts


class NotingLanes(Lanes):
    def draw(self, lanes):
        cards = super().draw(lanes)
        for lane, card in zip(lanes, cards, strict=True):
            self.dealt[lane].append(card)
        return cards


def numpy_rounds(chart, rules, seed, width):
    tables = rule_tables(rules)
    chosen = choices(tables, chart)
    shoes = NotingLanes(width, tables, chosen, np.random.default_rng(seed))
    while True:
        shoes.dealt = [[] for _ in range(width)]
        counts = play_rounds(tables, chosen, shoes, width)
        yield map(iter, shoes.dealt), shoes.left, counts


class FollowingEndlessShoe(EndlessShoe):
    def draw(self):
        return Card(RANKS[next(self.script)])


def check_agreement(loop, chart, rules, seed):
    endless, ramp = rules.decks == math.inf, {-1: 0, 0: 1, 2: 4}
    width = 1 if endless else LANES
    players = [UnlimitedPlayer(Autopilot(chart, ramp, None), rules, 0) for _ in range(width)]
    for player in players:
        player.table.shoe = (
            FollowingEndlessShoe(Random(0)) if endless else FollowingShoe(rules.decks, Random(0))
        )

    for dealt, left, counts in islice(loop(chart, rules, seed, width), 200):
        tally = Counter()
        for player, cards, its_left in zip(players, dealt, left, strict=True):
            player.table.shoe.script = cards
            tally[player.play_round()] += 1
            assert len(player.table.shoe) == its_left
        assert as_tally(counts, rule_tables(rules).per_unit, BetPlan(ramp)) == tally


@pytest.mark.parametrize("loop", [kernel_rounds, numpy_rounds])
@settings(max_examples=50, phases=[Phase.generate])  # Shrinking a seed would take minutes.
@given(rules=any_rules(), seed=st.integers(0, 10**6))
def test_a_loop_and_the_engine_agree(loop, rules, seed):
    check_agreement(loop, any_chart(rules, seed), rules, seed)


@pytest.mark.parametrize("loop", [kernel_rounds, numpy_rounds])
@settings(max_examples=25, phases=[Phase.generate])
@given(rules=any_rules(decks=1, insurance=True), seed=st.integers(0, 10**6))
def test_they_agree_on_index_plays_so_no_loop_counts_the_hole_card(loop, rules, seed):
    """In one deck a single card moves the true count by a point or more."""
    check_agreement(loop, any_plays(any_chart(rules, seed), seed), rules, seed)


def test_the_generator_is_xoshiro256_plus_plus():
    random = np.zeros(1, dtype=kernel.RANDOM)
    random["state"] = 1, 2, 3, 4
    kernel.renew(random[0], np.uint64(6))
    low, high = random["numbers"][0, :6].astype(object).reshape(3, 2).T
    assert list(low + (high << 32)) == [41943041, 58720359, 3588806011781223]


def test_the_tables_and_a_charts_choices_need_no_numba():
    code = """if True:
        import sys
        from bj_widget import Rules, basic_strategy
        from bj_widget.rounds import choices, tables
        choices.choices(tables.rule_tables(Rules()), basic_strategy())
        print("numba" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_an_option_that_the_tables_do_not_cover_is_refused(monkeypatch):
    monkeypatch.setattr("bj_widget.rounds.tables.OPTIONS", ("decks", "five_card_charlie"))
    with pytest.raises(NotImplementedError, match="five_card_charlie"):
        rule_tables.__wrapped__(Rules())


@pytest.mark.parametrize("decks", range(1, 10))
def test_both_loops_start_from_whole_decks(decks):
    tables = rule_tables(Rules(decks=decks))
    shoes = Lanes(1, tables, choices(tables, any_chart(Rules(), 1)), np.random.default_rng(1))
    for cards in (shoes.cards[0], new_lanes(1, decks)["shoe"][0, : 52 * decks]):
        assert np.bincount(cards).tolist() == [4 * decks] * 13
