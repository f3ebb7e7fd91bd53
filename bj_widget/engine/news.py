"""Keeping the log, and telling subscribers."""

from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Any, TypeVarTuple

from .events import Event

LOG_LINES = 1_000

Facts = TypeVarTuple("Facts")


class News:
    """Passes each event on, and says when a whole move is over."""

    def __init__(self) -> None:
        self._told: deque[tuple[Callable[..., Event], tuple[object, ...]]] = deque(maxlen=LOG_LINES)
        self.after_move: Callable[[], None] | None = None
        self._subscribers: dict[object, Callable[[Event], object]] = {}
        self._failure: Exception | None = None

    def subscribe(self, callback: Callable[[Event], object]) -> Callable[[], None]:
        if not callable(callback):
            raise TypeError(f"subscribe needs a function that takes an event, not {callback!r}.")
        ticket = object()
        self._subscribers[ticket] = callback

        def unsubscribe() -> None:
            self._subscribers.pop(ticket, None)

        return unsubscribe

    def tell(self, kind: Callable[[*Facts], Event], *facts: *Facts) -> None:
        """Announce `kind(*facts)`. The event is built only for a reader, as most have none."""
        self._told.append((kind, facts))
        if self._subscribers:
            event = kind(*facts)
            for callback in list(self._subscribers.values()):
                try:
                    callback(event)
                except Exception as error:
                    # Raising here would leave the round half played.
                    self._failure = self._failure or error

    def end_move(self) -> None:
        failure, self._failure = self._failure, None
        if self.after_move:
            self.after_move()
        if failure:
            failure.add_note("A subscriber raised this. The move itself was played in full.")
            raise failure

    def last_events(self, count: int) -> list[Event]:
        return [kind(*facts) for kind, facts in islice(reversed(self._told), count)][::-1]

    def last_lines(self, count: int) -> list[str]:
        return [event.text for event in self.last_events(count)]

    def __getstate__(self) -> dict[str, Any]:
        # A copy of a game must not draw on the original's table.
        return vars(self) | {"_subscribers": {}, "after_move": None}
