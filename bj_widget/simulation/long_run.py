"""A long run: its progress bar, and stopping it early."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType

from ..text.progress import notebook_shell, progress_bar
from ..text.warn import callers_frame, warn
from ..text.words import present

_interrupted: list[object] = []  # The cell that was last interrupted, if there is one.

# Rough rounds a second, on a modest computer.
_SPEEDS = {"engine": 10_000, "numpy": 2_000_000, "compiled": 40_000_000}
_IN_A_BROWSER = sys.platform == "emscripten"
_LONG = 20  # Seconds.


def warn_if_long(work: Mapping[str, int], rounds: int, advice: str = "") -> None:
    """`work` is how many rounds each path will play."""
    seconds = sum(work[path] / _SPEEDS[path] for path in work) * (2 if _IN_A_BROWSER else 1)
    if seconds <= _LONG:
        return
    length = f"{seconds:.0f} seconds" if seconds < 120 else f"{seconds / 60:,.0f} minutes"
    stop = (
        "In a browser, only restarting the kernel can stop it."
        if _IN_A_BROWSER
        else "Interrupt it to get the rounds played so far."
    )
    warn(" ".join(present(f"{rounds:,} rounds may take about {length}.", stop, advice)))


@contextmanager
def long_run(total: int, unit: str, progress: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to report steps to."""
    with stopping_early(), progress_bar(total, unit, progress) as report:
        yield report


@contextmanager
def stopping_early() -> Iterator[None]:
    """A cell's first interrupt only ends this block. Any later one stops the cell."""
    try:
        yield
    except KeyboardInterrupt:
        cell = _running_cell()
        if any(cell is earlier for earlier in _interrupted):
            raise
        _interrupted[:] = [cell]
        warn(
            "The run was interrupted, so its result is partial. Any code after it still runs: "
            "interrupt a second time to stop the whole cell or script."
        )


def _running_cell() -> object:
    """Something that stays the same object for as long as this cell, or this script, runs."""
    if shell := notebook_shell():
        return shell.last_execution_result
    # A script is the outermost call from the user's own folder, whatever program is running it.
    caller, _ = callers_frame()
    calls = [frame for frame, _ in traceback.walk_stack(caller)]
    return [frame for frame in calls if _folder(frame) == _folder(caller)][-1]


def _folder(frame: FrameType) -> str:
    return os.path.dirname(frame.f_code.co_filename)
