"""A strategy and its bets, in the one form that the package uses."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Protocol, TypeAlias, runtime_checkable

from ..text.inputs import whole_number
from ..text.money import LARGEST_AMOUNT, Amount, dollars, exact_dollars, to_cents
from ..text.notices import warn
from ..text.words import listed, quoted
from .asking import Function, Stopped, StrategyError, call, checked_insurance, checked_move, failure
from .counting import HI_LO, HIGHEST_COUNT, Count, rounded_down
from .moves import DECLINE, INSURE, Action
from .rules import PRESETS, Rules, read_rules, within_limits
from .turn import Turn


class Ramp:
    """Each step holds from its count up, and the first also holds below its count."""

    def __init__(self, given: object, noun: str, read: Callable[[object], int]) -> None:
        """`given` is `{count: value}`, or one value for every count."""
        steps: dict[int, int] = {}
        for written, value in (given if isinstance(given, Mapping) else {0: given}).items():
            count = whole_number(written, f"A true count in {noun}", -HIGHEST_COUNT, HIGHEST_COUNT)
            if count in steps:
                raise ValueError(f"The ramp gives two {noun} for a true count of {count}.")
            steps[count] = read(value)
        if not steps:
            raise ValueError(f"A ramp of {noun} needs at least one step, as in {{0: 1, 2: 4}}.")
        self.steps = dict(sorted(steps.items()))
        self.at_every_count, step = list[int](), steps[min(steps)]  # From the lowest.
        for count in range(-HIGHEST_COUNT, HIGHEST_COUNT + 1):
            self.at_every_count.append(step := steps.get(count, step))

    def at(self, count: float) -> int:
        return self.at_every_count[rounded_down(count) + HIGHEST_COUNT]


# How a bot or a simulation chooses its bets.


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


Betting: TypeAlias = Amount | Mapping[int, Amount] | Callable[[BeforeDeal], Amount]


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
        """Bets are clamped to the table's limits, which can make every step of a ramp the same."""
        asked = sorted(set(self._ramp.steps.values()) - {0})
        made = [within_limits(bet, rules) for bet in asked]
        if made != asked and not self.function and rules.betting:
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
        if type(answer) is int and 0 < answer <= LARGEST_AMOUNT:  # The usual case, and far quicker.
            return 100 * answer
        bet = exact_dollars(answer, f"The bet returned for {before}")
        if bet <= 0:
            raise ValueError(
                f"A bet must be more than 0, but {quoted(answer)} was returned for {before}."
            )
        # Round down to whole cents. The small term allows for a float's rounding error.
        return max(1, math.floor(bet * 100 + Fraction(1, 10**6)))


def _read_bet(amount: object) -> int:
    if (cents := to_cents(amount, "A bet")) < 0:
        raise ValueError(f"A bet must be more than 0, not {quoted(amount)}.")
    return cents


ONE_UNIT = BetPlan(1)  # What a strategy bets if it brings no bets of its own.


@dataclass(frozen=True)
class Strategy:
    """All that a program decides at a table."""

    choose: Function
    insure: Function | None = None
    insure_at: int | None = None  # The true count to insure from, if there is no function.
    bets: BetPlan = ONE_UNIT
    system: Count = HI_LO  # The count that its bets and plays follow.
    # Its chart, given the rules and a true count. A function has none.
    chart_at: Callable[[Rules, float], Any] | None = None
    plays: tuple[Any, ...] = ()  # The index plays that make its chart change with the count.
    made_for: Rules | None = None
    brings_rules: bool = False  # Whether `made_for` replaces the default rules.
    says: str = "Your strategy says"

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
    def _as_strategy(self) -> Strategy: ...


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
        return given._as_strategy()
    if isinstance(given, Automatic):
        strategy = read_strategy(given.strategy, what)
        return strategy.betting(given.bets).insuring(getattr(given, "insure", None))
    if callable(given):
        return Strategy(given)
    raise TypeError(
        f"{what} must be a function that takes a Turn, or a Chart, IndexPlays or Bot, "
        f"not {quoted(given)}."
    )


# Choosing the rules that a strategy is played under.


def rules_to_play(rules: object, strategy: Strategy | None, call: str) -> Rules:
    """The rules that were given. If none were, index plays bring their own."""
    if rules is None and strategy and strategy.made_for and strategy.brings_rules:
        return strategy.made_for
    return rules_to_share(rules, [strategy], call)


def rules_to_share(rules: object, strategies: Iterable[Strategy | None], call: str) -> Rules:
    """The rules that were given. If none were, warn of any strategy that was made for others.

    `call` is what to write in that case, with {} where the rules go.
    """
    read = read_rules(rules)
    for strategy in strategies:
        if rules is None and strategy and strategy.made_for not in (None, read):
            names = [f'"{name}"' for name, preset in PRESETS.items() if preset == strategy.made_for]
            its_own = names[0] if names else repr(strategy.made_for)
            warn(
                f"This chart was made for {its_own}. No rules were given, so it is played under "
                f"the classic rules. To use its own, write {call.format(its_own)}."
            )
            break
    return read
