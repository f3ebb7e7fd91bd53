"""Sharing a table between threads and listeners, one whole move at a time."""

import copy
import threading
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, NoReturn, TypeAlias

from ..core.counting import Count
from ..core.moves import Action, IllegalMove
from ..core.turn import Turn
from ..text.reports import FlatRow
from .events import Chooser, Event, Moved
from .snapshot import LOG_LINES_SHOWN, Snapshot
from .table import Table

Change: TypeAlias = Callable[..., None]  # It is given the table first, like a method of `Table`.


class Moment(NamedTuple):
    """An event, and the table just after it."""

    event: Event
    snapshot: Snapshot


class Decision(NamedTuple):
    round: int
    name: str
    turn: Turn
    action: Action
    by: Chooser


class Move(NamedTuple):
    """All that followed from one request, such as a deal and the bots' play after it."""

    before: Snapshot
    moments: tuple[Moment, ...]
    after: Snapshot
    change: Change
    arguments: tuple[Any, ...]

    def decisions(self) -> Iterator[Decision]:
        snapshot = self.before
        for event, after_event in self.moments:
            if isinstance(event, Moved) and snapshot.turn:
                yield Decision(snapshot.round, event.name, snapshot.turn, event.action, event.by)
            snapshot = after_event


class Host:
    """Holds a table's lock, its subscribers and its listeners.

    A subscriber is called with each `Event` at once, and a listener with the `Move` at its end.

    A drill or a scenario says what happens `instead` of some of the table's changes:
    `{Table.join: refuse("There is one seat.")}`.
    """

    def __init__(self, table: Table, instead: Mapping[Change, Change] | None = None) -> None:
        self.table, self._instead = table, instead or {}
        # A notebook can run a button's callback on one thread while a cell runs on another.
        self.lock = threading.RLock()
        self._moving = False
        self._listeners: dict[object, Callable[[Move], object]] = {}
        self._failure: BaseException | None = None
        self.before_move: Callable[[], object] | None = None  # It may raise to refuse it.
        self.after_move: Callable[[], object] | None = None  # It may call `move` again.

    def snapshot(self) -> Snapshot:
        with self.lock:
            return self.table.snapshot()

    def board(self, system: Count | None = None) -> str:
        with self.lock:
            log = self.table.log.last_lines(LOG_LINES_SHOWN)
            return self.table.snapshot().board(log, system)

    def recent_events(self, count: int) -> list[Event]:
        with self.lock:
            return self.table.log.last(count)

    def last_round(self, up_to: int) -> list[FlatRow]:
        with self.lock:
            return self.table.history.last_round(up_to)

    def replace_table(self, table: Table) -> None:
        """Subscribers and listeners follow the new one."""
        with self.lock:
            table.log.readers, self.table = self.table.log.readers, table

    def subscribe(self, callback: Callable[[Event], object]) -> Callable[[], None]:
        return _enrol(self.table.log.readers, partial(self._call, callback))

    def listen(self, callback: Callable[[Move], object]) -> Callable[[], None]:
        return _enrol(self._listeners, partial(self._call, callback))

    def move(self, change: Change, *args: object) -> None:
        """Make one change to the table: all of it, or none."""
        with self.lock:
            if self._moving:
                raise IllegalMove(
                    "The game is in the middle of a move, so a subscriber or a strategy cannot "
                    "make another. A strategy returns its move instead."
                )
            if self.before_move:
                self.before_move()
            try:
                self._moving, self._failure = True, None
                if self._listeners:
                    self._change_and_tell(change, args)
                else:
                    self._change(change, args)
            finally:
                self._moving, failure = False, self._failure
                if self.after_move:
                    self.after_move()
            if failure:
                failure.add_note("A subscriber raised this. The move was played in full.")
                raise failure

    def _change(self, change: Change, args: tuple[object, ...]) -> None:
        try:
            self._instead.get(change, change)(self.table, *args)
            self.table.commit()
        except BaseException:
            self.table.undo("The move was interrupted")
            raise

    def _change_and_tell(self, change: Change, args: tuple[object, ...]) -> None:
        before, moments = self.table.snapshot(), list[Moment]()
        readers = self.table.log.readers
        made = False
        try:
            readers[self] = lambda event: moments.append(Moment(event, self.table.snapshot()))
            self._change(change, args)
            made = True
        finally:
            readers.pop(self, None)
            if made or moments:  # Otherwise it was refused, and there is nothing to tell.
                move = Move(before, tuple(moments), self.table.snapshot(), change, args)
                for listener in list(self._listeners.values()):
                    listener(move)

    def _call(self, callback: Callable[[Any], object], news: object) -> None:
        """If a callback raises an error, finish the move first, and raise it afterwards."""
        try:
            callback(news)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._failure = self._failure or error

    def __deepcopy__(self, memo: dict[int, Any]) -> "Host":
        """Copy only the table: no listeners, and none of the `instead` overrides."""
        with self.lock:
            table = copy.deepcopy(self.table, memo)
        table.awaiting = None
        table.resume()
        return Host(table)

    def __reduce__(self) -> tuple[type["Host"], tuple[Table]]:
        return Host, (copy.deepcopy(self).table,)


def refuse(why: str) -> Change:
    def refusal(*_: object) -> NoReturn:
        raise IllegalMove(why)

    return refusal


def _enrol(callbacks: dict[object, Any], callback: Callable[[Any], object]) -> Callable[[], None]:
    ticket = object()
    callbacks[ticket] = callback

    def leave() -> None:
        callbacks.pop(ticket, None)

    return leave
