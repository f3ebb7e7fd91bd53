"""The one form of a strategy, and the one door that users' forms come in by."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeAlias, runtime_checkable

from ..core.counting import HI_LO, System
from ..core.moves import DECLINE, INSURE, Action
from ..core.rules import Rules
from ..core.turn import Turn
from ..text.quoting import quoted
from .asking import Function, checked_insurance, checked_move
from .bets import ONE_UNIT, BetPlan


@dataclass(frozen=True)
class Strategy:
    """All that a program decides at a table."""

    choose: Function
    insure: Function | None = None
    insure_at: int | None = None  # The true count to insure from, if there is no function.
    bets: BetPlan = ONE_UNIT
    system: System = HI_LO  # The count that its bets and plays follow.
    # Its chart, given the rules and a true count. A function has none.
    chart_at: Callable[[Rules, float], Any] | None = None
    plays: tuple[Any, ...] = ()  # The index plays that make its chart change with the count.
    made_for: Rules | None = None
    brings_rules: bool = False  # Whether those take the place of the default rules.
    owner_is_told: str = "Your strategy says"

    def move(self, turn: Turn) -> Action:
        if INSURE not in turn.legal_actions:
            return checked_move(self.choose, turn)
        if self.insure:
            return checked_insurance(self.insure, turn)
        due = self.insure_at is not None and self.system.level(turn.unseen) >= self.insure_at
        return INSURE if due else DECLINE

    def betting(self, bets: object) -> "Strategy":
        return replace(self, bets=BetPlan(bets))

    def insuring(self, insure: Function | None) -> "Strategy":
        """The same, with this function in place of its own way to insure, if one is given."""
        if insure is not None and not callable(insure):
            raise TypeError(f"insure must be a function that takes a Turn, not {quoted(insure)}.")
        return self if insure is None else replace(self, insure=insure)


class Playbook(ABC):
    """A strategy that is a table already, such as a chart."""

    @abstractmethod
    def __strategy__(self) -> Strategy: ...


@runtime_checkable
class Automatic(Protocol):
    """A `Bot`, or anything else with these. It may also have `insure`."""

    @property
    def name(self) -> str: ...
    @property
    def strategy(self) -> object: ...
    @property
    def bets(self) -> object: ...


AnyStrategy: TypeAlias = Function | Automatic


def read_strategy(given: object, what: str = "A strategy") -> Strategy:
    """Read a function of a `Turn`, a `Chart`, `IndexPlays` or a `Bot`."""
    if isinstance(given, Playbook):
        return given.__strategy__()
    if isinstance(given, Automatic):
        strategy = read_strategy(given.strategy, what)
        return strategy.betting(given.bets).insuring(getattr(given, "insure", None))
    if callable(given):
        return Strategy(given)
    raise TypeError(
        f"{what} must be a function that takes a Turn, or a Chart, IndexPlays or Bot, "
        f"not {quoted(given)}."
    )
