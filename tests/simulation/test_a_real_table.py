"""Other players, more hands, leaving, and counts as real players keep them.

The figures are from an independent simulator in C, over 300 million rounds or more.
"""

import pytest

from bj_widget import Count, Game, IndexPlays, Rules, basic_strategy, index_plays, simulate
from bj_widget.core.cards import RANKS

RULES = Rules.preset("vegas", hit_soft_17=False, surrender=False)
RAMP = {0: 1, 1: 2, 2: 4, 3: 8, 4: 12}
# Don Schlesinger's 18, from Blackjack Attack.
PLAYS = """insure at 3; 16 v 10: stand at 0; 15 v 10: stand at 4; 10-10 v 5: split at 5
10-10 v 6: split at 4; 10 v 10: double at 4; 12 v 3: stand at 2; 12 v 2: stand at 3
11 v A: double at 1; 9 v 2: double at 1; 10 v A: double at 4; 9 v 7: double at 3
16 v 9: stand at 5; 13 v 2: stand at -1; 12 v 4: stand at 0; 12 v 5: stand at -2
12 v 6: stand at -1; 13 v 3: stand at -2""".replace("; ", "\n")


@pytest.mark.parametrize(
    ("table", "net", "sd"),
    [({}, 0.0174, 3.914), ({"others": 5}, 0.0169, 3.865), ({"leave_below": -1}, 0.0327, 4.679)],
)
def test_a_counters_results(table, net, sd):
    plays = IndexPlays(basic_strategy(RULES), PLAYS)
    result = simulate(plays, bets=RAMP, rounds=20_000_000, seed=1, **table)
    assert result.net_per_round == pytest.approx(net, abs=0.003)
    assert result.sd == pytest.approx(sd, abs=0.025)


def test_two_hands_swing_together():
    assert simulate(rules=RULES, hands=2, seed=1).sd == pytest.approx(1.908, abs=0.004)


@pytest.mark.parametrize(("count", "level"), [("ko", -10), ("hi-lo, decks to 1", 10 / 6)])
def test_a_level_comes_from_the_running_count_and_the_unseen_cards(count, level):
    unseen = dict.fromkeys(RANKS, 24) | {"5": 14}
    plays = IndexPlays(basic_strategy(RULES), count=count)
    assert plays.true_count(unseen) == pytest.approx(level)


def test_plays_keep_their_count_through_a_file(tmp_path):
    for count in (Count("ko"), Count("zen", decks_to=0.5)):
        IndexPlays(basic_strategy(RULES), ["insure at 3"], count).save(tmp_path / "plays.txt")
        assert IndexPlays(basic_strategy(RULES), tmp_path / "plays.txt").count == count


def test_a_ramp_ranks_the_plays_at_high_counts_first():
    plays = index_plays(RULES, progress=False)
    assert plays.top(1).insure_at is None
    assert plays.top(1, bets=RAMP).insure_at == 3


@pytest.mark.parametrize(
    ("use", "why"),
    [
        (lambda: simulate(others=7, hands=2), "8 seats, which is too few"),
        (lambda: simulate(leave_below=1), "you would leave that too"),
        (lambda: simulate(hands=0), "hands must be a whole number from 1"),
        (lambda: Count("ko", decks_to=0.5), "never divided"),
        (lambda: Count("hi-lo", decks_to=0.3), "quarter decks"),
    ],
)
def test_what_cannot_be_done_is_refused(use, why):
    with pytest.raises(ValueError, match=why):
        use()


@pytest.mark.parametrize(
    ("hole", "pays", "cash"),
    [("K", "3:2", 1010), ("8", "3:2", 1010), ("K", "6:5", 1010), ("8", "6:5", 1007)],
)
def test_even_money_is_offered_only_where_it_is_that(hole, pays, cash):
    game = Game(rules=Rules.preset("vegas", blackjack_pays=pays), stack=f"A A K {hole}")
    game.deal(10)
    assert ("Even money?" in repr(game)) == (pays == "3:2")
    game.insure()
    assert game.players[0].cash == cash
