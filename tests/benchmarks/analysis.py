"""The speed of the exact odds, for six decks and with no result cached."""

import resource
import statistics

from bj_widget import Game, basic_strategy, odds

from .timing import in_a_new_process, report, seconds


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
    report("odds, median over real play", real_play())
    slowest, pair, up = worst_pair()
    report(f"odds, the worst pair ({pair}-{pair} against {up})", slowest)
    report("first odds, imports included", in_a_new_process("bj_widget.odds('10 6', '10')"))
    both = in_a_new_process(
        "edge = bj_widget.house_edge; start = time.perf_counter(); "
        "edge('classic', bj_widget.basic_strategy())"
    )
    report("a chart and its house edge, after the imports", both)
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
