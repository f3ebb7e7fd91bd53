"""How a bot or a simulation chooses its bets."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from .inputs import whole_number
from .money import Amount, exact_number, to_cents
from .strategies import StrategyError


@dataclass(frozen=True, slots=True)
class BeforeDeal:
    """What a function for `bets` is given. `last_net` is what the last round won, or 0 at first."""

    cash: float
    last_bet: float
    last_net: float
    true_count: float


Plan: TypeAlias = Amount | Mapping[int, Amount] | Callable[[BeforeDeal], Amount]


class BetPlan:
    """An amount, a ramp `{true count: amount}`, or a function of a `BeforeDeal`."""

    def __init__(self, plan: object) -> None:
        self.function = plan if callable(plan) else None
        self._ramp: list[tuple[int, int]] = []
        if isinstance(plan, Mapping):
            if not plan:
                raise ValueError("A ramp of bets needs at least one step, as in {0: 1, 2: 4}.")
            self._ramp = sorted(
                (whole_number(count, "A true count in bets", -52, 52), _positive(amount))
                for count, amount in plan.items()
            )
        elif not self.function:
            self._ramp = [(0, _positive(plan))]

    def at_count(self, true_count: float) -> int:
        """The cents that an amount or a ramp bets: the last step that the count has reached."""
        reached = (bet for count, bet in reversed(self._ramp) if true_count >= count)
        return next(reached, self._ramp[0][1])

    def cents(self, before: BeforeDeal) -> int:
        if not self.function:
            return self.at_count(before.true_count)
        try:
            answer = self.function(before)
        except Exception as error:
            raise StrategyError(f"The function for bets raised {error!r} for {before}.") from error
        bet = exact_number(answer, f"The bet returned for {before}")
        if bet <= 0:
            raise ValueError(
                f"A bet must be more than 0, but {answer!r} was returned for {before}."
            )
        # A share of the cash is seldom whole cents. The small term forgives a float's noise.
        return max(1, math.floor(bet * 100 + 1e-6))


def _positive(amount: object) -> int:
    cents = to_cents(amount, "A bet")
    if cents <= 0:
        raise ValueError(f"A bet must be more than 0, not {amount!r}.")
    return cents
