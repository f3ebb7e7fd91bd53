import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj_widget import Chart, Game, IllegalMove, Rules, basic_strategy, house_edge
from bj_widget.analysis.basic import ChartValues, FreshShoe, fresh_shoe
from bj_widget.analysis.hand_arrays import CARDS, COPIES_IN_A_DECK, column, decks_to_count
from bj_widget.analysis.values import split_bounds, split_value

from ..support import PRESETS, any_rules


def like_the_dealer(turn):
    return "hit" if turn.total < 17 and "hit" in turn.legal_actions else "stand"


def eager(turn):
    return next(m for m in ("split", "double", "hit", "stand") if m in turn.legal_actions)


def test_the_chart_follows_the_rules():
    hands = [("6 5", "10"), ("8 8", "A"), ("A A", "A"), ("A 7", "4"), ("10 6", "10"), ("A K", "5")]
    moves = {rules: [basic_strategy(rules).action(*hand) for hand in hands] for rules in PRESETS}
    assert moves["classic"] == ["hit", "hit", "hit", "stand", "hit", "stand"]
    assert moves["vegas"] == ["double", "surrender", "split", "double", "surrender", "stand"]
    assert "Pair" not in repr(basic_strategy("heads-up"))


def test_a_chart_keeps_its_rules_name_at_any_table_limits():
    assert "vegas rules" in repr(basic_strategy(Rules.preset("vegas", min_bet=15, max_bet=2000)))
    assert "custom rules" in repr(basic_strategy(Rules.preset("vegas", blackjack_pays="6:5")))


@settings(max_examples=40)
@given(made_for=any_rules(), played_under=any_rules(), seed=st.integers(0, 999))
def test_a_chart_plays_as_its_function_does_and_legally_anywhere(made_for, played_under, seed):
    chart = Chart.from_function(eager, made_for)
    for rules in (made_for, played_under):
        game = Game(rules, players=4, cash=45, seed=seed, stack="A A 8 K 5 A 3 8 Q 5 A")
        while game.phase != "over" and len(game.log) < 600:
            game.deal()
            while turn := game.turn:
                if rules is made_for and game.phase == "playing":
                    assert chart(turn) == eager(turn)
                game.play(chart(turn))


@pytest.mark.parametrize("rules", PRESETS)
def test_a_function_that_reads_a_chart_is_that_chart(rules):
    basic = basic_strategy(rules)
    copy = Chart.from_function(lambda turn: basic(turn), rules)
    assert (copy, len(copy.diff(basic))) == (basic, 0)


@pytest.mark.parametrize("rules", ["classic", "vegas", Rules.preset("heads-up")])
@pytest.mark.parametrize("strategy", [like_the_dealer, eager])
def test_the_prices_of_a_diff_add_up_to_the_gap_in_house_edge(rules, strategy):
    mine = Chart.from_function(strategy, rules)
    diff = mine.diff(basic_strategy(rules))
    assert diff.cost == pytest.approx(house_edge(rules, mine) - house_edge(rules), abs=1e-12)
    assert diff[0].per_round == max(cell.per_round for cell in diff) > 0


def test_one_changed_cell_is_marked_and_priced():
    basic = basic_strategy()

    def mine(turn):
        return (
            "hit"
            if (turn.total, turn.pair, turn.soft, turn.up.value) == (19, False, False, 6)
            else basic(turn)
        )

    diff = Chart.from_function(mine).diff()
    (cell,) = diff
    assert cell[:4] == ("hard 19", "6", "H", "S")
    assert cell.each_time == pytest.approx(1.21, abs=0.02)  # Standing wins 0.49; a hit loses 0.72.
    assert diff._repr_html_().count("text-decoration:underline") == 1


def hides_its_reading(turn):
    try:
        return "hit" if turn.cash else "stand"
    except Exception:
        return "stand"


@pytest.mark.parametrize(
    ("strategy", "error", "why"),
    [
        (lambda turn: None, IllegalMove, "returned None.*hard 5 against 2.*`return` missing"),
        (lambda turn: "double", IllegalMove, "not allowed.*legal moves are hit and stand"),
        (lambda turn: "split" if turn.pair else "stand", IllegalMove, "2-2 against 2"),
        (lambda turn: "hit" if len(turn.hand) else "stand", ValueError, "reads turn.hand"),
        (lambda turn: "hit" if turn.up.suit else "stand", ValueError, "reads turn.up.suit"),
        (lambda turn: turn.up.rank == "K", ValueError, "answers vary.*against 10"),
        (lambda turn: "hit" if turn.up == "A" else "stand", ValueError, "reads turn.up,"),
        (lambda turn: "hit" if turn.up >= 7 else "stand", ValueError, "use turn.up.value"),
        (hides_its_reading, ValueError, "reads turn.cash"),
        (lambda turn, pick=random.Random(1).choice: pick(["hit", "stand"]), ValueError, "vary"),  # noqa: B008
        (lambda turn: turn.totl, RuntimeError, "no attribute 'totl'.*hard 5"),
        ("hit", TypeError, "must be a function"),
    ],
)
def test_a_function_that_cannot_be_a_chart(strategy, error, why):
    with pytest.raises(error, match=why):
        Chart.from_function(strategy)


def test_a_chart_played_under_the_default_rules_instead_of_its_own_warns(recwarn):
    vegas = basic_strategy("vegas")
    asked_for = house_edge("classic", vegas)
    assert not recwarn
    with pytest.warns(UserWarning, match="made for .vegas"):
        assert house_edge(strategy=vegas) == asked_for


@pytest.mark.parametrize(
    ("slip", "why"),
    [(lambda: basic_strategy()("A 7"), "action")],
)
def test_a_slip_points_to_the_right_call(slip, why):
    with pytest.raises(TypeError, match=why):
        slip()


def test_no_cell_of_a_diff_prints_the_same_move_twice():
    assert all(cell.mine != cell.other for cell in basic_strategy("vegas").diff(basic_strategy()))


def test_rules_that_differ_only_in_limits_or_the_shuffle_share_their_working():
    other = Rules.preset("vegas", min_bet=25, reshuffle_below=1, insurance=False)
    assert fresh_shoe(other, 0) is fresh_shoe(Rules.preset("vegas"), 0)
    assert basic_strategy(other).rules == other


@settings(max_examples=25)
@given(rules=any_rules(), up=st.integers(0, 9))
def test_shared_working_gives_the_same_net_as_working_it_out_afresh(rules, up):
    afresh = FreshShoe(rules, up, COPIES_IN_A_DECK * decks_to_count(rules.decks))
    assert ChartValues(fresh_shoe(rules, up)).net() == pytest.approx(ChartValues(afresh).net())


@settings(max_examples=12)
@given(rules=any_rules(split_on="value"), up=st.integers(0, 9))
def test_a_split_is_well_within_the_bounds_that_decide_it(rules, up):
    values = ChartValues(fresh_shoe(rules, up)).values
    for card in CARDS:
        matching = values.chances.shoe[column(card)] - 2
        exact = split_value(values, values.best_play, card, matching, room=0)
        (least, most), room = split_bounds(values, card), 5 / values.chances.shoe.sum()
        assert least + room < exact < most - room
