"""The anywidget that draws a game, and carries its controls."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets
import traitlets

from ...core.moves import Action
from ...game.game import Game
from ...game.move_methods import MoveMethods
from ...text.inputs import whole_number
from ..controls.parts import Panel
from ..controls.plain import PlainControls
from ..widget import STATIC, VIEW, Widget, synced
from .publisher import Publisher
from .still import still_picture

SLOWEST = 9999


def read_speed(speed: object, what: str = "speed") -> int:
    return whole_number(speed, f"{what} (milliseconds a card)", 0, SLOWEST)


class Felt(MoveMethods, Widget):
    """Draws what a `Publisher` sends, between the panels above it and those below."""

    # As text: given a path, anywidget watches the file and never frees a table.
    _esm = (STATIC / "table.js").read_text("utf-8")
    _css = (STATIC / "table.css").read_text("utf-8")

    _question = ""
    _batch = traitlets.Dict().tag(sync=True)
    _plain = traitlets.Dict().tag(sync=True)  # Empty until a view asks for plain controls.

    def __init__(
        self,
        game: Game,
        publisher: Publisher,
        panels: Callable[[], tuple[list[Panel], list[Panel]]],
    ) -> None:
        self._played, self._publisher = game, publisher
        super().__init__()
        publisher.on_landing = self._announce
        self._ui = ipywidgets.VBox(_dom_classes=["bj-ui", "mathjax_ignore", "tex2jax_ignore"])
        self._lay_out(*panels())
        self.on_msg(self._on_message)

    def _lay_out(self, above: list[Panel], below: list[Panel]) -> None:
        self._ui.children = [*(p.widget for p in above), self, *(p.widget for p in below)]
        self._controls = PlainControls([panel.widget for panel in (*above, *below)])
        self._publisher.open(partial(setattr, self, "_batch"), [*above, *below], self._after_batch)

    @synced
    def speed(self) -> int:
        """Milliseconds from one card to the next."""
        return self._publisher.speed

    @speed.setter
    def _set_speed(self, speed: object) -> None:
        self._publisher.speed = read_speed(speed)
        self._setting_changed()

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
        if self._ui:  # Bad arguments may have stopped it from being made.
            self._publisher.close()
            super().close()

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            public = not name.startswith("_") and hasattr(Game, name)
            advice = f" The game has: write .game.{name}" if public else ""
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}.{advice}")

    def __repr__(self) -> str:
        return self._publisher.board()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle: dict[str, Any] = {"text/plain": repr(self)}
        if picture := self._picture():
            bundle["image/svg+xml"] = picture
        if self.comm is None:
            return bundle, {}
        self._publisher.catch_up()
        data, metadata = super()._repr_mimebundle_(**kwargs)  # Colab needs its metadata.
        return bundle | {VIEW: data[VIEW]}, metadata

    def _picture(self) -> str:
        snapshot, words = self._publisher.shown()
        return still_picture(snapshot, self._question, words)

    def _setting_changed(self) -> None:
        self._publisher.changed()

    def _set_from_the_browser(self, name: str, value: object) -> None:
        self._publisher.answer(partial(setattr, self, name, value))

    def _send_traits(self) -> None:
        """In a long loop they wait, and go with the batch that ends it."""
        self._publisher.unless_flooded(self._send_news)

    def _send_news(self) -> None:
        super()._send_traits()

    def _after_batch(self) -> None:
        self._send_plain()
        self._send_news()

    def _send_plain(self, asked: bool = False) -> None:
        if asked or self._plain:
            self._plain = {"controls": self._controls.describe()}

    def _come_into_view(self) -> None:
        self.send({"reveal": True})

    def _on_message(self, widget: object, message: object, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        if message.get("alone"):
            self._send_plain(asked=True)
        elif isinstance(batch := message.get("shown"), int):
            self._publisher.view_has_shown(batch)
        else:
            self._publisher.answer(partial(self._act_on, message))

    def _act_on(self, message: dict[str, Any]) -> None:
        self._controls.fill_in(message.get("typed"))
        self._controls.click(message.get("click"))
        self._publisher.parts.commands.get(str(message.get("press")), lambda: None)()
