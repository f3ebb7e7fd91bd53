"""Stand-ins for a `Turn` and its parts, with which a function is asked about many hands at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn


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
