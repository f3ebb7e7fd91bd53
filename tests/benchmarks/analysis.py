"""The speed of the exact odds, for six decks and with no result cached."""

import resource
import statistics
import subprocess
import sys
import time

from bj_widget import Game, basic_strategy, odds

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


def real_play():
    game, chart, times = Game(seed=1, cash=1e6), basic_strategy(), []
    for _ in range(1000):
        game.deal()
        while turn := game.turn:
            times.append(seconds(odds, turn))
            game.play(chart(turn))
    return statistics.median(times)


def worst_pair():
    ranks = "A23456789T"
    return max((seconds(odds, [p, p], up, "vegas"), p, up) for p in ranks for up in ranks)


if __name__ == "__main__":
    print(f"odds, median over real play: {real_play() * 1000:.1f} ms")
    slowest, pair, up = worst_pair()
    print(f"odds, the worst pair ({pair}-{pair} against {up}): {slowest * 1000:.0f} ms")
    first = in_a_new_process("bj_widget.odds('10 6', '10')")
    print(f"first odds in a new process, imports included: {first:.2f} s")
    both = in_a_new_process(
        "edge = bj_widget.house_edge; start = time.perf_counter(); "
        "edge('classic', bj_widget.basic_strategy())"
    )
    print(f"a chart and its house edge, after the imports: {both:.2f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
