"""The anywidget that draws a game, and carries its controls."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets
import traitlets

from ..engine.board import board
from ..engine.events import Event
from ..engine.game import Game
from ..engine.inputs import did_you_mean, whole_number
from ..engine.moves import Action
from ..engine.plays import Plays
from ..engine.replay import Moment, Replay
from .frames import Frame, changes, frame_of
from .parts import Panel, Parts
from .throttle import Throttle

STATIC = Path(__file__).parent.parent / "static"
SLOWEST = 9999
LOG_LINES_SENT = 30
_SETTINGS = ("speed", "decks", "rules", "coach", "show_count")
_FIXED = {"cash", "players", "seed", "stack", *_SETTINGS}


def read_speed(speed: object, what: str = "speed") -> int:
    return whole_number(speed, f"{what} (milliseconds a card)", 0, SLOWEST)


class Setting(traitlets.TraitType[Any, Any]):
    """A trait that is read like any other input: forgivingly, and with the same errors."""

    def __init__(self, default: object, read: Callable[[object, str], object], help: str) -> None:
        super().__init__(default, help=help)
        self._read = read

    def validate(self, obj: object, value: object) -> object:
        return self._read(value, str(self.name))


class Felt(Plays, anywidget.AnyWidget):
    """Sends each move to the browser as a numbered batch of frames, which it plays in time."""

    _esm = STATIC / "table.js"
    _css = STATIC / "table.css"

    speed = Setting(200, read_speed, "Milliseconds from one card to the next.").tag(sync=True)
    _batch = traitlets.Dict().tag(sync=True)

    def __init__(self, game: Game, **settings: object) -> None:
        self._game = game
        self._replay = Replay()
        self._unsent: list[Moment] = []
        self._skipped = False
        self._answers = 0
        self._answering = False
        self._throttle = Throttle(self._publish)
        self._parts = Parts(self._answer)
        self._panels: list[Panel] = []
        super().__init__(**settings)
        self._ui = self._parts.column("bj-ui", "mathjax_ignore", "tex2jax_ignore")
        self._unsubscribe = game.subscribe(self._record)
        game._news.after_move = self._changed
        self.on_msg(self._on_key)

    @property
    def ui(self) -> ipywidgets.VBox:
        """The table with its controls, to place in a layout: `HBox([table.ui, other])`."""
        return self._ui

    def play(self, action: Action | str) -> None:
        """Make a move by name, such as "hit", for whoever's turn it is."""
        self._game.play(action)

    def close(self) -> None:
        """Take the table off the page, and free its controls. The game itself can still be read."""
        if not hasattr(self, "_unsubscribe"):  # Bad arguments stopped it from being made.
            return
        with self._game._lock:
            self._unsubscribe()
            self._game._news.after_move = None
            self._throttle.cancel()
            self._parts.close()
            self.layout.close()
            super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The browser has no say in the state, so answer whatever it writes with the truth."""
        if known := [key for key in sync_data if key in self.keys]:
            self.send_state(known)

    def __setattr__(self, name: str, value: object) -> None:
        # Python would take a slip for a new attribute, and nothing would happen.
        if not name.startswith("_") and not hasattr(type(self), name):
            if name in _FIXED:
                raise AttributeError(f"`{name}` is chosen when a {type(self).__name__} is made.")
            if advice := did_you_mean(name, (n for n in _SETTINGS if hasattr(type(self), n))):
                raise AttributeError(f"There is no setting {name!r}.{advice}")
        super().__setattr__(name, value)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            public = not name.startswith("_") and hasattr(Game, name)
            advice = f" The game has: write .game.{name}" if public else ""
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}.{advice}")

    def __repr__(self) -> str:
        with self._game._lock:
            if moment := self._replay.moment:
                return board(moment.seen, self._replay.caption, self._shows_count())
            return self._game._board(self._shows_count())

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle: dict[str, Any] = {"text/plain": repr(self)}
        if self.comm is not None:
            if self._skipped:
                self._publish()
            view = {"version_major": 2, "version_minor": 1, "model_id": self._ui.model_id}
            bundle["application/vnd.jupyter.widget-view+json"] = view
        return bundle, {}

    def _shows_count(self) -> bool:
        return False

    def _lay_out(self, above: list[Panel], below: list[Panel]) -> None:
        self._panels = [*above, *below]
        self._ui.children = [*(p.widget for p in above), self, *(p.widget for p in below)]
        self._publish()

    def _record(self, event: Event) -> None:
        moment = Moment(event, self._game._snapshot())
        self._replay.record(moment)
        self._unsent.append(moment)

    def _changed(self) -> None:
        with self._game._lock:
            if self._answering:
                return
            self._parts.problem = ""
            if self._throttle.allows():
                self._publish()
            else:
                self._unsent.clear()
                self._skipped = True

    def _answer(self, click: Callable[[], object]) -> None:
        """Act on a click. The browser takes no other until it hears back, whatever happens."""
        with self._game._lock:
            self._answering, self._parts.problem = True, ""
            try:
                click()
            except Exception as error:
                self._parts.report(error)
            finally:
                self._answering = False
                self._answers += 1
                self._publish()

    def _on_key(self, widget: object, message: object, buffers: object) -> None:
        name = message.get("press") if isinstance(message, dict) else None
        self._answer(self._parts.commands.get(str(name), lambda: None))

    def _publish(self) -> None:
        with self._game._lock:
            self._throttle.cancel()
            if self.comm is None:
                return
            frames = [frame_of(moment) for moment in self._unsent]
            moment = self._replay.moment
            frames.append(Frame("still", "", moment.seen if moment else self._game._snapshot()))
            log = self._game._news.last_events(LOG_LINES_SENT)
            self._batch = {
                "number": self._batch.get("number", 0) + 1,
                "changes": list(changes(frames, self._replay.caption, self._shows_count())),
                "log": [{"kind": event.kind, "text": event.text} for event in log],
                "skipped": self._skipped,
                "answers": self._answers,
            }
            self._unsent, self._skipped = [], False
            # The cards go first: the browser masks the controls while it deals them.
            self._parts.refresh(self._panels)
