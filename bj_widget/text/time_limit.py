"""Calling a user's function thousands of times, with nobody there to answer it or to stop it.

A browser's Python has no threads or signals, so this looks at the clock before each of the
function's lines. One long step inside a library, such as `sleep`, is noticed only when it ends.
"""

import builtins
import dis
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import lru_cache
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, NoReturn

from .progress import notebook_shell
from .warn import is_ours

_LIMIT: ContextVar["_Limit | None"] = ContextVar("limit", default=None)


class Stopped(BaseException):
    """Says what the function did. Not an `Exception`, so `except Exception` cannot catch it."""

    def __init__(self, what_it_did: str, advice: str) -> None:
        super().__init__(what_it_did)
        self.advice = advice


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Inside this block, each `call` may take so long. It may not prompt, or end Python."""
    limit = _Limit(seconds)
    replaced: list[tuple[object, str, object]] = [
        (builtins, "input", limit.refuse_input),
        (builtins, "exit", sys.exit),
        (builtins, "quit", sys.exit),
        (notebook_shell(), "ask_exit", sys.exit),  # What exit() calls in a notebook.
    ]
    with ExitStack() as undo:
        undo.callback(_LIMIT.reset, _LIMIT.set(limit))
        for owner, name, stand_in in replaced:
            if hasattr(owner, name):
                undo.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, stand_in)
        yield


def call(function: Callable[..., object], *arguments: object) -> object:
    """Call a user's function. Under a time limit, this raises `Stopped` if it has to stop it."""
    limit = _LIMIT.get()
    return limit.call(function, arguments) if limit else function(*arguments)


class _Limit:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, 0.0
        self._why_stopped: tuple[str, str] | None = None

    def call(self, function: Callable[..., object], arguments: tuple[object, ...]) -> object:
        self._deadline, self._why_stopped = perf_counter() + self._seconds, None
        debugger = sys.gettrace()
        sys.settrace(self.on_call)
        try:
            answer = function(*arguments)
        finally:
            sys.settrace(debugger)
        if why := self._why_stop():
            raise Stopped(*why)
        return answer

    def refuse_input(self, *_: object) -> NoReturn:
        did = "called input(), which nobody is there to answer"
        self._why_stopped = did, "All that it needs is in its arguments."
        raise Stopped(*self._why_stopped)

    def on_call(self, frame: FrameType, *_: object) -> Any:
        """The package's own code is never stopped half way."""
        if is_ours(frame):
            return None
        frame.f_trace_opcodes = _has_an_empty_loop(frame.f_code)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _: object) -> Any:
        if event in ("line", "opcode") and (why := self._why_stop()):
            frame.f_trace = _TraceAgain(self, frame)
            raise Stopped(*why)
        return self.on_line

    def _why_stop(self) -> tuple[str, str] | None:
        if perf_counter() > self._deadline and not self._why_stopped:
            unit = "second" if self._seconds == 1 else "seconds"
            did = f"was still running after {self._seconds:g} {unit}"
            self._why_stopped = did, "Does it have a loop that never ends?"
        return self._why_stopped


class _TraceAgain:
    """When a trace function raises, Python stops tracing and drops the frame's `f_trace`.

    Being dropped makes this start it again. So every later line raises too, even in an `except`.
    """

    def __init__(self, limit: _Limit, frame: FrameType) -> None:
        self._limit, self._frame = limit, frame

    def __call__(self, *_: object) -> None:
        """Never called, but only a callable can be a frame's `f_trace`."""

    def __del__(self) -> None:
        sys.settrace(self._limit.on_call)
        self._frame.f_trace = self._limit.on_line


@lru_cache
def _has_an_empty_loop(code: CodeType) -> bool:
    """`while True: pass` never comes to a new line, so each of its steps must be watched."""
    jumps = (step for step in dis.get_instructions(code) if step.opcode in dis.hasjrel)
    return any(jump.argval == jump.offset for jump in jumps)
