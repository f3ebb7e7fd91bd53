"""Keeping the browser and the controls in step with a game."""

import threading
from collections import deque
from collections.abc import Callable

from ..game.board import board
from ..game.events import Event
from ..game.host import Host, Moment, Move
from ..teaching.replay import Replay
from .frames import Frame, Json, changes, frame_of
from .parts import Panel, Parts
from .throttle import Throttle

LOG_LINES_SENT = 30


class Publisher:
    """Listens to whole moves, and sends each as a numbered batch of frames to play in time.

    It draws only on what it has heard, so it never waits for the game.
    """

    def __init__(self, host: Host) -> None:
        self.parts = Parts(self.answer)
        self.replay = Replay()
        self.show_count = False
        self._host, self._seen = host, host.snapshot()
        self._lock = threading.RLock()  # Clicks, cells and the throttle may each have a thread.
        self._send: Callable[[Json], None] | None = None
        self._panels: list[Panel] = []
        self._unsent: list[Moment] = []
        self._log: deque[Event] = deque(maxlen=LOG_LINES_SENT)
        self._skipped = False
        self._batches = self._answers = 0
        self._clicking: set[int] = set()  # The threads that are acting on a click.
        self._throttle = Throttle(self._publish)
        self._stop_listening = host.listen(self._hear)

    def open(self, send: Callable[[Json], None], panels: list[Panel]) -> None:
        self._send, self._panels = send, panels
        self._publish()

    def close(self) -> None:
        self._stop_listening()
        with self._lock:
            self._send = None
            self._throttle.cancel()
            self.parts.close()

    def board(self) -> str:
        with self._lock:
            if moment := self.replay.moment:
                return board(moment.seen, self.replay.caption, self.show_count)
        return self._host.board(self.show_count)

    def step(self, steps: int) -> None:
        with self._lock:
            self.replay.move(steps)
            self.changed()

    def changed(self) -> None:
        """Show the table again, unless a click is about to, or the browser is being flooded."""
        with self._lock:
            if self._send is None or threading.get_ident() in self._clicking:
                return
            self.parts.problem = ""
            if self._throttle.allows():
                self._publish()
            else:
                self._unsent, self._skipped = [], True

    def catch_up(self) -> None:
        if self._skipped:
            self._publish()

    def answer(self, click: Callable[[], object]) -> None:
        """Act on a click. The browser takes no other until it hears back, whatever happens."""
        try:
            self._clicking.add(threading.get_ident())
            self.parts.problem = ""
            click()
        except Exception as error:
            self.parts.report(error)
        finally:
            with self._lock:
                self._clicking.discard(threading.get_ident())
                self._answers += 1
                self._publish()

    def _hear(self, move: Move) -> None:
        with self._lock:
            self._seen = move.after
            self._unsent += move.moments
            self._log.extend(event for event, _ in move.moments)
            self.replay.record(move)
            self.changed()

    def _publish(self) -> None:
        with self._lock:
            self._throttle.cancel()
            if self._send is None:
                return
            frames = [frame_of(moment) for moment in self._unsent]
            moment = self.replay.moment
            frames.append(Frame("still", "", moment.seen if moment else self._seen))
            self._batches += 1
            batch = {
                "number": self._batches,
                "changes": list(changes(frames, self.replay.caption, self.show_count)),
                "log": [{"kind": event.kind, "text": event.text} for event in self._log],
                "skipped": self._skipped,
                "answers": self._answers,
            }
            self._unsent, self._skipped = [], False
            # The cards go first: the browser masks the controls while it deals them.
            self._send(batch)
            self.parts.refresh(self._panels, self._seen)
