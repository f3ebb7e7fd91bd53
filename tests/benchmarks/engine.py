"""The speed of the headless game, and that nothing grows with the rounds played."""

import json
import resource
import statistics
import tempfile
import time
from timeit import timeit

from bj_widget import BlackjackTable, Game

from .timing import baseline, report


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
    game, ratios = Game(seed=1, cash=1e9), []
    for tenth in range(1, 11):
        speed = play(game, 100_000)
        ratios.append(speed / baseline())
        print(f"{tenth * 100_000:>9,} rounds: {speed:,.0f} a second, {peak_megabytes():.0f} MB")
    print(f"median: {statistics.median(ratios):.3f} rounds a baseline shoe")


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
        sent = f"{statistics.median(sizes):,.0f} bytes"
        report(f"a deal after {rounds:>6,} rounds ({sent})", statistics.median(seconds))


def in_a_long_game():
    """A saved table's move, and a graph's new round, must not slow down as the rounds add up."""
    with tempfile.TemporaryDirectory() as folder:
        table = BlackjackTable(speed=0, seed=1, cash=1e9, save=folder)
        autosave, graph = table._autosave.file, table._new_graph("average")
        for rounds in (10, 50_000, 100_000):
            table.autoplay(rounds=rounds - table.round)
            graph._follow(table.round)
            saves, draws = [], []
            for _ in range(100):
                table.autoplay(rounds=1)
                saves.append(timeit(autosave.save, number=1))
                draws.append(timeit(lambda: graph._follow(table.round), number=1))
            report(f"saving a move after {rounds:>7,} rounds", statistics.median(saves))
            report(f"a graph's round after {rounds:>7,} rounds", statistics.median(draws))
        report(
            "opening it", timeit(lambda: BlackjackTable(speed=0, cash=1e9, save=folder), number=1)
        )


if __name__ == "__main__":
    headless()
    at_a_table()
    in_a_long_game()
