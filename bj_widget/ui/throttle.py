"""Keeping a loop of moves from flooding the browser.

Jupyter's server drops messages that come too fast, and the last one may be among them.
"""

import threading
import time
from collections.abc import Callable

BURST = 40  # Moves sent one by one, which is more than a full table's round takes.
PER_SECOND = 8


class Throttle:
    """A token bucket. When it refuses, it promises to call `later` soon, on another thread."""

    def __init__(self, later: Callable[[], None]) -> None:
        self._later = later
        self._tokens = float(BURST)
        self._filled = time.monotonic()
        self._timer: threading.Timer | None = None

    def allows(self) -> bool:
        if self._timer:
            return False
        now = time.monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._filled) * PER_SECOND)
        self._filled = now
        self._tokens -= 1
        if self._tokens >= 0:
            return True
        timer = threading.Timer(1 / PER_SECOND, self._later)
        timer.daemon = True
        try:
            timer.start()
        except RuntimeError:  # Python in a browser has no threads, and no server to limit it.
            self._tokens = BURST
            return True
        self._timer = timer
        return False

    def cancel(self) -> None:
        """Forget the promise, because it has been kept or no longer matters."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
