"""How a bot or a simulation chooses its bets."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from ..core.rules import Rules
from ..core.stakes import stakes_of, within_limits
from ..text.money import Amount, dollars, exact_dollars, to_cents
from ..text.quoting import quoted
from ..text.time_limit import Stopped, call
from ..text.warn import warn
from ..text.words import listed
from .asking import StrategyError, failure
from .ramps import Ramp


@dataclass(frozen=True, slots=True)
class BeforeDeal:
    """What a function for `bets` is given before each deal. Every value is a float.

    cash        the player's money; infinite in `simulate`
    last_bet    the last round's bet; at first, 10 at a table and 1 in `simulate`
    last_net    what the last round won, or 0 at first
    true_count  the count before the deal, unrounded
    """

    cash: float
    last_bet: float
    last_net: float
    true_count: float


Plan: TypeAlias = Amount | Mapping[int, Amount] | Callable[[BeforeDeal], Amount]


class BetPlan:
    """An amount, a ramp `{true count: amount}`, or a function of a `BeforeDeal`.

    In a ramp, 0 sits the round out.
    """

    def __init__(self, plan: object) -> None:
        self.function = plan if callable(plan) else None
        self.is_by_count = isinstance(plan, Mapping)  # Even if every count has the same bet.
        self._ramp = Ramp(1 if self.function else plan, "bets", _read_bet)
        if not any(self._ramp.steps.values()):
            raise ValueError(
                "A bet must be more than 0 at some count, or no round would be played."
                if isinstance(plan, Mapping)
                else f"A bet must be more than 0, not {quoted(plan)}."
            )

    @property
    def is_ramp(self) -> bool:
        return len(self._ramp.steps) > 1

    def warn_if_outside_limits(self, rules: Rules) -> None:
        """Bets are fitted to the limits without a word, which can flatten a ramp."""
        asked = sorted(set(self._ramp.steps.values()) - {0})
        made = [within_limits(bet, rules) for bet in asked]
        if made != asked and not self.function and stakes_of(rules).takes_bets:
            warn(
                f"The table's limits turn bets of {listed([dollars(bet) for bet in asked])} into "
                f"{listed([dollars(bet) for bet in made])}. Bets here are dollars, not units."
            )

    def at_count(self, true_count: float) -> int:
        """The cents that an amount or a ramp bets: the last step that the count has reached."""
        return self._ramp.at(true_count)

    @property
    def at_every_count(self) -> list[int]:
        """The cents at each whole true count, from the lowest."""
        return self._ramp.at_every_count

    def cents(self, before: BeforeDeal) -> int:
        if not self.function:
            return self.at_count(before.true_count)
        try:
            answer = call(self.function, before)
        except (Exception, SystemExit, Stopped) as error:
            raise StrategyError(f"The function for bets {failure(error)} for {before}.") from error
        bet = exact_dollars(answer, f"The bet returned for {before}")
        if bet <= 0:
            raise ValueError(
                f"A bet must be more than 0, but {quoted(answer)} was returned for {before}."
            )
        # A share of the cash is seldom whole cents. The small term forgives a float's noise.
        return max(1, math.floor(bet * 100 + Fraction(1, 10**6)))


def _read_bet(amount: object) -> int:
    if (cents := to_cents(amount, "A bet")) < 0:
        raise ValueError(f"A bet must be more than 0, not {quoted(amount)}.")
    return cents


ONE_UNIT = BetPlan(1)  # What a strategy bets if it brings no bets of its own.
