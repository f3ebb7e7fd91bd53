"""The anywidget that draws a game, and carries its controls."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import ipywidgets
import traitlets

from ..core.moves import Action
from ..game.game import Game
from ..game.move_methods import MoveMethods
from ..text.inputs import whole_number
from .parts import Panel
from .publisher import Publisher

STATIC = Path(__file__).parent.parent / "static"
SLOWEST = 9999


def read_speed(speed: object, what: str = "speed") -> int:
    return whole_number(speed, f"{what} (milliseconds a card)", 0, SLOWEST)


class Setting(traitlets.TraitType[Any, Any]):
    """A trait that is read like any other input: forgivingly, and with the same errors."""

    def __init__(self, default: object, read: Callable[[object, str], object], help: str) -> None:
        super().__init__(default, help=help)
        self._read = read

    def validate(self, obj: object, value: object) -> object:
        return self._read(value, str(self.name))


class Felt(MoveMethods, anywidget.AnyWidget):
    """Draws what a `Publisher` sends, between the panels above it and those below."""

    _esm = STATIC / "table.js"
    _css = STATIC / "table.css"

    speed = Setting(200, read_speed, "Milliseconds from one card to the next.").tag(sync=True)
    _batch = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        game: Game,
        publisher: Publisher,
        panels: Callable[[], tuple[list[Panel], list[Panel]]],
        **settings: object,
    ) -> None:
        self._played, self._publisher = game, publisher
        super().__init__(**settings)
        self._ui = publisher.parts.column("bj-ui", "mathjax_ignore", "tex2jax_ignore")
        above, below = panels()
        self._ui.children = [*(p.widget for p in above), self, *(p.widget for p in below)]
        publisher.open(partial(setattr, self, "_batch"), [*above, *below])
        self.on_msg(self._on_key)

    @property
    def game(self) -> Game:
        """The game on the table. A move made on it is animated like any other."""
        return self._played

    @property
    def ui(self) -> ipywidgets.VBox:
        """The table with its controls, to place in a layout: `HBox([table.ui, other])`."""
        return self._ui

    def play(self, action: Action | str) -> None:
        """Make a move by name, such as "hit", for whoever's turn it is."""
        self.game.play(action)

    def close(self) -> None:
        """Take the table off the page, and free its controls. The game itself can still be read."""
        if not hasattr(self, "_ui"):  # Bad arguments stopped it from being made.
            return
        self._publisher.close()
        self.layout.close()
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """The browser has no say in the state, so answer whatever it writes with the truth."""
        if known := [key for key in sync_data if key in self.keys]:
            self.send_state(known)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            public = not name.startswith("_") and hasattr(Game, name)
            advice = f" The game has: write .game.{name}" if public else ""
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}.{advice}")

    def __repr__(self) -> str:
        return self._publisher.board()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle: dict[str, Any] = {"text/plain": repr(self)}
        if self.comm is not None:
            self._publisher.catch_up()
            view = {"version_major": 2, "version_minor": 1, "model_id": self._ui.model_id}
            bundle["application/vnd.jupyter.widget-view+json"] = view
        return bundle, {}

    def _on_key(self, widget: object, message: object, buffers: object) -> None:
        name = message.get("press") if isinstance(message, dict) else None
        self._publisher.answer(self._publisher.parts.commands.get(str(name), lambda: None))
