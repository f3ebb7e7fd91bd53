"""The planner's figures are borne out by fresh simulations, and its form needs no Python."""

import json
import math
import shutil
from pathlib import Path

import pytest

from bj_widget import Drill, Planner, Rules, house_edge, simulate, simulate_bankrolls

COUNTER = {"min_bet": 15, "hours": 100, "rounds_per_hour": 100, "spread": 12, "seed": 1}


def submit(planner, **fields):
    planner._on_message(planner, {"command": "plan", "value": json.dumps(fields)}, [])
    return planner._page["html"]


def test_a_flat_bettors_evening():
    plan = Planner("vegas", cash=300, min_bet=15, hours=3, rounds_per_hour=70, seed=1)
    assert -plan.win_per_hour / (70 * 15) == pytest.approx(house_edge("vegas") + 0.0002, abs=5e-5)
    assert plan.ramp == {0: 1}
    rules = Rules.preset("vegas", min_bet=15)
    real = simulate_bankrolls(rules=rules, cash=300, bets=15, rounds=210, count=8000, seed=2)
    assert plan.ruin == pytest.approx(real.ruin, abs=0.03)
    assert plan.behind == pytest.approx((real.final_cash < 300).mean(), abs=0.03)


@pytest.mark.parametrize(
    ("options", "others"),
    [
        ({"decks": 1, "resplit_aces": True}, 0),
        ({"decks": 2, "blackjack_pays": "6:5"}, 0),
        ({"decks": 1}, 4),
    ],
)
def test_the_edge_is_that_of_the_game_as_it_is_dealt(options, others):
    plan = Planner(Rules.preset("vegas", **options), min_bet=25, rounds_per_hour=4, others=others)
    dealt = simulate(rules=plan.strategy.rules, others=others, rounds=150_000_000, seed=1)
    assert -plan.win_per_hour / 100 == pytest.approx(dealt.house_edge, abs=0.0003)
    assert ("would often run out" in repr(plan)) == bool(others)


@pytest.mark.parametrize(("cash", "hours", "net"), [(100, 8, -24.4), (15, 8, -4.4)])
def test_play_stops_when_the_cash_is_gone(cash, hours, net):
    """The nets are from simulate_bankrolls, with 400,000 evenings."""
    plan = Planner("vegas", cash=cash, min_bet=15, hours=hours, seed=1)
    assert plan.average_net == pytest.approx(net, rel=0.1)
    assert f"will cost you ${-plan.average_net:.{2 if cash < 20 else 0}f}." in repr(plan)


def test_the_average_lies_between_the_hourly_rate_and_the_whole_cash():
    rich = Planner("vegas", cash=50_000, min_bet=15, hours=10, seed=1)
    assert rich.average_net == pytest.approx(10 * rich.win_per_hour)
    assert -100 <= Planner("vegas", cash=100, min_bet=15, hours=10_000, seed=1).average_net < -90


def test_a_counters_plan_is_borne_out():
    plan = Planner("vegas", cash=10_000, **COUNTER)
    fresh = simulate(plan.strategy, bets=plan.ramp, rounds=60_000_000, seed=2)
    assert plan.win_per_hour == pytest.approx(1500 * fresh.net_per_round, rel=0.1)
    assert plan.sd_per_hour == pytest.approx(150 * fresh.sd, rel=0.01)
    timid = simulate(plan.strategy, bets={0: 1, 3: 2, 6: 12}, rounds=20_000_000, seed=2)
    assert fresh.score > timid.score
    assert sum(row["frequency"] for row in plan.rows()) == pytest.approx(1)
    assert "too small a bankroll" in repr(plan)


def test_the_walk_after_the_first_rounds_agrees_with_playing_them_all():
    plan = Planner("vegas", cash=3000, **COUNTER | {"hours": 20})
    bets = {count: 15 * units for count, units in plan.ramp.items()}
    real = simulate_bankrolls(plan.strategy, cash=3000, bets=bets, rounds=2000, count=2000, seed=2)
    assert plan.ruin == pytest.approx(real.ruin, abs=0.04)
    assert plan.behind == pytest.approx((real.final_cash < 3000).mean(), abs=0.04)


@pytest.mark.parametrize("change", [{"blackjack_pays": "6:5"}, {"penetration": 0}])
def test_a_game_that_cannot_be_beaten(change):
    plan = Planner(Rules.preset("vegas", **change), **COUNTER | {"spread": 4})
    assert "cannot be beaten" in repr(plan)
    assert plan.ramp == {0: 1}


def test_the_form_keeps_what_was_typed_until_it_is_mended():
    plan = Planner(seed=1)
    page = submit(plan, cash="<lots>", **{"Blackjack pays": "6 to 5"})
    assert "must be a number" in page
    assert 'value="&lt;lots&gt;"' in page
    assert "On average" not in page
    assert "On average" in submit(plan, cash="$1,000")
    assert plan.strategy.rules.blackjack_pays * 5 == 6


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"cash": 5, "min_bet": 15}, "smallest bet"),
        ({"min_bet": 500, "spread": 12, "cash": 10**5}, "table's limit"),
        ({"hours": 0}, "more than 0 hours"),
        ({"others": 7}, "from 0 to 6"),
    ],
)
def test_a_visit_that_cannot_be_made(options, why):
    with pytest.raises(ValueError, match=why):
        Planner(**options)


@pytest.mark.parametrize("cash", [200, 205, 30])
def test_no_visit_is_drawn_as_ending_below_nothing(cash):
    plan = Planner("vegas", cash=cash, min_bet=25, hours=2, seed=1)
    losses, _ = plan._plan.picture().shapes
    assert min(losses.x) >= 0
    assert sum(losses.y) >= plan.behind - 0.01


def test_a_plan_is_remembered_and_daily_practice_is_for_its_table(tmp_path):
    planner = Planner(save=tmp_path, seed=1)
    assert not planner.strategy.rules.surrender
    assert Drill(focus="due", save=tmp_path).game.rules == Rules.preset("vegas", surrender=False)
    form = json.dumps({"The shoe holds": "2 decks", "cash": "500"})
    planner._on_message(planner, {"command": "plan", "value": form}, [])
    assert repr(Planner(save=tmp_path, seed=1)) == repr(planner)
    assert Drill(focus="due", save=tmp_path).game.rules == planner.strategy.rules
    assert planner.strategy.rules.decks == 2
    assert Drill("european", "due", save=tmp_path).game.rules == Rules.preset("european")
    richer = Planner(cash=900, save=tmp_path)._plan.visit
    assert (richer.cash, richer.rules.decks) == (900_00, 2)
    assert Planner("european", save=tmp_path).strategy.rules.hole_card is False
    assert "Your pocket card" in planner._page["html"]

    (tmp_path / "blackjack-plan.json").write_text("{")
    with pytest.raises(ValueError, match="is not a plan that this version can read"):
        Planner(save=tmp_path)


def test_a_saved_plan_of_version_1_brings_its_index_plays(tmp_path):
    shutil.copy(Path(__file__).with_name("plan-version-1.json"), tmp_path / "blackjack-plan.json")
    drill = Drill(focus="due", save=tmp_path, speed=0)
    drill.focus = "index plays"
    assert (drill.game.turn.total, drill.game.turn.up.value) == (12, 4)
    assert drill.game.rules.decks == 2


def test_a_plans_table_grades_bets_as_well_as_plays():
    planner = Planner(cash=400, min_bet=25, others=2, seed=1)
    table = planner.table()
    assert (table.cash, len(table.players), table.rules) == (400, 3, planner.strategy.rules)
    table.deal({"You": 50}, stack="10 9 9 6 10 9 9 10")
    table.hit()
    assert [row["yours"] for row in table.review().rows()] == ["stand", "bet $25"]
    assert (planner.score, planner.n0, planner.bankroll()) == (0, math.inf, math.inf)
