"""The ipywidgets that the controls are built from."""

from collections.abc import Callable
from typing import Any, Protocol

import ipywidgets
from ipywidgets import Button, Widget

from ...core.moves import IllegalMove
from ...game.snapshot import Snapshot
from ...text.markup import paragraph

Command = Callable[[], object]

REPLAYING = "This is a replay of the round. Go back to now to play on."
_AUTOPLAYING = "A strategy is playing. Press Pause to take over."


class Panel(Protocol):
    """A part of the controls. It acts on the game, and is shown the table after each change."""

    widget: Widget

    def refresh(self, snapshot: Snapshot) -> None: ...


class Parts:
    """Makes one table's widgets, so that every click is answered and all can be closed."""

    def __init__(self, answer: Callable[[Command], None]) -> None:
        self.answer = answer
        self.commands: dict[str, Command] = {}  # By name, for the keys.
        self.problem = ""
        self.replaying = self.autoplaying = False
        self._refreshing = False
        self._made: list[Widget] = []
        self._shared: dict[type, Widget] = {}

    @property
    def why_no_moves(self) -> str:
        return REPLAYING if self.replaying else _AUTOPLAYING if self.autoplaying else ""

    def make(self, kind: type[Widget], *classes: str, **options: Any) -> Any:
        # CSS does the styling. Sharing these saves two models in the browser for each widget.
        for name in {"layout", "style"} & kind.class_traits().keys():
            helper = getattr(kind, name).klass
            if helper not in self._shared:
                self._shared[helper] = helper()
            options[name] = self._shared[helper]
        if "description_allow_html" not in kind.class_traits():  # ipywidgets 7 always allows it.
            options.pop("description_allow_html", None)
        self._made.append(kind(_dom_classes=classes, **options))
        return self._made[-1]

    def adopt(self, widget: Widget) -> None:
        """Close this one too, when the table is closed."""
        self._made.append(widget)

    def row(self, children: list[Widget], *classes: str) -> ipywidgets.HBox:
        return self.make(ipywidgets.HBox, "bj-row", *classes, children=children)

    def button(self, name: str, label: str, command: Command, *classes: str) -> Button:
        button = self.make(Button, f"bj-{name}", "bj-answered", *classes, description=label)
        button.on_click(lambda _: self.answer(command))
        self.commands[name] = command
        return button

    def move_button(self, name: str, label: str, command: Command) -> Button:
        """A button that acts on the present, and so not while the felt shows the past."""

        def act() -> None:
            if self.why_no_moves:
                raise IllegalMove(self.why_no_moves)
            command()

        return self.button(name, label, act, "bj-move")

    def enable_move(self, button: Button, why_not: str | None, tooltip: str) -> None:
        enable(button, self.why_no_moves or why_not, tooltip)

    def on_edit(self, widget: Widget, write: Callable[[Any], object]) -> None:
        """Act on a person's edit of a widget, as on a click."""

        def edited(change: dict[str, Any]) -> None:
            if not self._refreshing:
                self.answer(lambda: write(change["new"]))

        widget.observe(edited, "value")

    def on_input(self, widget: Widget, then: Callable[[], object] = lambda: None) -> None:
        """Take an error down once a person edits this field, which may have caused it."""

        def edited(change: object) -> None:
            if not self._refreshing:
                if self.problem:
                    self.answer(lambda: None)
                then()

        widget.observe(edited, "value")

    def refresh(self, panels: list[Panel], snapshot: Snapshot, *, replaying: bool) -> None:
        self.replaying = replaying
        self._refreshing = True  # So that showing a value is not taken for an edit.
        try:
            for panel in panels:
                panel.refresh(snapshot)
        finally:
            self._refreshing = False

    def report(self, error: Exception) -> None:
        # An error raised in a callback would go only to a log that no learner reads.
        refusal = isinstance(error, ValueError)
        self.problem = str(error) if refusal else f"{type(error).__name__}: {error}"

    def discard(self, *widgets: Widget) -> None:
        for widget in widgets:
            self._made.remove(widget)
            widget.close()

    def close(self) -> None:
        self.discard(*self._made)
        self.commands.clear()
        for helper in self._shared.values():
            helper.close()
        self._shared.clear()


def enable(button: Widget, why_not: str | None, tooltip: str = "") -> None:
    """Turn a button on, or off with its reason."""
    with button.hold_sync():
        button.disabled, button.tooltip = why_not is not None, why_not or tooltip


def set_class(widget: Widget, name: str, on: bool) -> None:
    if on:
        widget.add_class(name)
    elif name in widget._dom_classes:
        widget.remove_class(name)


class Text:
    """A panel that shows whatever HTML `read` returns."""

    def __init__(self, parts: Parts, read: Callable[[Snapshot], str], *classes: str) -> None:
        self.widget = parts.make(ipywidgets.HTML, *classes)
        self._read = read

    def refresh(self, snapshot: Snapshot) -> None:
        self.widget.value = self._read(snapshot)


def problem_line(parts: Parts) -> Text:
    return Text(parts, lambda _: paragraph(parts.problem, "alert"), "bj-problem", "bj-masked")


def question_line(parts: Parts, question: str) -> list[Panel]:
    return [Text(parts, lambda _: paragraph(question), "bj-question")] if question else []
