import os
import shutil
import subprocess
import sys
import warnings

import pytest

from bj_widget import (
    Chart,
    IllegalMove,
    Rules,
    basic_strategy,
    compare,
    house_edge,
    simulate,
    simulate_bankrolls,
)
from bj_widget.simulation import compiled_loop

from ..support import PRESETS, ROOT, by_the_engine


def like_the_dealer(turn):
    return "hit" if turn.total < 17 else "stand"


def greedy(turn):
    liked = ["split", "double", "surrender" if turn.total == 15 else like_the_dealer(turn)]
    return next((move for move in liked if move in turn.legal_actions), "stand")


@pytest.mark.parametrize("preset", PRESETS)
def test_simulation_agrees_with_the_exact_edge(preset):
    rules = Rules.preset(preset, reshuffle_below=1)
    result = simulate(rules=rules, rounds=40_000_000, seed=1)
    assert abs(result.house_edge - house_edge(rules)) < 4 * result.stderr


def test_so_does_an_odd_chart_under_odd_rules():
    options = {"hit_split_aces": True, "resplit_aces": True, "surrender": True, "max_hands": 8}
    rules = Rules(decks=2, reshuffle_below=1, blackjack_pays="4:3", **options)
    chart = Chart.from_function(greedy, rules)
    result = simulate(chart, rules, rounds=20_000_000, seed=1)
    assert abs(result.house_edge - house_edge(rules, chart)) < 4 * result.stderr


def test_the_classic_game_as_it_stands():
    result = simulate(rounds=100_000_000, seed=1)
    assert abs(result.house_edge - 0.00636) < 4 * result.stderr
    assert result.sd == pytest.approx(1.112, abs=0.001)
    assert result.by_true_count[-4].house_edge > 0.02 > -0.01 > result.by_true_count[4].house_edge


def test_the_figures_are_consistent():
    r = simulate(rounds=100_001, seed=2, bets=10)
    assert (r.rounds, r.partial, r.average_bet) == (100_001, False, 10)
    assert r.net_per_round == pytest.approx(sum(net * p for net, p in r.distribution.items()))
    assert r.house_edge == pytest.approx(-r.net_per_round / 10)
    assert r.stderr == pytest.approx(r.sd / 10 / r.rounds**0.5)
    assert r.win_rate + r.push_rate + r.loss_rate == pytest.approx(1)
    assert sum(part.rounds for part in r.by_true_count.values()) == r.rounds


def test_the_standard_error_matches_the_scatter_of_repeated_runs():
    runs = [simulate(rounds=20_000, seed=seed, bets={0: 1, 2: 8}) for seed in range(200)]
    mean = sum(run.house_edge for run in runs) / len(runs)
    assert 180 <= sum(run.interval[0] < mean < run.interval[1] for run in runs) < 200


def test_the_repr_stops_at_the_errors_first_digit():
    edges = [repr(simulate(rounds=n, seed=1)).splitlines()[1].split()[2:5] for n in (10**3, 10**7)]
    assert [error for _, _, error in edges] == ["4%", "0.04%"]
    assert [len(edge.partition(".")[2]) for edge, _, _ in edges] == [0, 3]


def test_a_seed_gives_one_result_with_any_number_of_workers():
    one, three, other = (
        simulate(rounds=3_000_000, seed=seed, workers=workers)
        for seed, workers in [(1, 1), (1, 3), (2, 3)]
    )
    assert vars(one) == vars(three) != vars(other)


def test_the_engine_gives_the_same_kind_of_result():
    result = simulate(by_the_engine(like_the_dealer), seed=1)
    exact = house_edge(strategy=Chart.from_function(like_the_dealer))
    assert (result.rounds, result.path) == (50_000, "engine")
    assert abs(result.house_edge - exact) < 4 * result.stderr


def test_a_ramp_is_a_function_of_the_true_count_rounded_down():
    ramp, function = {-1: 2, 1: 5}, lambda before: 5 if before.true_count >= 1 else 2
    strategy = by_the_engine(like_the_dealer)
    slow = [simulate(strategy, rounds=2000, seed=1, bets=bets) for bets in (ramp, function)]
    assert slow[0].distribution == slow[1].distribution
    for result in (slow[0], simulate(rounds=20_000, seed=1, bets=ramp)):
        high = sum(part.rounds for count, part in result.by_true_count.items() if count >= 1)
        assert result.average_bet == pytest.approx(2 + 3 * high / result.rounds)


def test_money_never_runs_out_and_limits_do_not_apply():
    def martingale(before):
        return 2 * before.last_bet if before.last_net < 0 else 10**8

    assert min(simulate(rules="vegas", rounds=500, seed=1, bets=martingale).distribution) < -(10**9)


def test_insurance_is_taken_only_when_a_function_says_so():
    never, always = (
        simulate(rules="vegas", rounds=3000, seed=1, insure=lambda turn, yes=yes: yes)
        for yes in (False, True)
    )
    assert always.distribution[-1.5] > 10 * never.distribution.get(-1.5, 0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rounds", [1, 100, 1025, 3_000_001])
def test_without_numba_a_chart_runs_on_numpy_to_the_same_kind_of_result(monkeypatch, rounds):
    monkeypatch.setitem(sys.modules, "numba", None)
    result, again = (simulate(rounds=rounds, seed=1, bets={0: 2, 9: 2}) for _ in range(2))
    assert (result.rounds, result.partial, result.average_bet) == (rounds, False, 2)
    assert result.path == "numpy"
    assert result.distribution == again.distribution
    assert abs(result.house_edge - 0.00636) < 4 * 1.15 / rounds**0.5  # A round's deviation.


def test_a_long_run_in_a_browser_says_so_first_and_offers_no_interrupt(monkeypatch):
    monkeypatch.setattr("bj_widget.simulation.runs._IN_A_BROWSER", True)
    with warnings.catch_warnings(action="error"), pytest.raises(UserWarning, match="restarting"):
        simulate_bankrolls(rounds=100_000)


def interrupt_after(calls, function):
    def interrupted(*arguments):
        nonlocal calls
        if (calls := calls - 1) < 0:
            raise KeyboardInterrupt
        return function(*arguments)

    return interrupted


def test_an_interrupted_engine_run_is_partial_and_a_long_one_says_why():
    says_why = pytest.warns(UserWarning, match="may take.*because the strategy changes `calls`")
    with pytest.warns(UserWarning, match="interrupted"), says_why:
        result = simulate(interrupt_after(1000, like_the_dealer), rounds=200_001, seed=1)
    assert (result.partial, 500 < result.rounds < 1000, "partial" in repr(result)) == (True,) * 3


@pytest.mark.parametrize(
    "run",
    [
        simulate,
        simulate_bankrolls,
        lambda strategy: compare({"one": strategy, "two": strategy}),
    ],
)
def test_a_second_interrupt_stops_a_loop_of_runs(run):
    results = []

    def loop():
        for _ in range(3):
            results.append(run(interrupt_after(500, like_the_dealer)))

    with pytest.warns(UserWarning, match="a second time"), pytest.raises(KeyboardInterrupt):
        loop()
    assert [result.partial for result in results] == [True]


def test_each_cell_has_a_first_interrupt_of_its_own():
    code = """if True:
        from IPython import InteractiveShell
        from tests.simulation.test_simulate import interrupt_after, like_the_dealer, simulate
        shell = InteractiveShell.instance()
        shell.user_ns["run"] = lambda: simulate(interrupt_after(100, like_the_dealer)).partial
        for cell in ("print(run())", "print(run())", "print(run())\\nrun()\\nprint('on')"):
            shell.run_cell(cell)"""
    ran = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.split()[:3] == ["True"] * 3
    assert "KeyboardInterrupt" in ran.stdout
    assert "on" not in ran.stdout.splitlines()


@pytest.mark.parametrize("batches", [0, 3])
def test_an_interrupted_compiled_run_is_partial(monkeypatch, batches):
    monkeypatch.setattr(compiled_loop, "as_tally", interrupt_after(batches, compiled_loop.as_tally))
    with (
        pytest.warns(UserWarning, match="interrupted"),
        pytest.warns(UserWarning, match="may take"),
    ):
        result = simulate(rounds=10**14)
    assert (result.rounds, "partial" in repr(result)) == (
        batches * compiled_loop.SMALLEST_BATCH,
        True,
    )


@pytest.mark.parametrize(
    ("strategy", "error"),
    [
        (lambda turn: "split", IllegalMove),
        (lambda turn: None, IllegalMove),
        (lambda turn: [][0], RuntimeError),
    ],
)
def test_a_bad_strategy_stops_the_run_and_names_the_hand(strategy, error):
    with pytest.raises(error, match=r"for \S+ \S+ \(\S+\) against \S+, where the legal moves are"):
        simulate(strategy, seed=1)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"rounds": 0}, "rounds must be a whole number"),
        ({"rounds": 1.5}, "rounds must be a whole number"),
        ({"workers": 0}, "workers must be a whole number"),
        ({"bets": -1}, "more than 0"),
        ({"bets": {2: "lots"}}, "must be a number"),
        ({"bets": lambda before: 0}, "more than 0"),
        ({"bets": lambda before: before.cash / 100}, "finite"),
        ({"bets": lambda before: 2 * before.last_bet}, "grown past"),
        ({"bets": 2, "rules": "heads-up"}, "no betting"),
        ({"strategy": "vegas"}, "rules='vegas'"),
        ({"round": 5}, "unexpected keyword"),
    ],
)
def test_bad_options(options, why):
    with pytest.raises((ValueError, TypeError), match=why):
        simulate(**options)


def test_compare_gives_a_table_and_a_plot():
    strategies = {"<b>mine</b>": like_the_dealer, "basic": basic_strategy()}
    results = compare(strategies, rounds=2000, seed=1)
    assert vars(results["basic"]) == vars(simulate(rounds=2000, seed=1))
    assert "&lt;b&gt;mine" in results._repr_html_()
    assert [label.get_text() for label in results.plot().axes[0].get_yticklabels()] == [*strategies]


@pytest.mark.parametrize("kind", ["convergence", "true_count", "distribution"])
def test_plots_draw(kind):
    assert simulate(rounds=50_000, seed=1).plot(kind)._repr_png_().startswith(b"\x89PNG")


# One process meets each fault in turn, so that the kernel's helpers are compiled only once.
CACHE_FAULTS = """
import os, pathlib, resource, shutil, numba, bj_widget
from bj_widget.simulation import kernel

def run(fault):
    kernel.compiled_play.cache_clear()
    print(fault, bj_widget.simulate(rounds=1000, seed=1, progress=False).house_edge)
    assert kernel.compiled_play().stats.cache_path is None, f"The cache worked, with {fault}."

print(bj_widget.__file__)
run("nowhere to write")

cache = pathlib.Path(os.environ["NUMBA_CACHE_DIR"])
cache.unlink()
numba.njit(cache=True)(kernel.play).recompile()  # This writes an index, and compiles nothing.
(index,) = cache.rglob("*.nbi")
index.write_bytes(b"")
run("an empty index")

shutil.rmtree(cache)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
run("a full disk")
"""


def test_it_works_where_the_cache_cannot_be_written_or_is_broken(tmp_path):
    shutil.copytree(
        ROOT / "bj_widget", tmp_path / "bj_widget", ignore=shutil.ignore_patterns("__pycache__")
    )
    # Files in place of the folders, since permissions do not stop root.
    (blocked := tmp_path / "bj_widget/simulation/__pycache__").touch()
    (cache := tmp_path / "cache").touch()
    places = {"HOME": str(blocked), "XDG_CACHE_HOME": str(blocked), "NUMBA_CACHE_DIR": str(cache)}
    printed = subprocess.check_output(
        [sys.executable, "-Bc", CACHE_FAULTS], cwd=tmp_path, env=os.environ | places, text=True
    )
    edge = simulate(rounds=1000, seed=1).house_edge
    assert printed.splitlines() == [
        str(tmp_path / "bj_widget/__init__.py"),
        *(f"{fault} {edge}" for fault in ("nowhere to write", "an empty index", "a full disk")),
    ]
