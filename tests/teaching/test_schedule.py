"""Practice that comes back over days."""

import json
import re
from datetime import datetime, timedelta
from random import Random

import pytest

from bj_widget import Drill, Rules, basic_strategy, house_edge, progress
from bj_widget.analysis.basic import mistake_costs
from bj_widget.analysis.cells import ROWS
from bj_widget.teaching import practice
from bj_widget.teaching.schedule import Schedule

from .learner import FILE

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def play(drill, marks):
    """Returns the total and the up card of each hand that was asked."""
    asked = []
    for mark in marks:
        if not drill.game.turn:
            drill.deal()
        turn = drill.game.turn
        best = basic_strategy(turn.rules)(turn)
        drill.play(best if mark == "+" else "stand" if best != "stand" else "hit")
        asked.append((turn.total, turn.up.value))
    return asked


def days_pass(days):
    lines = [json.loads(line) for line in FILE.read_text().splitlines()]
    for line in lines:
        line["time"] = (datetime.fromisoformat(line["time"]) - timedelta(days)).isoformat()
    FILE.write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_a_miss_comes_back_often_until_it_is_right_twice_running():
    schedule, random = Schedule(range(100)), Random(1)
    for right, often in [(False, True), (True, True), (True, False)]:
        schedule.mark(50, right)
        assert (sum(schedule.next(random) == 50 for _ in range(300)) > 50) == often


def test_hands_come_back_after_days_and_then_after_longer():
    first = play(Drill(focus="due", save=True), "+++")
    assert progress().due() == []
    assert not set(play(Drill(focus="due", save=True), "+")) & set(first)
    days_pass(3)
    assert len(progress().due()) == 4
    assert play(Drill(focus="due", save=True), "+++") == first
    days_pass(3)
    assert len(progress().due()) == 1
    assert "Accuracy by day" in repr(progress().plot())


@pytest.mark.parametrize("marks", ["+", "-", "+-"])
def test_accuracy_is_drawn_from_0_to_100_percent_on_a_first_day(marks):
    play(Drill(save=True), marks)
    ticks = re.findall(r">(−?\d+)%</text>", progress()._repr_html_())
    assert (ticks[0], ticks[-1]) == ("0", "100")


def test_a_mistakes_cost_is_what_it_adds_to_the_house_edge():
    rules = Rules(double_after_split=False)
    basic = basic_strategy(rules)

    def timid(turn):
        is_the_cell = (turn.total, turn.soft, turn.up.value) == (11, False, 6)
        return "hit" if is_the_cell else basic(turn)

    cost = mistake_costs(rules)[ROWS.index(("hard", 11)), 4]["hit"]
    assert cost == pytest.approx(house_edge(rules, timid) - house_edge(rules), rel=0.01)


def test_when_the_time_is_up_it_says_what_improved_and_what_mistakes_cost(monkeypatch):
    clock = [0]
    monkeypatch.setattr(practice, "monotonic", lambda: clock[0])
    drill = Drill(focus="due", minutes=5, seed=1, save=True)
    play(drill, "+-")
    assert "Time is up" not in repr(drill)
    clock[0] = 300
    play(drill, "-")
    cost = repr(drill).split("Your mistakes so far cost ")[1].split()[0]
    assert ("Time is up: 1 of 3 right." in repr(drill), cost != "$0") == (True, True)

    drill = Drill(focus="due", minutes=5, seed=1, save=True)
    play(drill, "+" * 30)
    clock[0] = 600
    play(drill, "+")
    assert "You mended" in repr(drill)
    assert f"cost $0 an hour, at 70 bets of $10. Last time it was {cost}." in repr(drill)
    drill.deal()
    assert "Time is up" not in repr(drill)


def test_the_same_seed_and_answers_bring_the_same_hands():
    one, again, other = (play(Drill(seed=seed), "+-+" * 10) for seed in (1, 1, 2))
    assert one == again != other
