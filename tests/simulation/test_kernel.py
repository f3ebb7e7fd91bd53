"""The kernel against the engine, round for round, on the same cards."""

import zlib
from collections import Counter
from random import Random

import numpy as np
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bj_widget import Chart
from bj_widget.engine.autopilot import Autopilot
from bj_widget.engine.bet_plans import BetPlan
from bj_widget.engine.cards import RANKS
from bj_widget.engine.shoe import Shoe
from bj_widget.simulation import kernel
from bj_widget.simulation.compiled import as_tally, new_lanes, new_random
from bj_widget.simulation.tables import build_tables
from bj_widget.simulation.trial import Trial

from ..support import any_rules

LANES = 3


class FollowingShoe(Shoe):
    """Deals the ranks that it is told to, but only if it has them."""

    def draw(self):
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


@settings(max_examples=60, phases=[Phase.generate])  # Shrinking a seed would take minutes.
@given(rules=any_rules(), seed=st.integers(0, 10**6))
def test_the_kernel_and_the_engine_agree(rules, seed):
    chart = any_chart(rules, seed)
    tables, lanes = build_tables(chart, rules), new_lanes(LANES, rules.decks)
    random = new_random(np.random.SeedSequence(seed))
    games = [Trial(Autopilot(chart, 1, None), rules, 0) for _ in lanes]
    for game in games:
        game._shoe = FollowingShoe(rules.decks, Random(0))

    for _ in range(200):
        before, counts = lanes.copy(), np.zeros((kernel.COUNTS, kernel.NETS), dtype=np.int64)
        kernel.play(tables, lanes, random, LANES, counts)
        for game, old, new in zip(games, before, lanes, strict=True):
            game._shoe.script, game.tally = cards_dealt(old, new, 52 * rules.decks), Counter()
            game.deal()
            assert len(game._shoe) == new["left"]
        assert as_tally(counts, rules, BetPlan(1)) == sum((g.tally for g in games), Counter())


def test_the_generator_is_xoshiro256_plus_plus():
    random = np.zeros(1, dtype=kernel.RANDOM)
    random["state"] = 1, 2, 3, 4
    kernel.renew(random[0], np.uint64(6))
    low, high = random["numbers"][0, :6].astype(object).reshape(3, 2).T
    assert list(low + (high << 32)) == [41943041, 58720359, 3588806011781223]
