"""How long index plays take to derive, and how fast they run beside a plain chart."""

import statistics

from bj_widget import Rules, index_plays, simulate

from .timing import report, seconds

RULES = Rules.preset("atlantic-city", decks=6)


def run(strategy):
    return seconds(lambda: simulate(strategy, RULES, rounds=20_000_000, workers=1, progress=False))


if __name__ == "__main__":
    report("index_plays", seconds(lambda: index_plays(RULES, progress=False)))
    plays = index_plays(RULES)
    run(plays.chart)
    ratios = sorted(run(plays.chart) / run(plays) for _ in range(5))
    print(
        f"{len(plays)} plays run at {statistics.median(ratios):.2f} times a plain chart's speed "
        f"({ratios[0]:.2f} to {ratios[-1]:.2f})"
    )
