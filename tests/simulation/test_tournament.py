import sys
from itertools import count

import pytest

from bj_widget import Bot, Chart, IllegalMove, Rules, Turn, basic_strategy, simulate, tournament
from bj_widget.analysis.chart import edge_of

from ..support import by_the_engine


def copycat(turn):
    return turn.total < 17


@pytest.mark.parametrize("rules", ["vegas", "heads-up", Rules(decks=1, reshuffle_below=0)])
def test_equal_strategies_tie_exactly_on_either_path(rules):
    chart, ramp = basic_strategy(rules), {0: 1, 1: 5}
    entrants = {"chart": Bot("A", bets=ramp), "engine": Bot("B", by_the_engine(chart), bets=ramp)}
    first, second = tournament(entrants, rules, rounds=6001, seed=1).rows()
    assert (second["rank"], second["behind"], second["behind_stderr"]) == (1, 0, 0)
    assert (first["exact_edge"] is None, second["exact_edge"] is None) == (False, True)


def test_gaps_agree_with_the_exact_edges_and_pairing_narrows_them():
    best = basic_strategy()

    def nearly(turn):
        return "stand" if (turn.total, turn.up.value, turn.soft) == (16, 10, False) else best(turn)

    result = tournament(
        {"copycat": copycat, "best": best, "nearly": nearly}, rounds=100_000, seed=1
    )
    leader, second, last = result.rows()
    assert (last["luck"], last["name"], last["exact_rank"]) == (False, "copycat", 3)
    assert second["behind_stderr"] < second["stderr"] / 3
    gap = last["exact_edge"] - leader["exact_edge"]
    assert abs(last["behind"] - gap) < 4 * last["behind_stderr"]
    assert result.plot()._repr_png_().startswith(b"\x89PNG")


def test_an_entrants_cards_do_not_depend_on_the_others():
    alone, among = (
        tournament({"me": copycat, **others}, rounds=500, seed=1).rows()
        for others in ({}, {"stands": lambda turn: False})
    )
    assert alone[0]["net_per_round"] == next(r for r in among if r["name"] == "me")["net_per_round"]


def test_failures_are_listed_with_the_hand_and_the_others_finish():
    bad = {"raises": lambda turn: 1 / 0, "illegal": lambda turn: "split", "quits": sys.exit}
    result = tournament({**bad, "<b>fine</b>": copycat}, rounds=200, seed=1)
    assert [row["name"] for row in result.rows()] == ["<b>fine</b>"]
    assert result.failed.keys() == bad.keys()
    assert all(" against " in result.failed[name] for name in ("raises", "illegal"))
    assert "<b>" not in result._repr_html_()


def test_a_turn_with_no_table():
    turn = Turn.of("8 8", "10", "vegas", seen="5 5 5")
    assert (turn.total, turn.pair, turn.up.value, turn.running_count) == (16, True, 10, 2)
    assert turn.legal_actions == ("hit", "stand", "double", "split", "surrender")


def test_true_and_false_are_hit_and_stand():
    words = Chart.from_function(lambda turn: "hit" if turn.total < 17 else "stand")
    assert Chart.from_function(copycat) == words


@pytest.mark.parametrize(
    ("use", "why"),
    [
        (
            lambda: Chart.from_function(lambda t: "split" if t.pair else False),
            "no cash for another",
        ),
        (lambda: Chart.from_function(lambda t: "double"), "totalling 9, 10 or 11"),
        (lambda: simulate(lambda t: "surrender"), "have no surrender"),
    ],
)
def test_a_refusal_says_why_the_move_is_not_on_offer(use, why):
    with pytest.raises(IllegalMove, match=why):
        use()


def test_an_entrant_that_changes_its_play_is_not_frozen():
    calls = []

    def tires(turn):
        calls.append(turn)
        return copycat(turn) and len(calls) < 12_000

    first, second = tournament({"tires": tires, "twin": copycat}, rounds=30_000, seed=1).rows()
    assert (first["name"], second["luck"], second["exact_edge"]) == ("twin", False, None)
    assert second["behind"] > 0.04
    assert all(isinstance(turn, Turn) for turn in calls)


def test_exact_edges_decide_what_is_luck_and_without_them_it_is_only_maybe():
    best = basic_strategy()

    def nearly(turn):
        return "stand" if (turn.total, turn.up.value, turn.soft) == (16, 10, False) else best(turn)

    verdicts = set()
    for seed in range(6):
        leader, second = tournament({"best": best, "nearly": nearly}, seed=seed).rows()
        verdicts.add((leader["name"], second["exact_rank"], second["luck"]))
    assert verdicts == {("best", 2, False), ("nearly", 1, True)}
    unknown = tournament({"best": best, "nearly": by_the_engine(nearly)}, rounds=2000, seed=1)
    assert "maybe luck" in repr(unknown)


def endless(_):
    while True: pass  # fmt: skip  # noqa: E701


def test_an_entrant_that_loops_is_listed_and_the_rest_finish():
    entrants = {"plays": endless, "bets": Bot("B", bets=endless), "fine": copycat}
    result = tournament(entrants, rounds=100, seed=1, timeout=0.3)
    assert [row["name"] for row in result.rows()] == ["fine"]
    assert all("still running after 0.3 seconds" in result.failed[n] for n in ("plays", "bets"))


def test_an_interrupt_among_the_exact_edges_keeps_the_result(monkeypatch):
    calls = count()

    def interrupted(*arguments):
        if next(calls):
            raise KeyboardInterrupt
        return edge_of(*arguments)

    monkeypatch.setattr("bj_widget.simulation.tournament.edge_of", interrupted)
    with pytest.warns(UserWarning, match="interrupted"):
        result = tournament({"a": basic_strategy(), "b": copycat}, rounds=5000, seed=1)
    assert (result.rounds, result.partial) == (5000, True)
    assert [row["exact_edge"] is None for row in result.rows()] == [False, True]
