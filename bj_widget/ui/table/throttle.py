"""Timers, and keeping loops of moves from flooding the browser.

Jupyter's server drops messages that come too fast, and the last one may be among them. Its limit
is for the whole kernel, so all tables share one throttle.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from typing import TypeAlias

BURST = 80  # Moves sent one by one, which is more than a full table's round takes.
PER_SECOND = 16  # A move is about ten messages, and the server allows 1,000 a second.

Send: TypeAlias = Callable[[], None]


def later(seconds: float, call: Callable[[], object]) -> None:
    """Between cells, if there is a kernel, so that it needs no thread."""
    try:
        asyncio.get_running_loop().call_later(seconds, call)
    except RuntimeError:
        timer = threading.Timer(seconds, call)
        timer.daemon = True
        timer.start()


class Throttle:
    """A token bucket. When it refuses a sender, it promises to call it soon, on another thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tokens = float(BURST)
        self._filled = time.monotonic()
        self._waiting: dict[Send, None] = {}  # In the order that they were refused.
        self._timer: threading.Timer | None = None

    def allows(self, later: Send) -> bool:
        with self._lock:
            if not self._timer and self._take_token():
                return True
            if not (self._timer or self._start_timer()):
                return True
            self._waiting[later] = None
            return False

    def cancel(self, later: Send) -> None:
        """Cancel a pending send."""
        with self._lock:
            self._waiting.pop(later, None)

    def _take_token(self) -> bool:
        now = time.monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._filled) * PER_SECOND)
        self._filled = now
        allowed = self._tokens >= 1
        self._tokens = max(self._tokens - 1, 0)
        return allowed

    def _start_timer(self) -> bool:
        timer = threading.Timer(1 / PER_SECOND, self._serve_next)
        timer.daemon = True
        try:
            timer.start()
        except RuntimeError:  # Python in a browser has no threads, and no server to limit it.
            self._tokens = BURST
            return False
        self._timer = timer
        return True

    def _serve_next(self) -> None:
        with self._lock:
            self._timer = None
            if not self._waiting:
                return
            send = next(iter(self._waiting))
            del self._waiting[send]
            self._take_token()
            if self._waiting:
                self._start_timer()
        send()


THROTTLE = Throttle()
