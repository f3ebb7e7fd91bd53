"""The speed of the compiled simulation, against a baseline that any machine can time."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile

import numpy as np

from bj_widget import simulate

from .timing import FRESH, baseline, report, seconds

ROUNDS = 200_000_000


def speed(workers):
    return ROUNDS / seconds(lambda: simulate(rounds=ROUNDS, workers=workers, progress=False))


WITHOUT_NUMBA = """
import resource, sys
sys.modules["numba"] = None
from tests.benchmarks.simulation import *
run = lambda: simulate(progress=False)
ratios = [10_000_000 / seconds(run) / baseline() for _ in range(5)]
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(f"NumPy alone: {np.median(ratios):.0f} rounds a baseline shoe, {peak:.0f} MB")
"""


def first_calls():
    command = [sys.executable, "-c", FRESH.format("bj_widget.simulate(progress=False)")]
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache}
        cold, *warm = (float(subprocess.check_output(command, env=environment)) for _ in range(6))
    return cold, statistics.median(warm)


if __name__ == "__main__":
    subprocess.run([sys.executable, "-c", WITHOUT_NUMBA], check=True)
    simulate(rounds=10_000, progress=False)
    runs = [(baseline(), speed(1), speed(2)) for _ in range(9)]
    shoes, one, two = np.array(runs).T
    print(f"baseline: {np.median(shoes):,.0f} shoes a second")
    for name, rates in [("one core", one), ("two cores", two)]:
        ratios = rates / shoes
        print(
            f"{name}: {np.median(rates) / 1e6:.0f} million rounds a second, "
            f"{np.median(ratios):.0f} a baseline shoe ({ratios.min():.0f} to {ratios.max():.0f})"
        )
    print(f"two cores against one: {np.median(two / one):.2f}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    for cache, took in zip(("cold", "warm"), first_calls(), strict=True):
        report(f"first simulate(), imports included, {cache} cache", took)
