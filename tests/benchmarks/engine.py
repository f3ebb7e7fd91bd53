"""The speed of the headless game, and that nothing grows with the rounds played."""

import json
import resource
import statistics
import time

from bj_widget import BlackjackTable, Game


def play(game, rounds):
    """Hit below 17, reading `game.turn` at each move. Returns rounds a second."""
    start = time.perf_counter()
    for _ in range(rounds):
        game.deal(10)
        while turn := game.turn:
            game.play("hit" if turn.total < 17 else "stand")
    return rounds / (time.perf_counter() - start)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def headless():
    game, speeds = Game(seed=1, cash=1e9), []
    for tenth in range(1, 11):
        speeds.append(play(game, 100_000))
        print(
            f"{tenth * 100_000:>9,} rounds: {speeds[-1]:,.0f} a second, {peak_megabytes():.0f} MB"
        )
    print(f"median: {statistics.median(speeds):,.0f} rounds a second")


def at_a_table():
    table = BlackjackTable(seed=1, cash=1e9)
    for rounds in (10, 1_000, 50_000):
        play(table.game, rounds - table.game._host.table.number)
        seconds, sizes = [], []
        for _ in range(200):
            start = time.perf_counter()
            table._publisher.answer(table.deal)  # As a click does, so that nothing is coalesced.
            seconds.append(time.perf_counter() - start)
            sizes.append(len(json.dumps(table._batch)))
            while table.game.turn:
                table._publisher.answer(table.stand)
        milliseconds, size = statistics.median(seconds) * 1000, statistics.median(sizes)
        print(f"a deal after {rounds:>6,} rounds: {milliseconds:.2f} ms, {size:,.0f} bytes")


if __name__ == "__main__":
    headless()
    at_a_table()
