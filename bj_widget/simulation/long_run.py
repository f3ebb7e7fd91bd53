"""A long run: its progress bar, and stopping it early."""

import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..text.warn import callers_frame, warn

_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_interrupted: list[object] = []  # The cell that was last interrupted, if there is one.


@contextmanager
def long_run(total: int, unit: str, progress: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to report steps to."""
    with stopping_early():
        if not progress:
            yield lambda steps: None
            return
        from tqdm import tqdm

        # A text bar, since a widget leaves an error behind in a saved notebook. There, the
        # standard error is shown in red.
        stream = sys.stdout if _notebook_shell() else sys.stderr
        look: dict[str, Any] = {"unit": f" {unit}", "unit_scale": True, "ncols": 90}
        with tqdm(total=total, delay=1, leave=False, file=stream, **look) as bar:
            yield bar.update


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


def _notebook_shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def _running_cell() -> object:
    """Something that stays the same object for as long as this cell, or this script, runs."""
    if shell := _notebook_shell():
        return shell.last_execution_result
    frame, _ = callers_frame()
    while frame.f_back and not frame.f_back.f_code.co_filename.startswith(_LIBRARIES):
        frame = frame.f_back
    return frame
