"""What has happened at a table."""

from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVarTuple

from .events import Event

LOG_LINES = 1_000

Details = TypeVarTuple("Details")


class Log:
    """Keeps the latest events, and passes each to its readers as it happens."""

    def __init__(self) -> None:
        self._entries: deque[tuple[Callable[..., Event], tuple[object, ...]]]
        self._entries = deque(maxlen=LOG_LINES)
        self.readers: dict[object, Callable[[Event], object]] = {}

    def add(self, kind: Callable[[*Details], Event], *facts: *Details) -> None:
        """Note `kind(*facts)`. The event is built only for a reader, as most have none."""
        self._entries.append((kind, facts))
        if self.readers:
            event = kind(*facts)
            for read in list(self.readers.values()):
                read(event)

    def last(self, count: int) -> list[Event]:
        return [kind(*facts) for kind, facts in islice(reversed(self._entries), count)][::-1]

    def last_lines(self, count: int) -> list[str]:
        return [event.text for event in self.last(count)]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"readers": {}}  # They follow the original, and not a copy.
