"""A stand-in for `turn.true_count`, which finds the counts at which a function's answer changes.

It is worked out at the lowest count of a *run*, and each comparison cuts the run short where its
result would differ. So one call of the function answers for the whole run, whatever its thresholds.
"""

import math
import numbers
import operator
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NoReturn, TypeAlias

import numpy as np

from ..core.options import MOST_DECKS
from ..strategy.stand_ins import Watch

# Each is an operation with its other operands. None may turn back as the count rises.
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


def _question(operation: Callable[..., Any]) -> Callable[..., Any]:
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

    __lt__, __le__ = _question(operator.lt), _question(operator.le)
    __gt__, __ge__ = _question(operator.gt), _question(operator.ge)
    __int__, __float__, __index__ = _question(int), _question(float), _question(operator.index)
    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(lambda count, other: other - count)
    __truediv__, __floordiv__ = _arithmetic(operator.truediv), _arithmetic(operator.floordiv)
    __neg__, __pos__ = _arithmetic(operator.neg), _arithmetic(operator.pos)
    __floor__, __ceil__ = _arithmetic(math.floor), _arithmetic(math.ceil)
    __round__, __trunc__ = _arithmetic(round), _arithmetic(math.trunc)
    __mod__ = __rmod__ = __pow__ = __rpow__ = __rtruediv__ = __rfloordiv__ = _refuse
    __getattr__ = __repr__ = __format__ = _refuse
