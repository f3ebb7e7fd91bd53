"""Timing, and a baseline that lets one machine's times be compared with another's."""

import statistics
import subprocess
import sys
import time

import numpy as np

FRESH = """
import time
start = time.perf_counter()
import bj_widget
{}
print(time.perf_counter() - start)
"""


def seconds(call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


def in_a_new_process(code, runs=7):
    command = [sys.executable, "-c", FRESH.format(code)]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(runs))


def baseline():
    """Shoes shuffled a second by NumPy."""
    shoes, generator = np.tile(np.arange(312), (2000, 1)), np.random.default_rng(0)
    return 2000 / statistics.median(
        seconds(lambda: generator.permuted(shoes, axis=1, out=shoes)) for _ in range(30)
    )


def report(name, took):
    """Call it straight after the timing, so that the baseline meets the same machine."""
    print(f"{name}: {took:.2g} s, or {took * baseline():,.0f} baseline shoes")
