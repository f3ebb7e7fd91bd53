"""Keeping the browser and the controls in step with a game."""

import threading
from collections import deque
from collections.abc import Callable

from ...core.counting import System
from ...game.board import board
from ...game.host import Host, Move
from ...teaching.replay import Replay
from ..controls.parts import Panel, Parts
from .frames import Frame, Json, changes, frames_of
from .throttle import THROTTLE

# A new view is sent the whole of the last round, and at least the fewest lines.
FEWEST_LINES, MOST_LINES = 12, 400


class Publisher:
    """Listens to whole moves, and sends each as a numbered batch of frames to play in time.

    It draws only on what it has heard, so it never waits for the game.
    """

    def __init__(self, host: Host) -> None:
        self.parts = Parts(self.answer)
        self.replay = Replay()
        self.count_shown: System | None = None
        self._host, self._snapshot = host, host.snapshot()
        self._lock = threading.RLock()  # Clicks, cells and the throttle may each have a thread.
        self._send: Callable[[Json], None] | None = None
        self._panels: list[Panel] = []
        self._unsent: list[Frame] = []
        self._lines_this_round = 0
        self._log: deque[Frame] = deque(maxlen=MOST_LINES)
        self._skipped = False
        self._batches = self._answers = 0
        self._clicking: set[int] = set()  # The threads that are acting on a click.
        self._sent_all: Callable[[], None] = lambda: None
        self._stop_listening = host.listen(self._hear)

    def open(
        self, send: Callable[[Json], None], panels: list[Panel], then: Callable[[], None]
    ) -> None:
        """Start sending batches. `then` is called whenever the panels have been refreshed."""
        self._send, self._panels, self._sent_all = send, panels, then
        self._publish()

    def close(self) -> None:
        self._stop_listening()
        with self._lock:
            self._send, self._panels = None, []
            THROTTLE.cancel(self._publish)
            self.parts.close()

    def board(self) -> str:
        with self._lock:
            if moment := self.replay.moment:
                return board(moment.snapshot, self.replay.caption, self.count_shown)
        return self._host.board(self.count_shown)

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
            if THROTTLE.allows(self._publish):
                self._publish()
            else:
                self._unsent, self._skipped = [], True

    def catch_up(self) -> None:
        if self._skipped:
            self._publish()

    def answer(self, click: Callable[[], object]) -> None:
        """Act on a click. The browser takes no other until it hears back, whatever happens."""
        thread = threading.get_ident()
        outermost = thread not in self._clicking  # One click may set off another.
        try:
            self._clicking.add(thread)
            self.parts.problem = ""
            click()
        except Exception as error:
            self.parts.report(error)
        finally:
            if outermost:
                with self._lock:
                    self._clicking.discard(thread)
                    self._answers += 1
                    self._publish()

    def _hear(self, move: Move) -> None:
        with self._lock:
            self._snapshot = move.after
            for frame in frames_of(move):
                self._unsent.append(frame)
                if frame.text:
                    self._log.append(frame)
                    self._lines_this_round += 1
                if frame.kind == "round":
                    self._lines_this_round = 1
            self.replay.record(move)
            self.changed()

    def _publish(self) -> None:
        with self._lock:
            THROTTLE.cancel(self._publish)
            if self._send is None:
                return
            moment = self.replay.moment
            snapshot = moment.snapshot if moment else self._snapshot
            frames = [*self._unsent, Frame("still", "", snapshot)]
            log = list(self._log)[-max(self._lines_this_round, FEWEST_LINES) :]
            self._batches += 1
            batch = {
                "number": self._batches,
                "changes": list(changes(frames, self.replay.caption, self.count_shown)),
                "log": [{"kind": frame.kind, "text": frame.text} for frame in log],
                "skipped": self._skipped,
                "answers": self._answers,
            }
            self._unsent, self._skipped = [], False
            # The cards go first: the browser masks the controls while it deals them.
            self._send(batch)
            self.parts.refresh(self._panels, self._snapshot, replaying=moment is not None)
            self._sent_all()
