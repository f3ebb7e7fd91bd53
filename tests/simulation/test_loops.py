"""The kernel and the NumPy loop against the engine, round for round, on the same cards."""

import subprocess
import sys
from itertools import islice

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bj_widget import Count, Rules, simulate_bankrolls
from bj_widget.core.strategy import read_strategy
from bj_widget.simulation.compiled_loop import new_lanes, packed
from bj_widget.simulation.lineup import Lineup, Seats
from bj_widget.simulation.shoes import Lanes

from ..support import any_rules
from .same_cards import COUNTS, any_chart, any_company, any_plays, check_agreement, xoshiro128_plus


@settings(max_examples=50, phases=[Phase.generate])  # Shrinking a seed would take minutes.
@given(rules=any_rules(), seed=st.integers(0, 10**6))
def test_the_loops_and_the_engine_agree(rules, seed):
    check_agreement(any_chart(rules, seed), rules, seed)


@settings(max_examples=25, phases=[Phase.generate])
@given(rules=any_rules(decks=1, insurance=True), seed=st.integers(0, 10**6))
def test_they_agree_on_index_plays_so_no_loop_counts_the_hole_card(rules, seed):
    """In one deck a single card moves the true count by a point or more."""
    check_agreement(any_plays(any_chart(rules, seed), seed), rules, seed)


@settings(max_examples=40, phases=[Phase.generate])
@given(rules=any_rules(), seed=st.integers(0, 10**6), count=st.sampled_from(COUNTS))
def test_they_agree_at_a_full_table_with_more_hands_and_leaving(rules, seed, count):
    plays = any_plays(any_chart(rules, seed), seed, count)
    check_agreement(plays, rules, seed, **any_company(rules, seed, Count(count)))


def test_they_agree_when_a_round_needs_more_than_the_whole_shoe():
    def greedy(turn):
        return ("split", "hit", "stand")

    rules = Rules(decks=1, max_hands=8, reshuffle_below=0)
    for seed in range(20):
        check_agreement(greedy, rules, seed, others=[greedy] * 6, hands=2)


@pytest.mark.filterwarnings("ignore:The table's limits")
@settings(max_examples=30, phases=[Phase.generate])
@given(rules=any_rules(), seed=st.integers(0, 10**6), cash=st.sampled_from([7.77, 25, 60.05, 500]))
def test_bankrolls_in_lanes_end_on_the_engines_cents_even_for_the_poor(rules, seed, cash):
    plays = any_plays(any_chart(rules, seed), seed)
    company = any_company(rules, seed, plays.count) if seed % 3 else {}

    def final_cash():
        options = {"cash": cash, "bets": {-1: 0, 0: 5.05, 2: 20}, "count": 10, "rounds": 130}
        options |= company
        return simulate_bankrolls(plays, rules, seed=seed, **options).final_cash.tolist()

    in_lanes = final_cash()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bj_widget.simulation.bankrolls._FEWEST_LANES", 11)
        assert in_lanes == final_cash()


def test_the_generator_that_the_kernel_is_held_to_is_xoshiro128_plus():
    assert list(islice(xoshiro128_plus(1, 2, 3, 4), 4)) == [5, 12295, 25178119, 27286542]


def test_the_tables_and_a_charts_choices_need_no_numba():
    code = """if True:
        import sys
        from bj_widget import simulate_bankrolls
        simulate_bankrolls(rounds=2)
        print("numba" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("decks", range(1, 10))
def test_both_loops_start_from_whole_decks(decks):
    seats = Seats(Lineup(read_strategy(any_chart(Rules(), 1)), Rules(decks=decks)))
    cards = Lanes(1, seats.mine, np.random.default_rng(1)).cards[0]
    tables, _ = packed(seats)
    up_to = new_lanes(tables, np.random.SeedSequence(1))["up_to"][0, :, 0]
    assert np.bincount(cards).tolist() == [decks] * 52
    assert np.diff(up_to, prepend=0).tolist() == [4 * decks] * 13
