"""Keeping the browser, the controls and the traits in step with a game."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from ..core.counting import Count
from ..core.moves import SPLIT
from ..core.payouts import BLACKJACK, PUSH, WIN, Outcome
from ..core.rules import felt_lines
from ..core.stakes import Stakes
from ..game.events import Moved
from ..game.host import Host, Move
from ..game.replay import Replay
from ..game.snapshot import LOG_LINES_SHOWN, HandView, SeatView, Snapshot
from ..text.money import dollars
from .controls import Controls

# Timers, and keeping loops of moves from flooding the browser.
#
# Jupyter's server drops messages that come too fast, and the last one may be among them. Its limit
# is for the whole kernel, so all tables share one throttle.

BURST = 80  # Moves sent one by one, which is more than a full table's round takes.
PER_SECOND = 16  # A move is about ten messages, and the server allows 1,000 a second.

Send: TypeAlias = Callable[[], None]


def later(seconds: float, call: Callable[[], object]) -> None:
    """Use the kernel's event loop if there is one, and otherwise a timer's thread."""
    try:
        asyncio.get_running_loop().call_later(seconds, call)
    except RuntimeError:
        timer = threading.Timer(seconds, call)
        timer.daemon = True
        timer.start()


class Throttle:
    """A token bucket. A sender that it refuses is called back soon."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tokens = float(BURST)
        self._filled = time.monotonic()
        self._waiting: dict[Send, None] = {}  # In the order that they were refused.
        self._timer: threading.Timer | None = None

    def allows(self, send: Send) -> bool:
        with self._lock:
            if not self._timer and self._take_token():
                return True
            if not (self._timer or self._waiting):
                self._start_timer()
            self._waiting[send] = None
            return False

    def cancel(self, send: Send) -> None:
        """Cancel a pending send."""
        with self._lock:
            self._waiting.pop(send, None)

    def _take_token(self) -> bool:
        now = time.monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._filled) * PER_SECOND)
        self._filled = now
        allowed = self._tokens >= 1
        self._tokens = max(self._tokens - 1, 0)
        return allowed

    def _start_timer(self) -> None:
        """The timer is a thread, because a running cell blocks the event loop."""
        timer = threading.Timer(1 / PER_SECOND, self._serve_next)
        timer.daemon = True
        try:
            timer.start()
            self._timer = timer
        except RuntimeError:  # Python in a browser has no threads. Send when the cell has ended.
            later(1 / PER_SECOND, self._serve_next)

    def _serve_next(self) -> None:
        with self._lock:
            self._timer = None
            if not self._waiting:
                return
            send = next(iter(self._waiting))
            del self._waiting[send]
            self._take_token()
            if self._waiting:
                self._start_timer()
        send()


THROTTLE = Throttle()


# Snapshots as the JSON that the browser draws. Its other half is js/src/playback/types.ts.

Json: TypeAlias = dict[str, Any]

_TONES: dict[Outcome | None, str] = {BLACKJACK: "won", WIN: "won", PUSH: "even"}


class Frame(NamedTuple):
    kind: str
    text: str
    snapshot: Snapshot


def frames_of(move: Move) -> Iterator[Frame]:
    """The shuffle after a round is announced at once, but shown when its cards leave the felt."""
    for event, snapshot in move.moments:
        kind = event.kind
        if isinstance(event, Moved) and event.action is SPLIT:
            kind = "split"
        elif kind == "shuffle" and snapshot.shuffle_due:
            kind = "shuffle-due"
        yield Frame(kind, event.text, snapshot)
        is_refilled = move.before.shuffle_due and snapshot.cards_left > move.before.cards_left
        if kind == "round" and is_refilled:
            yield Frame("shuffle", "", snapshot)


def changes(frames: Iterable[Frame], replay: list[str], system: Count | None) -> Iterator[Json]:
    """The first frame whole, and each later one as what differs from the one before."""
    before: Json = {}
    seats: tuple[SeatView, ...] = ()
    for kind, text, snapshot in frames:
        table = _table(snapshot, system) | {"replay": replay}
        if table["house"] != before.get("house"):
            seats = ()
        yield {key: value for key, value in table.items() if value != before.get(key)} | {
            "kind": kind,
            "text": text,
            "seats": [
                None if seats[i : i + 1] == (seat,) else _seat(seat, snapshot.stakes)
                for i, seat in enumerate(snapshot.seats)
            ],
        }
        before, seats = table, snapshot.seats


def _table(snapshot: Snapshot, system: Count | None) -> Json:
    rules, result = snapshot.rules, snapshot.dealer_result
    corner = [f"Round {snapshot.round}"] if snapshot.round else []
    return {
        "house": {
            "lines": felt_lines(rules),
            "shoeSize": rules.shoe_size,
            "shuffleAt": rules.cut_card,
            "shuffleWords": snapshot.shuffle_point,
        },
        "dealer": {
            "cards": snapshot.dealer_cards,
            "total": snapshot.dealer_total,
            "result": result,
            "tone": "even" if result else "",
            "active": False,
            "bet": 0,
            "net": 0,
            "stake": "",
            "sideBet": "",
        },
        "cardsLeft": snapshot.cards_left,
        "shoeWords": snapshot.cards_in_the_shoe,
        "corner": corner + (snapshot.count_lines(system) if system else []),
    }


def _seat(seat: SeatView, stakes: Stakes) -> Json:
    hands = [_hand(view, stakes) for view in seat.hands]
    if side_bet := seat.side_bet(stakes):
        hands[0]["sideBet"] = side_bet
    return {
        "name": seat.name,
        "standing": stakes.standing(seat.cash, seat.tally),
        "out": seat.out,
        "bot": seat.bot,
        "hands": hands,
    }


def _hand(view: HandView, stakes: Stakes) -> Json:
    result = view.result(stakes)
    tone = _TONES.get(view.outcome or view.claim, "lost")
    return {
        "cards": [str(card) for card in view.hand],
        "total": view.total,
        "result": result,
        "tone": tone if result else "",
        "active": view.active,
        "bet": view.bet,
        "net": stakes.paid(view.net or 0),
        "stake": dollars(view.bet) if view.bet else "",
        "sideBet": "",
    }


# A new view's log has all of the last round, within these limits.
FEWEST_LINES, MOST_LINES = 12, 400
_GRACE = 1.0  # Seconds that a view may be late in saying that its cards have landed.


class Publisher:
    """Listens to whole moves, and sends each as a numbered batch of frames to play in time.

    `snapshot` is the game as it stands. `landed` is the game as far as the player has seen it,
    which lags until the browser has finished animating a click's move.

    It reads only the moves that it is sent, so it never takes the game's lock inside its own.
    """

    def __init__(self, host: Host, speed: int, replay: Replay | None = None) -> None:
        self.controls = Controls(self.answer)
        self.replay, self.speed = replay, speed
        self.count_shown: Count | None = None
        self.on_landing: Callable[[], None] = lambda: None
        self._lock = threading.RLock()  # Clicks, cells and the throttle may each have a thread.
        self._send: Callable[[Json], None] | None = None
        self._unsent: list[Frame] = []
        self._batches = self._answers = 0
        self._clicking: set[int] = set()  # The threads that are acting on a click.
        self._sent_all: Callable[[], None] = lambda: None
        self._is_watched = self._is_dealing = False
        self._awaited_batch, self._seconds_to_deal = 0, 0.0
        self._after_landing: Callable[[], object] | None = None
        self._stop_listening: Callable[[], None] = lambda: None
        self.follow(host)

    def follow(self, host: Host) -> None:
        self._stop_listening()
        self._host = host
        self.start_afresh()
        self._stop_listening = host.listen(self._hear)
        host.after_move = self.after_move

    def start_afresh(self) -> None:
        """Take the game as it stands, with nothing to animate."""
        snapshot, events = self._host.snapshot(), self._host.recent_events(MOST_LINES)
        with self._lock:
            self.snapshot = self.landed = snapshot
            self._in_the_air: deque[Snapshot] = deque()
            self._log = deque((Frame(e.kind, e.text, snapshot) for e in events), maxlen=MOST_LINES)
            kinds = [event.kind for event in reversed(events)]
            self._lines_this_round = kinds.index("round") + 1 if "round" in kinds else 0
            self._unsent, self._skipped = [], self._send is not None

    def open(self, send: Callable[[Json], None], then: Callable[[], None]) -> None:
        """Start sending batches. `then` is called whenever the controls have been refreshed."""
        self._send, self._sent_all = send, then
        self._publish()

    def close(self) -> None:
        """Stop sending, and close the controls. The traits still update after each move."""
        with self._lock:
            self._send = self._after_landing = None
            THROTTLE.cancel(self._publish)
            self.controls.close()
        self.land()

    def board(self) -> str:
        if self.replay and (moment := self.replay.moment):
            return moment.snapshot.board(self.replay.caption, self.count_shown)
        return self._host.board(self.count_shown)

    def shown(self) -> tuple[Snapshot, list[str]]:
        """The table that is on the felt, and the lines under it."""
        if self.replay and (moment := self.replay.moment):
            return moment.snapshot, self.replay.caption
        return self.snapshot, [event.text for event in self._host.recent_events(LOG_LINES_SHOWN)]

    def changed(self) -> None:
        """Publish now, unless throttled, or inside `answer`, which publishes when it ends."""
        with self._lock:
            if self._send is None or threading.get_ident() in self._clicking:
                return
            self.controls.problem = ""
            if THROTTLE.allows(self._publish):
                self._publish()
            else:
                self._unsent, self._skipped = [], True

    def catch_up(self) -> None:
        if self._skipped:
            self._publish()

    def unless_flooded(self, send: Callable[[], None]) -> None:
        with self._lock:
            if not self._skipped:
                send()

    def answer(self, click: Callable[[], object]) -> None:
        """Act on a click. It must always reply, or the browser would ignore later clicks."""
        thread = threading.get_ident()
        outermost = thread not in self._clicking  # One click may set off another.
        try:
            self._clicking.add(thread)
            self.controls.problem = ""
            click()
        except Exception as error:
            self.controls.report(error)
        finally:
            if outermost:
                with self._lock:
                    self._clicking.discard(thread)
                    self._answers += 1
                    self._publish()
                self._wait_for_the_cards()

    # When the cards land

    def after_move(self) -> None:
        if not self._is_dealing:
            self.land()

    def view_has_shown(self, batch: int) -> None:
        self._is_watched = True
        self._land_batch(batch)

    def when_landed(self, then: Callable[[], object]) -> None:
        """Call `then` when the animation ends. With no view, wait its estimated duration."""
        if self._is_dealing:
            self._after_landing = then
        else:
            later(0 if self._is_watched else self._seconds_to_deal, then)

    def land(self) -> None:
        """Advance `landed` through the queued moves, notifying each, even if an observer raises."""
        self._is_dealing, then, self._after_landing = False, self._after_landing, None
        try:
            while self._in_the_air:
                self.landed = self._in_the_air.popleft()
                self.on_landing()
        finally:
            if self._in_the_air:
                self.land()
            if then:
                then()

    def _wait_for_the_cards(self) -> None:
        if not self._is_dealing or self._awaited_batch:
            return
        batch = self._awaited_batch = self._batches
        if self._is_watched and self.speed:
            # A timeout, in case the tab was closed and the view never reports back.
            later(self._seconds_to_deal + _GRACE, lambda: self._land_batch(batch))
        else:
            self._land_batch(batch)

    def _land_batch(self, batch: int) -> None:
        if not 0 < self._awaited_batch <= batch:
            return
        self._awaited_batch = 0
        try:
            self.land()
        except Exception as error:  # Raised here, it would go to a log that no learner reads.
            self.controls.report(error)
            self._publish()

    # Sending

    def _hear(self, move: Move) -> None:
        with self._lock:
            self.snapshot = move.after
            self._in_the_air.append(move.after)
            if self._send is None and self._batches:  # It is closed.
                return
            if move.moments:
                self._is_dealing, self._awaited_batch = threading.get_ident() in self._clicking, 0
            for frame in frames_of(move):
                self._unsent.append(frame)
                if frame.text:
                    self._log.append(frame)
                    self._lines_this_round += 1
                if frame.kind == "round":
                    self._lines_this_round = 1
            self.changed()

    def _publish(self) -> None:
        with self._lock:
            THROTTLE.cancel(self._publish)
            if self._send is None:
                return
            moment = self.replay.moment if self.replay else None
            caption = self.replay.caption if self.replay else []
            still = Frame("still", "", moment.snapshot if moment else self.snapshot)
            log = list(self._log)[-max(self._lines_this_round, FEWEST_LINES) :]
            self._batches += 1
            self._seconds_to_deal = len(self._unsent) * self.speed / 1000
            batch = {
                "number": self._batches,
                "changes": list(changes([*self._unsent, still], caption, self.count_shown)),
                "log": [{"kind": frame.kind, "text": frame.text} for frame in log],
                "skipped": self._skipped,
                "answers": self._answers,
                "awaited": self._is_dealing,
            }
            self._unsent, self._skipped = [], False
            # The cards go first: the browser masks the controls while it deals them.
            self._send(batch)
            self.controls.refresh(self.snapshot, replaying=moment is not None)
            self._sent_all()
