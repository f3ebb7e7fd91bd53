"""The kernel and the NumPy loop against the engine, round for round, on the same cards."""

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

from bj_widget import Chart, Rules
from bj_widget.analysis.charts.chart import moves_of
from bj_widget.core.cards import RANKS
from bj_widget.game.bots.autopilot import Autopilot
from bj_widget.game.bots.bet_plans import BetPlan
from bj_widget.game.shoe import EmptyShoe, Shoe
from bj_widget.simulation import kernel
from bj_widget.simulation.by_engine import UnlimitedPlayer
from bj_widget.simulation.by_numpy import play_rounds
from bj_widget.simulation.choices import choices
from bj_widget.simulation.compiled import new_lanes, new_random, packed_tables
from bj_widget.simulation.lanes import Lanes
from bj_widget.simulation.tables import NETS, rule_tables
from bj_widget.simulation.tally import COUNTS, as_tally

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


def cards_dealt(before, after, size):
    """The kernel piles dealt cards behind the undealt, and moves them to the end in a refill."""
    left = before["left"]
    refilled = left == 0 or (after["shoe"][left:size] != before["shoe"][left:size]).any()
    return reversed(after["shoe"][: size if refilled else left])


def kernel_rounds(chart, rules, seed):
    """Before each round and after it, the lanes; and the round's counts."""
    tables, lanes = packed_tables(chart, rules), new_lanes(LANES, rules.decks)
    random = new_random(np.random.SeedSequence(seed), LANES)
    while True:
        before, counts = lanes.copy(), np.zeros((COUNTS, NETS), dtype=np.int64)
        kernel.compiled_play()(tables, lanes, random, LANES, counts)
        yield before, lanes, counts


def numpy_rounds(chart, rules, seed):
    tables = rule_tables(rules)
    chosen, shoes = (
        choices(tables, moves_of(chart)),
        Lanes(LANES, tables, np.random.default_rng(seed)),
    )

    def lanes():
        return [
            {"left": n, "shoe": cards.copy()}
            for n, cards in zip(shoes.left, shoes.cards, strict=True)
        ]

    while True:
        before, counts = lanes(), play_rounds(tables, chosen, shoes, LANES)
        yield before, lanes(), counts


@pytest.mark.parametrize("loop", [kernel_rounds, numpy_rounds])
@settings(max_examples=60, phases=[Phase.generate])  # Shrinking a seed would take minutes.
@given(rules=any_rules(), seed=st.integers(0, 10**6))
def test_a_loop_and_the_engine_agree(loop, rules, seed):
    chart = any_chart(rules, seed)
    players = [UnlimitedPlayer(Autopilot(chart, 1, None), rules, 0) for _ in range(LANES)]
    for player in players:
        player.table.shoe = FollowingShoe(rules.decks, Random(0))

    for before, after, counts in islice(loop(chart, rules, seed), 200):
        tally = Counter()
        for player, old, new in zip(players, before, after, strict=True):
            player.table.shoe.script = cards_dealt(old, new, 52 * rules.decks)
            tally[player.play_round()] += 1
            assert len(player.table.shoe) == new["left"]
        assert as_tally(counts, rule_tables(rules).per_unit, BetPlan(1)) == tally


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
        from bj_widget.analysis.charts.chart import moves_of
        from bj_widget.simulation import choices, tables
        choices.choices(tables.rule_tables(Rules()), moves_of(basic_strategy()))
        print("numba" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_an_option_that_the_tables_do_not_cover_is_refused(monkeypatch):
    monkeypatch.setattr("bj_widget.simulation.tables.OPTIONS", ("decks", "five_card_charlie"))
    with pytest.raises(NotImplementedError, match="five_card_charlie"):
        rule_tables.__wrapped__(Rules())


@pytest.mark.parametrize("decks", range(1, 10))
def test_both_loops_start_from_whole_decks(decks):
    shoes = Lanes(1, rule_tables(Rules(decks=decks)), np.random.default_rng(1))
    for cards in (shoes.cards[0], new_lanes(1, decks)["shoe"][0, : 52 * decks]):
        assert np.bincount(cards).tolist() == [4 * decks] * 13
