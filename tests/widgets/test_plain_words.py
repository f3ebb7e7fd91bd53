"""What the table and the sheets say, where a learner could be left wondering."""

import re

import pytest

from bj_widget import BlackjackTable, ChartEditor, Drill, basic_strategy, house_edge, odds

from ..teaching.learner import press


def test_the_hint_says_why_not_to_double():
    assert "Doubling puts a second bet" in repr(odds("6 5", "A"))


def test_a_key_in_a_replay_is_refused_once():
    table = BlackjackTable.scenario("10 2", "9")
    table.step_back()
    table._on_message(table, {"alone": True}, [])
    table._on_message(table, {"press": "hit"}, [])
    controls = re.sub(r'title="[^"]*"', "", table._plain)
    assert controls.count("This is a replay") == 1


def test_yesterdays_mistakes_are_in_no_round(tmp_path):
    drill = Drill(focus="soft", seed=1, save=tmp_path)
    drill.play("stand" if basic_strategy()(drill.game.turn) == "hit" else "hit")
    assert [row["round"] for row in Drill(focus="soft", save=tmp_path).review()] == ["earlier"]


def test_a_cells_cost_adds_up_to_the_change_of_edge():
    editor = ChartEditor()
    page = press(editor, "cell", "11 4 H")
    each_round, from_splits = re.search(r"([\d.]+)% a round.* add ([\d.]+)%", page).groups()
    change = house_edge("classic", editor.chart) - house_edge("classic")
    assert float(each_round) + float(from_splits) == pytest.approx(100 * change, abs=0.0011)


@pytest.mark.parametrize("rules", ["classic", "vegas", "european", "atlantic-city"])
def test_the_card_and_the_csv_have_the_same_codes(rules):
    chart = basic_strategy(rules)
    on_the_card = re.findall(r"<td[^>]*>(\w+)</td>", chart._repr_html_())
    assert on_the_card == [row["move"] for row in chart.rows()]
