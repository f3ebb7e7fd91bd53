"""What a user is told while code runs: printed lines, progress bars and warnings."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TextIO

_IN_ASCII = {
    "♠": "s",
    "♥": "h",
    "♦": "d",
    "♣": "c",
    "−": "-",
    "≥": ">=",
    "\u2068": "",
    "\u2069": "",
}


def say(text: str, stream: TextIO | None = None) -> None:
    """Like `print`, but a character that the stream cannot encode is replaced or escaped."""
    stream = stream or sys.stdout
    try:
        print(text, file=stream, flush=True)
    except UnicodeEncodeError:
        plainer = text.translate(str.maketrans(_IN_ASCII))
        written = plainer.encode(stream.encoding, "backslashreplace").decode(stream.encoding)
        print(written, file=stream, flush=True)


# A progress bar for work that takes more than a second.


@contextmanager
def progress_bar(total: int, unit: str, shown: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to report steps to."""
    if not shown:
        yield lambda steps: None
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # The monitor is a thread, which a browser does not have.

    # A text bar, since a widget leaves an error behind in a saved notebook. There, the
    # standard error is shown in red.
    stream = sys.stdout if notebook_shell() else sys.stderr
    look: dict[str, Any] = {"unit": f" {unit}", "unit_scale": total > 999, "ncols": 90}
    with Bar(total=total, delay=1, leave=False, file=stream, **look) as bar:
        yield bar.update


def notebook_shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


# Warnings that point at the user's own line.

_PLUMBING = (f"{__package__}".partition(".")[0], "contextlib")


def is_ours(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").partition(".")[0] in _PLUMBING


def callers_frame() -> tuple[FrameType, int]:
    """The nearest frame outside this package, and how many calls up it is."""
    frame, depth = sys._getframe(1), 1
    while frame.f_back and is_ours(frame):
        frame, depth = frame.f_back, depth + 1
    return frame, depth


def warn(message: str) -> None:
    """A notebook shows only the words, since a cell's file name means nothing to its reader."""
    usual = warnings.formatwarning
    if notebook_shell():
        warnings.formatwarning = lambda *_, **__: f"{message}\n"
    try:
        warnings.warn(message, stacklevel=callers_frame()[1])
    finally:
        warnings.formatwarning = usual
