"""This checkout's speed over another commit's: `python -m tests.benchmarks.against COMMIT`.

Each measure is a program that uses the public API alone and prints its seconds. The two take
turns, so that a busy machine slows both alike.
"""

import os
import statistics
import subprocess
import sys
import tempfile

from ..support import ROOT

PAIRS = 5
PRELUDE = """
import time
from bj_widget import *
def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
"""
MEASURES = {
    "engine": """
game = Game(seed=1, cash=1e9)
def play():
    for _ in range(1000):
        game.deal(10)
        while turn := game.turn:
            game.play("hit" if turn.total < 17 else "stand")
print(min(seconds(play) for _ in range(25)))""",
    "kernel": """
run = lambda: simulate(rounds=20_000_000, workers=1, progress=False)
print(min(seconds(run) for _ in range(4)))""",
    "index-plays": """
plays = index_plays("vegas", progress=False)
run = lambda: simulate(plays, rounds=20_000_000, workers=1, progress=False)
print(min(seconds(run) for _ in range(3)))""",
    "numpy": """
import sys; sys.modules["numba"] = None
print(min(seconds(lambda: simulate(rounds=3_000_000, progress=False)) for _ in range(3)))""",
    "function": """
def mine(turn):
    return turn.total < (16 if turn.true_count > 0 else 17)
rounds = simulate(mine, progress=False).rounds
print(seconds(lambda: simulate(mine, workers=1, progress=False)) / rounds)""",
    "memory": """
seen = []
def mine(turn):
    seen.append(0)
    return turn.total < 17
print(min(seconds(lambda: simulate(mine, rounds=20_000, progress=False)) for _ in range(5)))""",
    "bets": """
run = lambda: simulate(bets=lambda b: 2 if b.last_net < 0 else 1, rounds=20_000, progress=False)
print(min(seconds(run) for _ in range(5)))""",
    "plan": """
simulate(rounds=1000)
print(seconds(lambda: Planner("vegas", cash=10_000, min_bet=15, hours=100, spread=12, seed=1)))""",
    "drill": """
from tests.benchmarks.growth import a_years_practice
with a_years_practice(30_000) as file:
    print(seconds(lambda: Drill("vegas", save=file)))""",
    "bankrolls": """
simulate_bankrolls(count=20)
print(seconds(lambda: simulate_bankrolls(progress=False)))""",
    "tournament": """
entrants = {n: lambda turn, n=n: turn.total < 12 + n % 6 + turn.soft * n // 6 for n in range(20)}
print(seconds(lambda: tournament(entrants, rounds=100_000, progress=False)))""",
    "chart": "print(seconds(lambda: house_edge('classic', basic_strategy())))",
    "worst-pair": """
pairs = [([pair, pair], up) for pair in "A234" for up in "A234"]
print(max(min(seconds(lambda: odds(*pair, "vegas")) for _ in range(5)) for pair in pairs))""",
}


def seconds(code, checkout):
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", PRELUDE + code]
    environment = one_thread | {"PYTHONPATH": str(ROOT)}  # For tests/. The checkout comes first.
    return float(subprocess.check_output(command, cwd=checkout, env=environment))


if __name__ == "__main__":
    commit, *names = sys.argv[1:]
    with tempfile.TemporaryDirectory() as other:
        files = subprocess.check_output(["git", "archive", commit, "bj_widget"], cwd=ROOT)
        subprocess.run(["tar", "x"], input=files, cwd=other, check=True)
        for name in names or MEASURES:
            code = MEASURES[name]
            ratios = [seconds(code, other) / seconds(code, ROOT) for _ in range(PAIRS)]
            print(
                f"{name}: {statistics.median(ratios):.2f} times as fast as {commit} "
                f"({min(ratios):.2f} to {max(ratios):.2f})"
            )
