"""Calling a user's function, with a time limit if need be, and saying clearly what went wrong."""

import builtins
import dis
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import lru_cache
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn, TypeAlias

from ..text.notices import is_ours, notebook_shell
from ..text.words import listed, quoted
from .moves import ANSWERS, DECLINE, HIT, INSURE, STAND, Action, IllegalMove, read_action
from .turn import Turn, rule_against

# A time limit for a function that is called thousands of times, as in a tournament or a check.
#
# A browser's Python has no threads or signals, so this looks at the clock before each of the
# function's lines. One long step inside a library, such as `sleep`, is noticed only when it ends.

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


# Asking a user's function for a move, and saying clearly what went wrong if it has none.

Function: TypeAlias = Callable[[Turn], object]


class Where(NamedTuple):
    """Words for an error message, when the turn is a stand-in with no real cards."""

    hand: str
    why_not: Callable[[Action], str]


class StrategyError(RuntimeError):
    """A strategy function raised an error or ran out of time, which is this one's cause."""


def checked_move(function: Function, turn: Turn, where: Where | None = None) -> Action:
    """The first of the function's moves that is legal."""
    answer = _ask(function, turn, where)
    moves = _read_moves(answer)
    if not moves:
        advice = " Is a `return` missing?" if answer is None else ""
        raise IllegalMove(
            f"The strategy returned {quoted(answer)}, which is not a move, "
            f"{_situation(turn, where)}.{advice}"
        )
    for move in moves:
        if move in turn.legal_actions:
            return move
    if moves[0] in ANSWERS:
        why = "A strategy is never asked about insurance: give a Bot `insure`."
    else:
        rule = where.why_not(moves[0]) if where else rule_against(moves[0], turn, "the player")
        why = f"{rule} {_how_to_fall_back(moves, turn.legal_actions)}"
    raise IllegalMove(
        f"The strategy chose to {listed(moves, 'or')}, which is not allowed, "
        f"{_situation(turn, where)}. {why}"
    )


def checked_insurance(function: Function, turn: Turn, where: Where | None = None) -> Action:
    answer = _ask(function, turn, where)
    # Any string is truthy, so `if answer` would take "decline" for a yes.
    if answer not in (True, False, INSURE, DECLINE):
        raise ValueError(
            f"insure must return True or False, not {quoted(answer)}, {_situation(turn, where)}."
        )
    return INSURE if answer in (True, INSURE) else DECLINE


def _ask(function: Function, turn: Turn, where: Where | None) -> object:
    try:
        return call(function, turn)
    except (Exception, SystemExit, Stopped) as error:
        raise StrategyError(f"The strategy {failure(error)} {_situation(turn, where)}.") from error


def failure(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "called exit(), in place of returning an answer,"
    return str(error) if isinstance(error, Stopped) else f"raised {error!r}"


def _read_moves(answer: object) -> list[Action]:
    """In order of preference. The list is empty if any of them is not a move."""
    if type(answer).__name__ in ("bool", "bool_"):  # NumPy's too.
        return [HIT if answer else STAND]
    try:
        if isinstance(answer, tuple | list):
            return [read_action(each) for each in answer]
        return [read_action(answer)]
    except (TypeError, ValueError):
        return []


def _how_to_fall_back(moves: list[Action], legal: Collection[Action]) -> str:
    names = ", ".join(f'"{move}"' for move in [*moves, HIT if HIT in legal else STAND])
    return (
        f"Give your moves in order of preference, as in `return ({names})`, "
        "and the first that is allowed is played."
    )


def _situation(turn: Turn, where: Where | None) -> str:
    hand = where.hand if where else f"{turn.hand} ({turn.hand.label}) against {turn.up}"
    return f"for {hand}, where the legal moves are {listed(turn.legal_actions)}"
