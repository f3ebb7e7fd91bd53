"""What every experiment does: reading its strategies, choosing a loop, and stopping early."""

import numbers
import os
import sys
import traceback
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from types import FrameType
from typing import Any

from ..analysis.basic import read_or_basic
from ..analysis.interview import NotInATable
from ..core.rules import Rules
from ..core.strategy import Strategy
from ..text.inputs import read_text
from ..text.notices import callers_frame, notebook_shell, progress_bar, warn
from ..text.words import present, quoted
from .lineup import Lineup, Seats
from .numpy_loop import run_numpy
from .tally import Tally

MOST_ENTRIES, LONGEST_NAME = 1_000, 2_000


def route_for(lineup: Lineup, cash_may_run_short: bool = False) -> tuple[Seats | None, str]:
    """The seats for a fast loop. Or None, with a sentence on why only the engine will do."""
    try:
        return Seats(lineup, cash_may_run_short), ""
    except NotInATable as reason:
        return None, f"Each decision goes through the engine, which is slow, because {reason}."


def run_fast(
    seats: Seats, rounds: int, seed: int | None, workers: int
) -> Generator[Tally, None, None]:
    """On the compiled loop if Numba is installed, and otherwise on the NumPy loop."""
    if fast_path() == "numpy":
        return run_numpy(seats, rounds, seed)
    from .compiled_loop import run_compiled

    return run_compiled(seats, rounds, seed, workers)


def fast_path() -> str:
    try:
        import_module("numba")
    except ImportError:
        return "numpy"
    return "compiled"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def read_entry(strategy: object, rules: object, what: str = "A strategy") -> Strategy:
    """An experiment's strategy. Its first two arguments are easy to mix up, so this checks both."""
    for given in (strategy, rules):
        if isinstance(given, numbers.Real):
            raise TypeError(
                f"The strategy comes first, and then the rules. For a number of rounds, "
                f"write rounds={quoted(given)}."
            )
    if isinstance(strategy, Rules | str):
        raise TypeError(
            f"The strategy comes first. For basic strategy, write rules={quoted(strategy)}."
        )
    return read_or_basic(strategy, what)


def read_entries(entries: object, taker: str) -> dict[str, Any]:
    """Entries by name. Names are shown as text, so two that look the same are refused."""
    if not isinstance(entries, Mapping) or not entries:
        raise TypeError(
            f'{taker} takes strategies by name, as in {{"mine": my_rule, "basic": chart}}.'
        )
    if len(entries) > MOST_ENTRIES:
        raise ValueError(f"{taker} takes {MOST_ENTRIES:,} entries at most, not {len(entries):,}.")
    named: dict[str, Any] = {}
    for name, entry in entries.items():
        if read_text(str(name), "An entry's name", LONGEST_NAME) in named:
            raise ValueError(f"Two entries are called {quoted(str(name))}. Rename one.")
        named[str(name)] = entry
    return named


# A long run: its progress bar, and stopping it early.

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
    """An object that identifies the running cell or script."""
    if shell := notebook_shell():
        return shell.last_execution_result
    # A script is the outermost call from the user's own folder, whatever program is running it.
    caller, _ = callers_frame()
    calls = [frame for frame, _ in traceback.walk_stack(caller)]
    return [frame for frame in calls if _folder(frame) == _folder(caller)][-1]


def _folder(frame: FrameType) -> str:
    return os.path.dirname(frame.f_code.co_filename)
