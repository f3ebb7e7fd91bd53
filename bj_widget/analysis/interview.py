"""Turning a user's function into a table, by asking it about every hand."""

import math
import numbers
import operator
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import cycle, islice
from typing import Any, NamedTuple, NoReturn, TypeAlias, cast

import numpy as np

from ..core.asking import Function, Where, checked_insurance, checked_move
from ..core.cards import VALUES, Card
from ..core.hands import Hand
from ..core.moves import (
    ANSWERS,
    DOUBLE,
    HIT,
    PLAYS,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    explain,
    obstacle,
)
from ..core.options import MOST_DECKS
from ..core.rules import Rules
from ..core.turn import Turn
from ..text.words import listed
from .cells import OFFERS, OPENINGS, ROWS, Moves, actions_of, completed, offers, row_of
from .hand_arrays import CARDS


class NotInATable(BaseException):
    """A function depends on more than a table holds. Its `except Exception` cannot catch this."""


class Watch:
    """Notes the first thing that a function read and no table holds."""

    def __init__(self) -> None:
        self._read: str | None = None

    def refuse(self, what: str) -> NoReturn:
        self._read = self._read or what
        raise NotInATable(what)

    @contextmanager
    def asking(self) -> Iterator[None]:
        """Raises `NotInATable` at its end, even if a bare `except` hid the first."""
        try:
            yield
        finally:
            if self._read:
                raise NotInATable(self._read)


class StandIn:
    """Has only these `facts` of the `real` class. `name` is how a function would write it."""

    def __init__(self, watch: Watch, name: str, real: type, **facts: object) -> None:
        vars(self).update(facts)
        self._watch, self._name, self._real = watch, name, real

    def __getattr__(self, name: str) -> Any:
        if hasattr(self._real, name):
            self._watch.refuse(f"{self._name}.{name}")
        raise AttributeError(f"{self._real.__name__!r} object has no attribute {name!r}")

    def __getitem__(self, index: object) -> NoReturn:
        advice = "For a policy that takes an observation, use bj_widget.gym.chart_of."
        raise TypeError(f"{self._real.__name__!r} object is not subscriptable. {advice}")

    def used_whole(self, *_: object) -> NoReturn:
        self._watch.refuse(self._name)

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __repr__ = used_whole
    __bool__ = __iter__ = used_whole


class SomeCards(StandIn):
    """A hand, or its tuple of cards. They may be counted, but not looked at."""

    def __init__(self, watch: Watch, real: type, size: int, **facts: object) -> None:
        super().__init__(watch, "the exact cards", real, **facts)
        self._size = size

    def __len__(self) -> int:
        return self._size

    __getitem__ = __add__ = __radd__ = __mul__ = __rmul__ = StandIn.used_whole


# A stand-in for `turn.true_count`, which finds the counts at which a function's answer changes.
#
# It is worked out at the lowest count of a *run*, and each comparison cuts the run short where its
# result would differ. So one call of the function answers for the whole run, whatever its
# thresholds.

# Each is an operation with its other operands. All must be monotonic in the count.
Steps: TypeAlias = tuple[tuple[Any, ...], ...]


@cache
def every_true_count() -> list[float]:
    """In order. A deck has 20 low cards and 20 high ones, which bounds the running count."""
    running = np.arange(-20 * MOST_DECKS, 20 * MOST_DECKS + 1)[:, None]
    unseen = np.arange(1, 52 * MOST_DECKS + 1)
    counts: list[float] = np.unique((52 * running / unseen)[abs(running) <= unseen]).tolist()
    return counts


class Run:
    """The counts from `start`, as places in `every_true_count`. `stop` is None if it has no end."""

    def __init__(self, start: int, watch: Watch) -> None:
        self.start, self.watch = start, watch
        self.stop: int | None = None

    def result(self, steps: Steps) -> Any:
        result, stop = _first_run(steps, self.start)
        if stop < (self.stop or len(every_true_count())):
            self.stop = stop
        return result


@lru_cache(maxsize=10_000)
def _first_run(steps: Steps, start: int) -> tuple[Any, int]:
    def worked_out(count: Any) -> Any:
        for operation, *operands in steps:
            count = operation(count, *operands)
        return count

    counts = every_true_count()
    first = worked_out(counts[start])
    return first, bisect_left(counts, True, start, key=lambda count: worked_out(count) != first)


def _arithmetic(operation: Callable[..., Any]) -> Callable[..., "TrueCount"]:
    """An operation whose result is a stand-in too."""
    return lambda count, *operands: TrueCount(count._run, count._then(operation, *operands))


def _real_result(operation: Callable[..., Any]) -> Callable[..., Any]:
    """An operation that needs a real result."""
    return lambda count, *operands: count._run.result(count._then(operation, *operands))


class TrueCount:
    def __init__(self, run: Run, steps: Steps = ()) -> None:
        self._run, self._steps = run, steps

    def _then(self, operation: Callable[..., Any], *operands: object) -> Steps:
        if not all(isinstance(each, numbers.Real) and not math.isnan(each) for each in operands):
            self._refuse()
        return (*self._steps, (operation, *operands))

    def _refuse(self, *_: object) -> NoReturn:
        self._run.watch.refuse("the exact true count")

    def __eq__(self, other: object) -> bool:
        return bool(self >= other and self <= other)

    def __hash__(self) -> int:
        return hash(self._run.result(self._steps))

    def __bool__(self) -> bool:
        return self != 0

    def __abs__(self) -> "TrueCount":
        return self if self >= 0 else -self

    __lt__, __le__ = _real_result(operator.lt), _real_result(operator.le)
    __gt__, __ge__ = _real_result(operator.gt), _real_result(operator.ge)
    __int__, __float__, __index__ = (
        _real_result(int),
        _real_result(float),
        _real_result(operator.index),
    )
    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(lambda count, other: other - count)
    __truediv__, __floordiv__ = _arithmetic(operator.truediv), _arithmetic(operator.floordiv)
    __neg__, __pos__ = _arithmetic(operator.neg), _arithmetic(operator.pos)
    __floor__, __ceil__ = _arithmetic(math.floor), _arithmetic(math.ceil)
    __round__, __trunc__ = _arithmetic(round), _arithmetic(math.trunc)
    __mod__ = __rmod__ = __pow__ = __rpow__ = __rtruediv__ = __rfloordiv__ = _refuse
    __getattr__ = __repr__ = __format__ = _refuse


class Holding(NamedTuple):
    """What a function is told of a decision. Each fact that is None is refused if it is read."""

    total: int
    soft: bool
    pair: bool
    legal_actions: tuple[Action, ...]
    rules: Rules
    up_value: int
    up_rank: str | None = None
    cards: int | None = None  # How many.
    label: str | None = None
    from_split: bool | None = None


def ask(function: Function, holding: Holding, where: Where, count: Run | None = None) -> Action:
    """The function's move, or `NotInATable`. With a `count`, it may read the true count too."""
    watch = count.watch if count else Watch()
    facts: dict[str, Any] = {name: f for name, f in holding._asdict().items() if f is not None}
    up = {name: facts.pop(f"up_{name}") for name in ("value", "rank") if f"up_{name}" in facts}
    facts["up"] = StandIn(watch, "turn.up", Card, **up)
    if size := facts.pop("cards", None):
        hand = {"total": holding.total, "soft": holding.soft, "label": facts.pop("label")}
        facts["hand"] = SomeCards(watch, Hand, size, cards=SomeCards(watch, tuple, size), **hand)
    if count:
        facts["true_count"] = TrueCount(count)
    checked = checked_insurance if holding.legal_actions == ANSWERS else checked_move
    with watch.asking():
        return checked(function, cast(Turn, StandIn(watch, "turn", Turn, **facts)), where)


# Making a chart. The function need not be plain, since it is asked several times about each cell.

TIMES_ASKED = 4  # Once for each rank that is worth ten.
_RANKS_WORTH = [[rank for rank in VALUES if VALUES[rank] == card.value] for card in CARDS]
_SOMETIMES_NOT = {
    HIT: "when it is a split ace, which gets one card only",
    DOUBLE: "after a hit, without the cash for it, or where the rules forbid it after a split",
    SPLIT: "once the player has as many hands as the rules allow, or no cash for another",
    SURRENDER: "after a hit or a split",
}


def tabulate(strategy: Function, rules: Rules) -> Moves:
    moves = np.full((len(ROWS), len(CARDS), OFFERS), PLAYS.index(STAND), dtype=np.int8)
    try:
        for row, possible in offers(rules).items():
            for up in range(len(CARDS)):
                for offer in possible:
                    moves[row, up, offer] = _move_in(strategy, _Cell(row, up, rules), offer)
    except NotInATable as read:
        advice = (
            "The up card is a Card, and never equals a number or text: use turn.up.value."
            if str(read) == "turn.up"
            else "`simulate` can still run it as it is."
        )
        raise ValueError(
            f"The strategy reads {read}, so it cannot be a chart. A chart depends only on total, "
            f"soft, pair, legal_actions, rules and the up card. {advice}"
        ) from None
    return completed(moves, rules)


class _Cell(NamedTuple):
    row: int
    up: int
    rules: Rules

    def hand(self) -> str:
        return f"{ROWS[self.row]} against {CARDS[self.up].rank}"

    def why_not(self, action: Action) -> str:
        if action in actions_of(offers(self.rules)[self.row][0]):
            return f"This hand can usually {action}, but it cannot {_SOMETIMES_NOT[action]}."
        hands = (hand for hand in OPENINGS if row_of(hand, self.rules) == self.row)
        hand = next(hands, Hand("10 8 2"))  # Hard 20 may need three cards.
        rule = obstacle(action, self.rules, hand, hands=1, can_pay=True) or ""
        return explain(rule, self.rules, "the player", hand, bet=0, cash=0)


def _move_in(strategy: Function, place: _Cell, offer: int) -> int:
    row, up = ROWS[place.row], place.up
    kind, total = row.unsplit
    holding = Holding(
        total, kind == "soft", row.kind == "pair", actions_of(offer), place.rules, CARDS[up].value
    )
    ranks = islice(cycle(_RANKS_WORTH[up]), TIMES_ASKED)
    answers = {ask(strategy, holding._replace(up_rank=rank), place) for rank in ranks}
    if len(answers) > 1:
        raise ValueError(
            f"The strategy's answers vary: for {place.hand()} it said {listed(sorted(answers))}. "
            "A chart has one move for each hand. `simulate` can still run it as it is."
        )
    return PLAYS.index(answers.pop())
