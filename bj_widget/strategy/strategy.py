"""Moving for a player who is a program."""

from collections.abc import Callable, Mapping
from typing import Protocol, runtime_checkable

from ..core.counting import true_count
from ..core.moves import DECLINE, INSURE, Action
from ..core.turn import Turn
from ..text.quoting import quoted
from .asking import CountsCards, Strategy, ask, check_callable, checked_move
from .bets import BetPlan


@runtime_checkable
class Automatic(Protocol):
    """Anything with these can take a seat. It may also have `insure`."""

    @property
    def name(self) -> str: ...
    @property
    def strategy(self) -> Strategy: ...
    @property
    def bets(self) -> object: ...


class Autopilot:
    def __init__(
        self, strategy: Strategy, bets: object, insure: Callable[[Turn], object] | None
    ) -> None:
        check_callable(strategy, "A strategy")
        if insure is not None:
            check_callable(insure, "insure")
        self.strategy, self.plan, self.insure = strategy, BetPlan(bets), insure
        self.is_plain = not (self.plan.function or insure)  # Only the strategy may need the engine.
        self.true_count: Callable[[Mapping[str, int]], float] = true_count
        if isinstance(strategy, CountsCards):
            self.true_count, self.insure = strategy.true_count, insure or strategy

    def move(self, turn: Turn) -> Action:
        if INSURE not in turn.legal_actions:
            return checked_move(self.strategy, turn)
        answer = self.insure is not None and ask(self.insure, turn)
        # Text is true, so "decline" must not be taken for a yes.
        if answer not in (True, False, INSURE, DECLINE):
            raise ValueError(f"insure must return True or False, not {quoted(answer)}, for {turn}.")
        return INSURE if answer in (True, INSURE) else DECLINE
