"""A long run: its progress bar, and stopping it early."""

import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..text.progress import notebook_shell, progress_bar
from ..text.warn import callers_frame, warn
from ..text.words import present

_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_interrupted: list[object] = []  # The cell that was last interrupted, if there is one.


# Rough rounds a second, on a modest computer.
ENGINE_SPEED, NUMPY_SPEED, COMPILED_SPEED = 10_000, 2_000_000, 30_000_000
_IN_A_BROWSER = sys.platform == "emscripten"
_LONG = 20  # Seconds.


def warn_if_long(rounds: int, speed: int, advice: str = "") -> None:
    seconds = rounds / speed * (2 if _IN_A_BROWSER else 1)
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
    frame, _ = callers_frame()
    while frame.f_back and not frame.f_back.f_code.co_filename.startswith(_LIBRARIES):
        frame = frame.f_back
    return frame
