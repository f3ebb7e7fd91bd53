"""Turning a user's function into a table, by asking it about every hand."""

import builtins
import dis
import math
import numbers
import operator
from bisect import bisect_left
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import cycle, islice, product
from types import CodeType, FunctionType, ModuleType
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
from ..core.strategy import Playbook
from ..core.turn import Turn
from ..text.words import listed
from .cells import OPENINGS, ROWS, Moves, actions_of, always, cell_name, completed, offers, row_of
from .hand_arrays import CARDS, UPS


class NotInATable(BaseException):
    """A function depends on more than a table holds. Its `except Exception` cannot catch this."""


class Watch:
    """Records the first fact that a function read which cannot go in a table."""

    def __init__(self) -> None:
        self.read: str | None = None

    def refuse(self, what: str) -> NoReturn:
        self.read = self.read or what
        raise NotInATable(what)


class StandIn:
    """A fake of the `real` class, with only these attributes. `name` is for the error message."""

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

    def __init__(self, start: int) -> None:
        self.start, self.watch = start, Watch()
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
    __int__, __float__ = _real_result(int), _real_result(float)
    __index__ = _real_result(operator.index)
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
    up = {"value": facts.pop("up_value")}
    if holding.up_rank:
        up["rank"] = facts.pop("up_rank")
    facts["up"] = StandIn(watch, "turn.up", Card, **up)
    if size := facts.pop("cards", None):
        hand = {"total": holding.total, "soft": holding.soft, "label": facts.pop("label")}
        facts["hand"] = SomeCards(watch, Hand, size, cards=SomeCards(watch, tuple, size), **hand)
    if count:
        facts["true_count"] = TrueCount(count)
    checked = checked_insurance if holding.legal_actions == ANSWERS else checked_move
    try:
        return checked(function, cast(Turn, StandIn(watch, "turn", Turn, **facts)), where)
    finally:
        if watch.read:  # A bare `except` in the function may have hidden the first refusal.
            raise NotInATable(watch.read)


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
    moves = always(STAND)
    try:
        for row, possible in offers(rules).items():
            for up, offer in product(UPS, possible):
                moves[row, up, offer] = _move_in(strategy, row, up, offer, rules)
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


def _move_in(strategy: Function, row: int, up: int, offer: int, rules: Rules) -> int:
    (kind, total), is_pair = ROWS[row].unsplit, ROWS[row].kind == "pair"
    holding = Holding(total, kind == "soft", is_pair, actions_of(offer), rules, CARDS[up].value)
    where = Where(cell_name(row, up), partial(_why_not, row, rules))
    ranks = islice(cycle(_RANKS_WORTH[up]), TIMES_ASKED)
    answers = {ask(strategy, holding._replace(up_rank=rank), where) for rank in ranks}
    if len(answers) > 1:
        raise ValueError(
            f"The strategy's answers vary: for {where.hand} it said {listed(sorted(answers))}. "
            "A chart has one move for each hand. `simulate` can still run it as it is."
        )
    return PLAYS.index(answers.pop())


def _why_not(row: int, rules: Rules, action: Action) -> str:
    if action in actions_of(offers(rules)[row][0]):
        return f"This hand can usually {action}, but it cannot {_SOMETIMES_NOT[action]}."
    hands = (hand for hand in OPENINGS if row_of(hand, rules) == row)
    hand = next(hands, Hand("10 8 2"))  # Hard 20 may need three cards.
    rule = obstacle(action, rules, hand, hands=1, can_pay=True) or ""
    return explain(rule, rules, "the player", hand, bet=0, cash=0)


# Telling whether a function is *plain*: whether it always gives one answer to one turn.
#
# Calling it could never show that, and would disturb one that keeps state. So its bytecode is read
# instead, with all that the code can reach. Whatever is not known to be harmless is refused.

_VALUES = {type(None), bool, int, float, str, range, Fraction, Decimal, Action, Rules}
_HARMLESS = [
    *(abs, all, any, bool, dict, enumerate, filter, float, frozenset, int, iter, len, list, map),
    *(max, min, next, range, reversed, round, set, sorted, str, sum, tuple, zip),
    *(Exception, IndexError, KeyError, ValueError, Action, math.ceil, math.floor, math.trunc),
]
_NEVER = {
    **dict.fromkeys(["STORE_GLOBAL", "DELETE_GLOBAL"], "changes a global variable"),
    **dict.fromkeys(["STORE_ATTR", "DELETE_ATTR"], "changes an attribute"),
    **dict.fromkeys(["LOAD_BUILD_CLASS", "MATCH_CLASS"], "works with classes"),
    "IMPORT_NAME": "has an import inside it",
}
_BY_INDEX = {"STORE_SUBSCR", "DELETE_SUBSCR", "STORE_SLICE"}
# The methods, operators and instructions that change each kind of container.
_CHANGES: dict[type, set[str]] = {
    list: {*dir(list), "+=", "*=", *_BY_INDEX} - {"copy", "count", "index"},
    dict: {*dir(dict), "|=", *_BY_INDEX} - {"copy", "get", "items", "keys", "values"},
    set: {*dir(set), "|=", "&=", "-=", "^="} - {*dir(frozenset)},
}


class PlainFunction:
    """Raises `NotInATable`, with the reason, unless the function is plain.

    `attributes` are those that its code names, so it can read no others.
    """

    def __init__(self, function: object) -> None:
        self.attributes: set[str] = set()
        self._operations: set[str] = set()
        self._reached: dict[int, tuple[str, Any]] = {}  # By id, each with a name for it.
        self._modules: list[ModuleType] = []
        waiting = [(getattr(function, "__name__", "an object"), function)]
        while waiting:
            name, thing = waiting.pop()
            if id(thing) not in self._reached:
                self._reached[id(thing)] = name, thing
                waiting += self._parts_of(name, thing)
            waiting = waiting or self._new_parts_of_modules()
        if "MATCH_SEQUENCE" in self._operations and "cards" in self.attributes:
            raise NotInATable("reads the exact cards")  # A stand-in would just fail to match.
        for name, thing in self._reached.values():
            if _CHANGES.get(type(thing), set()) & (self.attributes | self._operations):
                raise NotInATable(f"may change `{name}`, which lasts from one call to the next")

    def _parts_of(self, name: str, thing: Any) -> list[tuple[str, object]]:
        kind = type(thing)
        numpy_number = kind.__module__ == "numpy" and isinstance(thing, numbers.Real)
        if kind in _VALUES or numpy_number or isinstance(thing, Playbook):
            return []
        if any(thing is harmless for harmless in _HARMLESS):
            return []
        if kind in (tuple, list, set, frozenset):
            return [(name, item) for item in thing]
        if kind is dict:
            return [(name, item) for item in (*thing, *thing.values())]
        if kind is partial:
            return [(name, item) for item in (thing.func, *thing.args, *thing.keywords.values())]
        if kind is ModuleType:
            self._modules.append(thing)
            return []
        if kind is FunctionType:
            return list(self._parts_of_function(thing))
        raise NotInATable(f"uses `{name}`, which may keep state, print or draw random numbers")

    def _parts_of_function(self, function: FunctionType) -> Iterator[tuple[str, object]]:
        code = function.__code__
        defaults = reversed(function.__defaults__ or ())
        yield from zip(reversed(code.co_varnames[: code.co_argcount]), defaults, strict=False)
        yield from (function.__kwdefaults__ or {}).items()
        yield from vars(function).items()
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            try:
                yield name, cell.cell_contents
            except ValueError:
                raise NotInATable(f"uses `{name}`, which has no value yet") from None
        for step in instructions(code):
            name = step.argval
            if step.opname in _NEVER:
                raise NotInATable(_NEVER[step.opname])
            if step.opname in ("STORE_DEREF", "DELETE_DEREF") and name in code.co_freevars:
                raise NotInATable(f"changes `{name}`, which lasts from one call to the next")
            if step.opname == "LOAD_GLOBAL":
                yield name, function.__globals__.get(name, vars(builtins).get(name))
            if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                if name.startswith("_") or name == "save":  # A chart's `save` writes a file.
                    raise NotInATable(f"uses `{name}`")
                self.attributes.add(name)
            self._operations.add(step.argrepr if step.opname == "BINARY_OP" else step.opname)

    def _new_parts_of_modules(self) -> list[tuple[str, object]]:
        """Of a module, only what the code names can be used."""
        return [
            (f"{module.__name__}.{name}", part)
            for module in self._modules
            for name in sorted(self.attributes)
            if id(part := getattr(module, name, None)) not in self._reached
        ]


def is_plain(function: object) -> bool:
    try:
        PlainFunction(function)
    except NotInATable:
        return False
    return True


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of its lambdas, comprehensions and inner functions too."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from instructions(constant)
