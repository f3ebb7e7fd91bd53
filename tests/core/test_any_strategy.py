"""Wherever a strategy is taken, any form of one will do."""

import subprocess
import sys
import warnings

import pytest

from bj_widget import (
    BlackjackTable,
    Bot,
    Chart,
    ChartEditor,
    Drill,
    Game,
    IndexPlays,
    basic_strategy,
    compare,
    house_edge,
    simulate,
    simulate_bankrolls,
    tournament,
)

CHART = Chart.from_function(lambda turn: "stand")
FORMS = {
    "function": lambda turn: "stand",
    "preferences": lambda turn: ("surrender", "stand"),
    "chart": CHART,
    "index plays": IndexPlays(CHART, ["insure at 3"]),
    "bot": Bot("Ada", CHART, bets=1),
    "one that counts": lambda turn: turn.true_count > 50,
    "one that counts its cards": lambda turn: len(turn.hand.cards) > 9,
}
# Each takes a strategy, and gives what shows that it was followed.
CALLS = {
    "simulate": lambda s, **k: simulate(s, rounds=2000, seed=1, **k).house_edge > 0.1,
    "compare": lambda s, **k: compare({"a": s}, rounds=2000, seed=1, **k)["a"].house_edge > 0.1,
    "simulate_bankrolls": lambda s, **k: simulate_bankrolls(s, count=20, seed=1, **k).ahead < 0.3,
    "tournament": lambda s, **k: (
        tournament({"a": s}, rounds=2000, seed=1, **k).rows()[0]["net_per_round"] < -0.1
    ),
    "Drill": lambda s, **k: stands_rightly(Drill(focus="soft", seed=1, strategy=s, **k)),
    "BlackjackTable": lambda s, **k: stands_rightly(
        BlackjackTable(coach=True, stack="5 9 3 10", strategy=s, **k)
    ),
    "BlackjackTable.scenario": lambda s, **k: stands_rightly(
        BlackjackTable.scenario("5 3", "9", coach=True, strategy=s, **k)
    ),
    "Game": lambda s, **k: bot_stands(Game(players=Bot("Bo", s), stack="5 9 3 10", **k)),
}


def stands_rightly(table):
    if not table.game.turn:
        table.deal()
    table.stand()
    return table.review().right == 1


def bot_stands(game):
    game.deal()
    return game.history()[0]["moves"] == "stand"


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("call", CALLS)
def test_every_form_at_every_door(call, form):
    assert CALLS[call](FORMS[form])


@pytest.mark.parametrize("form", ["function", "preferences", "chart", "bot"])
def test_every_form_that_is_a_chart_has_an_exact_edge(form):
    assert house_edge("classic", FORMS[form]) == house_edge("classic", CHART)
    assert Chart.from_function(FORMS[form]) == ChartEditor(FORMS[form]).chart == CHART
    assert len(CHART.diff(FORMS[form])) == 0


def test_a_bot_brings_its_bets_and_insurance_unless_others_are_given():
    bot = Bot("Ada", bets=40, insure=lambda turn: True)
    result = simulate(bot, "vegas", rounds=5000, seed=1)
    assert (result.average_bet, result.path) == (40, "compiled")
    assert result.distribution[-60] > 0.01
    assert simulate(bot, "vegas", rounds=10, bets=3).average_bet == 3
    for bets, bet in [({}, 40), ({"bets": 10}, 10)]:
        stands = Bot("Ada", CHART, bets=40)
        assert min(simulate_bankrolls(stands, rounds=1, seed=1, **bets).final_cash) == 1000 - bet


@pytest.mark.parametrize("call", [*CALLS, "house_edge"])
def test_a_chart_for_other_rules_gets_the_same_words_everywhere_with_the_call_to_write(call):
    use, chart = (
        CALLS.get(call, lambda s, **k: house_edge(strategy=s, **k)),
        Chart.from_function(CHART, "vegas"),
    )
    with pytest.warns(UserWarning, match="made for") as caught:
        use(chart)
    (warning,) = caught
    words, _, to_write = str(warning.message).partition(" write ")
    assert words == (
        'This chart was made for "vegas". No rules were given, so it is played under the classic '
        "rules. To use its own,"
    )
    assert to_write.startswith(f"{call}(")
    assert 'rules="vegas"' in to_write
    with warnings.catch_warnings(action="error", category=UserWarning):
        use(chart, rules="classic")


def test_a_notebook_shows_only_a_warnings_words():
    code = """if True:
        from IPython import InteractiveShell
        cell = "from bj_widget import *; _ = house_edge(strategy=basic_strategy('vegas'))"
        InteractiveShell.instance().run_cell(cell)"""
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert shown.startswith("This chart was made")
    assert shown.count("\n") == 1


@pytest.mark.parametrize(
    ("slip", "keyword"),
    [
        (lambda: simulate(CHART, 1000), "rounds=1000"),
        (lambda: simulate(1000), "rounds=1000"),
        (lambda: simulate_bankrolls(CHART, 50), "rounds=50"),
        (lambda: compare({"a": CHART}, 1000), "rounds=1000"),
        (lambda: tournament({"a": CHART}, 1000), "rounds=1000"),
        (lambda: Drill(FORMS["function"]), "strategy="),
        (lambda: Drill(FORMS["bot"]), "strategy="),
        (lambda: house_edge(basic_strategy()), "strategy="),
    ],
)
def test_an_argument_in_the_wrong_place_names_its_keyword(slip, keyword):
    with pytest.raises(TypeError, match=keyword):
        slip()


def test_the_coach_asks_a_function_at_the_time_and_the_review_says_what_it_said():
    says = {"move": "stand"}
    table = BlackjackTable(coach=True, strategy=lambda turn: says["move"])
    for move in ("stand", "hit"):
        says["move"] = move
        table.deal(stack="10 6 6 10")
        table.stand()
    says["move"] = "stand"
    (mistake,) = table.review().rows()
    assert (mistake["round"], mistake["move"], mistake["yours"]) == (2, "stand", "hit")
