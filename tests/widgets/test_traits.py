"""The widgets' traits, from Python. tests/browser/test_dashboard.py has their timing."""

import json

import ipywidgets
import pytest
import traitlets

from bj_widget import BlackjackTable, Bot, ChartEditor, Drill, Planner, Quiz, Rules, basic_strategy
from bj_widget.widgets import publisher

from .user import click, control, words

WIN = "10 6 9 10 K"  # 19 stands, and the dealer busts.


def changes(table, *names):
    seen = []
    table.observe(lambda change: seen.append((change.name, change.old, change.new)), list(names))
    return seen


@pytest.fixture
def timers(monkeypatch):
    started = []
    monkeypatch.setattr(publisher, "later", lambda seconds, call: started.append(call))
    return started


def watched(**options):
    table = BlackjackTable(**options)
    table._on_message(table, {"shown": 1}, [])
    return table


def test_decks_rules_and_options_follow_each_other():
    table, slider = BlackjackTable(), ipywidgets.IntSlider(2)
    traitlets.link((slider, "value"), (table, "decks"))
    assert table.game.rules == table.rules == Rules(decks=2)
    table.rules = "atlantic-city"
    control(table, "Options").value = True
    assert (slider.value, control(table, "Decks").value) == (8, 8)
    control(table, "Decks").value = 4
    assert (slider.value, table.rules.decks) == (4, 4)


def test_rules_that_are_set_in_a_round_take_hold_when_it_ends():
    table = BlackjackTable(stack=WIN)
    table.deal()
    table.decks = 2
    assert (table.decks, table.game.rules.decks) == (2, 6)
    rounds = changes(table, "last_round")
    table.stand()
    assert (table.game.rules.decks, table.cash, len(rounds)) == (2, 1010, 1)


def test_the_bet_is_the_one_in_the_field():
    table = BlackjackTable(players=[Bot("Ada"), "Ann"], cash=100)
    table.bet = "$25"
    assert control(table, "Ann's bet").value == "25"
    click(table, "$5")
    assert table.bet == 5
    with pytest.raises(ValueError, match="too much"):
        table.bet = 101
    table.deal()
    assert table.players[1].hands[0].bet == 5


def test_a_moves_traits_change_together_and_the_old_ones_stay_old():
    table, together = BlackjackTable(stack=WIN), []
    table.observe(lambda _: together.append((table.cash, table.phase, table.turn)), "last_round")
    players = changes(table, "players")
    table.deal()
    assert (table.round, table.turn, table.running_count) == (1, table.game.turn, 0)
    table.stand()
    assert together == [(1010, "betting", None)]
    assert [(old[0].cash, new[0].cash) for _, old, new in players] == [(1000, 990), (990, 1010)]
    assert (table.players, table.dealer) == (table.game.players, table.game.dealer)
    assert table.last_round == table.history()
    count = table.true_count
    table.deal(stack="A 5 K 5")
    assert table.history()[-1]["true_count"] == count == -2 * 52 / 307


def test_an_observer_that_fails_or_moves_cannot_tear_the_game():
    table = BlackjackTable(seed=1)
    table.observe(lambda _: 1 / 0, "cash")
    rounds = changes(table, "round")
    with pytest.raises(ZeroDivisionError):
        table.deal()
    assert (rounds, table.turn) == ([("round", 0, 1)], table.game.turn)

    table = BlackjackTable(seed=1)
    table.observe(lambda _: table.turn and table.stand(), "turn")
    table.observe(lambda _: table.round < 500 and table.deal(1), "last_round")
    rounds = changes(table, "round")
    table.deal(1)
    assert [new for _, _, new in rounds] == list(range(1, 501))


def test_a_click_changes_the_traits_when_its_cards_land(timers):
    table = watched(stack=WIN)
    table.deal()
    click(table, "Stand")
    assert (table.game.players[0].cash, table.cash, table.get_state()["cash"]) == (1010, 990, 990)
    table.speed = 100
    assert table.cash == 990
    table._on_message(table, {"shown": table._batch["number"]}, [])
    assert table.cash == 1010


def test_a_closed_tab_leaves_no_trait_behind(timers):
    table = watched(stack=WIN)
    click(table, "Deal", "Stand")
    seen = changes(table, "cash")
    timers[-1]()
    assert [new for _, _, new in seen] == [990, 1010]


def test_the_browser_sets_only_what_python_may():
    table = BlackjackTable()
    table.set_state({"decks": 2, "bet": 25, "cash": 5, "phase": "over", "_batch": {}, "_esm": ""})
    assert (table.decks, table.bet, table.cash, table.phase) == (2, 25, 1000, "betting")
    assert table._batch
    assert table._esm
    table.set_state({"decks": 99})
    assert (table.decks, "from 1 to 9" in words(table)) == (2, True)
    with pytest.raises(traitlets.TraitError, match="read-only"):
        table.phase = "over"


def test_no_trait_depends_on_the_hole_card():
    def traits(hole):
        table = BlackjackTable(stack=f"8 9 8 {hole}")
        table.deal()
        names = table._announced
        return [repr(getattr(table, name)) for name in names], json.dumps(
            table.get_state(names.keys() & table.keys), sort_keys=True
        )

    assert traits("2c") == traits("Ad")


def test_the_other_widgets_have_traits():
    quiz, drill, editor = Quiz("totals", save=False), Drill(seed=1), ChartEditor()
    plan, other = Planner(hours=0.1), ChartEditor()
    traitlets.link((editor, "chart"), (other, "chart"))
    seen = [changes(quiz, "right"), changes(drill, "right"), changes(plan, "average_net")]
    quiz.answer(quiz.question.hand.total)
    drill.play(basic_strategy()(drill.game.turn))
    plan._on_message(plan, {"command": "plan", "value": '{"hours": "0.2"}'}, [])
    editor._on_message(editor, {"command": "cell", "value": "3 0 S"}, [])
    assert [len(each) for each in seen] == [1, 1, 1]
    assert other.chart == editor.chart != basic_strategy()
