import random
import sys
from collections import defaultdict

import numpy as np
import pytest

from bj_widget import Bot, Chart, Game, IllegalMove, Rules, basic_strategy, house_edge
from bj_widget.gym.policies import chart_of
from bj_widget.gym.values import action_values, plot_learning, plot_values

from .agents import DOUBLE, HIT, LAVISH, STAND

BOOK = "sutton-barto"


def as_array(table):
    array = np.zeros((32, 11, 2, 2))
    for seen, values in table.items():
        array[seen] = values
    return array


@pytest.mark.parametrize(
    "kept",
    [
        dict,
        as_array,
        lambda q: as_array(q).argmax(axis=-1),
        lambda q: as_array(q).argmax(axis=-1).astype(float),
        lambda q: as_array(q).tolist(),
        lambda q: {seen: v.argmax() for seen, v in q.items() if seen[0] < 21}.__getitem__,
        lambda q: defaultdict(list, q),
        lambda q: {(total, up, bool(soft)): list(v) for (total, up, soft), v in q.items()},
        lambda q: {seen: v.argmax() for seen, v in q.items()},
        lambda q: {seen: dict(enumerate(v)) for seen, v in q.items()},
        lambda q: {(seen, action): v[action] for seen, v in q.items() for action in (0, 1)},
        lambda q: lambda seen: q[seen].argmax(),
        lambda q: lambda seen: q[seen][HIT] > q[seen][STAND],
    ],
)
def test_a_policy_is_read_however_it_is_kept(kept):
    chart = chart_of(kept(action_values(BOOK)), BOOK)
    assert (chart, chart.notes) == (basic_strategy(BOOK), ())


@pytest.mark.parametrize("rules", ["classic", "vegas", LAVISH])
def test_a_function_gives_the_chart_of_the_same_rule_written_for_turns(rules):
    mine = Chart.from_function(
        lambda turn: "hit" if turn.total < 17 and "hit" in turn.legal_actions else "stand", rules
    )
    assert chart_of(lambda seen: int(0 < seen[0] < 17), rules) == mine


def test_a_function_that_would_forfeit_in_the_environment_is_told_so():
    with pytest.warns(UserWarning, match="does not stand on a total of 0"):
        assert len(chart_of(lambda seen: seen[0] < 17, "vegas").notes) == 1
    assert chart_of(lambda seen: seen[0] < 17, "classic").notes == ()
    assert "not stand on 21" in repr(chart_of(lambda seen: HIT, BOOK, quiet=True))


def test_a_policy_given_as_a_strategy_is_pointed_to_chart_of():
    with pytest.raises(RuntimeError, match=r"Turn.*gym\.chart_of"):
        house_edge(BOOK, lambda seen: seen[0] < 17)


def test_a_chart_that_no_codes_describe_is_saved_as_a_card(tmp_path):
    best = chart_of(action_values("vegas"), "vegas")
    with pytest.raises(ValueError, match=r"hard 16 against 10.*\.html"):
        best.save(tmp_path / "best.csv")
    best.save(tmp_path / "best.html")
    assert [file.name for file in tmp_path.iterdir()] == ["best.html"]


def test_a_function_is_asked_only_about_observations_that_can_come():
    values = action_values("vegas")
    chart = chart_of(lambda seen: values[seen].argmax(), "vegas")
    assert house_edge("vegas", chart) == house_edge("vegas", chart_of(values, "vegas"))
    assert (chart.action("10 6", "10"), chart.action("10 4 2", "10")) == ("surrender", "stand")


def test_a_table_takes_its_best_move_of_those_allowed():
    chart = chart_of({seen: [0, 1, 2, 3] for seen in action_values("classic")}, "classic")
    assert [chart.action(hand, "6") for hand in ("8 8", "6 5", "10 6")] == [
        "split",
        "double",
        "hit",
    ]


def test_the_chart_can_be_seated_even_with_too_little_cash_to_double():
    chart = chart_of(action_values("vegas"), "vegas")
    game = Game("vegas", players=[Bot("Agent", chart)], cash=10, stack="6 6 5 10 9 10")
    game.deal()
    assert game.history()[0]["moves"] == "hit stand"


def test_what_was_never_visited_is_reported_and_the_table_is_left_alone():
    table = defaultdict(lambda: np.zeros(2), action_values(BOOK))
    for up in range(1, 11):
        del table[4, up, 0]
    table[13, 1, 1], table[13, 2, 1] = np.zeros(2), np.full(2, np.nan)
    size = len(table)
    with pytest.warns(UserWarning, match="never visited"):
        chart = chart_of(table, BOOK)
    note = "stands on them: hard 4 against any card; soft 13 against A and 2."
    assert (
        "260 observations that offer a choice, the table has no best action for 12"
        in chart.notes[0]
    )
    assert note in repr(chart)
    assert note in chart._repr_html_()
    assert (chart.action("A 2", "2"), len(table)) == ("stand", size)
    assert "no best action for 260" in chart_of({}, BOOK, quiet=True).notes[0]


@pytest.mark.parametrize(
    ("policy", "error", "message"),
    [
        (lambda seen: None, ValueError, r"no action for the observation \(4, 1, 0, 0, 0\)"),
        (lambda seen: np.array([0.5, 0.5]), ValueError, "An action must be"),
        (lambda seen: DOUBLE, IllegalMove, "may only hit or stand"),
        (lambda seen: random.getrandbits(1), ValueError, "answers vary"),
        (lambda seen: {}[seen], RuntimeError, "raised KeyError"),
        (basic_strategy(), TypeError, "already a chart"),
        ({(16, 10, 0): [0, 1]}, ValueError, r"\(total, up card, usable ace, double, split\)"),
        ({(16, 11, 0, 0, 0): HIT}, ValueError, "an ace up is 1"),
        ({(16, 10, 0, 0, 0): [0, 1]}, ValueError, "have 4 actions"),
        ({(16, 10, 0, 0, 0): -0.5}, ValueError, "An action must be"),
        ({(16, 10, 0, 0, 0): DOUBLE}, ValueError, "double, which is not on offer"),
        (np.zeros((32, 11, 2, 2)), ValueError, r"shape \(32, 11, 2, 2, 2, 4\)"),
        (None, ValueError, "A policy is a function"),
    ],
)
def test_what_is_no_policy_is_refused_with_the_cause(policy, error, message):
    with pytest.raises(error, match=message):
        chart_of(policy, Rules())


def test_the_plots_show_the_numbers_given():
    exact = {seen: values.max() for seen, values in action_values(BOOK).items()}
    learned = {(13, 1, 1): -0.25, (13, 2, 1): 0.5}
    lines = {each.get_label(): each for each in plot_values(learned, exact, 1).axes[0].lines}
    assert lines["soft, learned"].get_xydata().tolist() == [[13, -0.25]]
    assert lines["hard, exact"].get_xydata()[-1].tolist() == [21, exact[21, 1, 0]]
    best, mine, _ = plot_learning({"mine": {1000: 0.1, 10: 0.3}}, 0.04).axes[0].lines
    assert mine.get_xydata().tolist() == [[10, 0.3], [1000, 0.1]]
    assert list(best.get_ydata()) == [0.04, 0.04]


def test_the_plots_need_no_matplotlib(monkeypatch):
    monkeypatch.setitem(sys.modules, "bj_widget.simulation.figures", None)
    exact = {seen: values.max() for seen, values in action_values("vegas").items()}
    assert plot_values(exact, exact, "K")._repr_svg_().count("<circle") == 28 + 2  # And the key.
    assert "&lt;b&gt;" in plot_learning({"<b>": {10: 0.3}}, 0.04)._repr_svg_()


def test_a_plot_of_the_wrong_things_says_what_it_needs():
    for learned in ({}, np.zeros((32, 11, 2))):
        with pytest.raises(TypeError, match="one number for each observation"):
            plot_values(learned, action_values(BOOK), "2")
    with pytest.raises(ValueError, match="by name and then by rounds"):
        plot_learning({1000: 0.2}, 0.04)
