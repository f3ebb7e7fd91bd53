"""Asking a user's function for a move, and saying clearly what went wrong if it has none."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeAlias, runtime_checkable

from ..core.moves import ANSWERS, HIT, STAND, Action, IllegalMove, read_action
from ..core.rules import Rules
from ..core.turn import Turn, rule_against
from ..text.quoting import quoted
from ..text.words import listed

Strategy: TypeAlias = Callable[[Turn], Action | str | bool]


class Where(Protocol):
    """Describes a turn that is only a stand-in, and so cannot describe itself."""

    def hand(self) -> str: ...
    def why_not(self, action: Action) -> str: ...


@runtime_checkable
class CountsCards(Protocol):
    """A strategy that brings its own count, rules and insurance."""

    @property
    def rules(self) -> Rules: ...
    @property
    def count(self) -> object: ...
    def true_count(self, unseen: Mapping[str, int]) -> float: ...


class StrategyError(RuntimeError):
    """A strategy function raised an error, which is this one's cause."""


def check_callable(function: object, what: str) -> None:
    if not callable(function):
        raise TypeError(f"{what} must be a function that takes a Turn, not {quoted(function)}.")


def ask(function: Callable[[Turn], object], turn: Turn, where: Where | None = None) -> object:
    try:
        return function(turn)
    except Exception as error:
        raise StrategyError(f"The strategy raised {error!r} {_situation(turn, where)}.") from error


def checked_move(strategy: Strategy, turn: Turn, where: Where | None = None) -> Action:
    """The strategy's move, which must be legal."""
    answer = ask(strategy, turn, where)
    if type(answer).__name__ in ("bool", "bool_"):  # NumPy's too.
        answer = HIT if answer else STAND
    try:
        action = read_action(answer)
    except (TypeError, ValueError):
        advice = " Is a `return` missing?" if answer is None else ""
        raise IllegalMove(
            f"The strategy returned {quoted(answer)}, which is not a move, "
            f"{_situation(turn, where)}.{advice}"
        ) from None
    if action not in turn.legal_actions:
        if action in ANSWERS:
            why = "A strategy is never asked about insurance: give a Bot `insure`."
        else:
            why = where.why_not(action) if where else rule_against(action, turn, "the player") or ""
        raise IllegalMove(
            f"The strategy chose to {action}, which is not allowed, {_situation(turn, where)}. "
            f"{why} Look in turn.legal_actions first."
        )
    return action


def _situation(turn: Turn, where: Where | None) -> str:
    hand = where.hand() if where else f"{turn.hand} ({turn.hand.label}) against {turn.up}"
    return f"for {hand}, where the legal moves are {listed(turn.legal_actions)}"
