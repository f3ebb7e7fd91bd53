"""Sixty different strategies for 100,000 rounds each, and an edit to a chart."""

import statistics

from bj_widget import ChartEditor, tournament

from .timing import report, seconds


def stands_on(weak, strong, soft):
    return lambda turn: turn.total < (soft if turn.soft else weak if turn.up.value < 7 else strong)


if __name__ == "__main__":
    limits = [(a, b, c) for a in range(12, 17) for b in range(15, 19) for c in range(17, 20)]
    entrants = {f"{each}": stands_on(*each) for each in limits}
    took = seconds(lambda: tournament(entrants, rounds=100_000, progress=False))
    report(f"{len(entrants)} entrants, 100,000 rounds each", took)
    editor = ChartEditor(rules="vegas")
    edits = [{"command": "cell", "value": f"{row} {up}"} for row, up in editor._cells[::7]]
    times = [seconds(editor._on_message, editor, edit, []) for edit in edits]
    report("an edit to a chart", statistics.median(times))
    report("the slowest edit", max(times))
