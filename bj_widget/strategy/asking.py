"""Asking a user's function for a move, and saying clearly what went wrong if it has none."""

from collections.abc import Callable, Collection
from typing import Protocol, TypeAlias

from ..core.moves import ANSWERS, DECLINE, HIT, INSURE, STAND, Action, IllegalMove, read_action
from ..core.turn import Turn, rule_against
from ..text.quoting import quoted
from ..text.time_limit import Stopped, call
from ..text.words import listed

Function: TypeAlias = Callable[[Turn], object]


class Where(Protocol):
    """Describes a turn that is only a stand-in, and so cannot describe itself."""

    def hand(self) -> str: ...
    def why_not(self, action: Action) -> str: ...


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
    # Text is true, so "decline" must not be taken for a yes.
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
    hand = where.hand() if where else f"{turn.hand} ({turn.hand.label}) against {turn.up}"
    return f"for {hand}, where the legal moves are {listed(turn.legal_actions)}"
