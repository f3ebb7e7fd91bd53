"""Stopping a user's function that runs for too long.

A browser's Python has no threads or signals, so this looks at the clock before each of the
function's lines. One long step inside a library, such as `sleep`, is noticed only when it ends.
"""

import dis
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from time import perf_counter
from types import CodeType, FrameType
from typing import Any

from .warn import is_ours

_SECONDS: ContextVar[float | None] = ContextVar("seconds", default=None)
_SPARE_LINES = 200  # How long a function that is out of time may stay inside a `try`.


class TooSlow(BaseException):
    """Not an `Exception`, so that the function's own `except Exception` cannot catch it."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Inside this block, each `call` may take so long."""
    earlier = _SECONDS.set(seconds)
    try:
        yield
    finally:
        _SECONDS.reset(earlier)


def call(function: Callable[..., object], *arguments: object) -> object:
    """Call a user's function. Raises `TooSlow` if there is a time limit, and it is passed."""
    if (seconds := _SECONDS.get()) is None:
        return function(*arguments)
    clock, debugger = _Clock(seconds), sys.gettrace()
    sys.settrace(clock.on_call)
    try:
        answer = function(*arguments)
    finally:
        sys.settrace(debugger)
    if perf_counter() > clock.deadline:
        raise clock.too_slow()
    return answer


class _Clock:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._lines_late = seconds, 0
        self.deadline = perf_counter() + seconds

    def too_slow(self) -> TooSlow:
        unit = "second" if self._seconds == 1 else "seconds"
        return TooSlow(f"was still running after {self._seconds:g} {unit}")

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        """The package's own code is never stopped half way."""
        if is_ours(frame):
            return None
        frame.f_trace_opcodes = _has_an_empty_loop(frame.f_code)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, _: object) -> Any:
        if perf_counter() > self.deadline and event in ("line", "opcode"):
            self._lines_late += 1
            # There is only one chance to raise, so wait for a line where no `except` can catch it.
            if self._lines_late > _SPARE_LINES or not _is_inside_a_try(frame):
                raise self.too_slow()
        return self._on_line


@lru_cache
def _has_an_empty_loop(code: CodeType) -> bool:
    """`while True: pass` never comes to a new line, so each of its steps must be watched."""
    jumps = (step for step in dis.get_instructions(code) if step.opcode in dis.hasjrel)
    return any(jump.argval == jump.offset for jump in jumps)


def _is_inside_a_try(frame: FrameType | None) -> bool:
    while frame and frame.f_code is not call.__code__:
        blocks = dis.Bytecode(frame.f_code).exception_entries  # type: ignore[attr-defined]
        if any(block.start <= frame.f_lasti < block.end for block in blocks):
            return True
        frame = frame.f_back
    return False
