"""A number that steps with the count, such as a bet or how many hands to play."""

from collections.abc import Callable, Mapping
from functools import cached_property

from ..core.counting import HIGHEST_COUNT
from ..text.inputs import whole_number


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

    def at(self, count: float) -> int:
        reached = (value for start, value in reversed(self.steps.items()) if count >= start)
        return next(reached, self.steps[min(self.steps)])

    @cached_property
    def at_every_count(self) -> list[int]:
        """At each whole count, from the lowest."""
        return [self.at(count) for count in range(-HIGHEST_COUNT, HIGHEST_COUNT + 1)]
