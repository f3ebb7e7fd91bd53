"""Making a table's controls. Each registers a callback that updates it from a snapshot."""

from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Any

from ipywidgets import (
    HTML,
    Box,
    Button,
    Checkbox,
    Dropdown,
    HBox,
    IntText,
    Text,
    ToggleButton,
    Widget,
)

from ..core.moves import ANSWERS, Action, IllegalMove, Phase, not_offered
from ..game.game import Game
from ..game.snapshot import Snapshot
from ..text.inputs import whole_number
from ..text.reports import paragraph
from .sheet import button, element, field, menu

Command = Callable[[], object]
Write = Callable[[Any], object]  # It is given a widget's new value.
WhyNot = Callable[[Snapshot], str | None]  # Why a button is off, or None if it is on.

REPLAYING = "This is a replay of the round. Go back to now to play on."
_AUTOPLAYING = "A strategy is playing. Press Pause to take over."


class Controls:
    """Makes one table's ipywidgets, answers every click on them, and keeps them up to date."""

    def __init__(self, answer: Callable[[Command], None]) -> None:
        self.answer = answer
        self.commands: dict[str, Command] = {}  # By name, for the keys.
        self.problem = ""
        self.replaying = self.autoplaying = False
        self._refreshing = False
        self._updates: list[Callable[[Snapshot], object]] = []
        self._made: list[Widget] = []
        self._shared: dict[type, Widget] = {}
        self._cell = copy_context()

    @property
    def why_no_moves(self) -> str:
        return REPLAYING if self.replaying else _AUTOPLAYING if self.autoplaying else ""

    def make(self, kind: type[Widget], *classes: str, **options: Any) -> Any:
        # CSS does the styling. Sharing these saves two models in the browser for each widget.
        for name in {"layout", "style"} & kind.class_traits().keys():
            helper = getattr(kind, name).klass
            if helper not in self._shared:
                self._shared[helper] = self.in_the_cell(helper)
            options[name] = self._shared[helper]
        if "description_allow_html" not in kind.class_traits():  # ipywidgets 7 always allows it.
            options.pop("description_allow_html", None)
        self._made.append(self.in_the_cell(kind, _dom_classes=classes, **options))
        return self._made[-1]

    def in_the_cell(self, kind: type[Widget], *args: Any, **options: Any) -> Widget:
        """Make a widget in the context of the table's cell, even during a click.

        marimo refuses to make a widget that belongs to no cell.
        """
        return self._cell.copy().run(kind, *args, **options)

    def adopt(self, widget: Widget) -> None:
        """Close this one too, when the table is closed."""
        self._made.append(widget)

    def row(self, children: list[Widget], *classes: str) -> HBox:
        return self.make(HBox, "bj-row", *classes, children=children)

    def on_refresh(self, update: Callable[[Snapshot], object]) -> None:
        self._updates.append(update)

    def show_if(self, widget: Widget, is_shown: Callable[[Snapshot], object]) -> None:
        self.on_refresh(lambda snapshot: set_class(widget, "bj-closed", not is_shown(snapshot)))

    def html(self, read: Callable[[Snapshot], str], *classes: str) -> HTML:
        html = self.make(HTML, *classes)
        self.on_refresh(lambda snapshot: setattr(html, "value", read(snapshot)))
        return html

    def problem_line(self) -> HTML:
        return self.html(lambda _: paragraph(self.problem, "alert"), "bj-problem", "bj-masked")

    def button(
        self,
        name: str,
        label: str,
        command: Command,
        *classes: str,
        tooltip: str = "",
        why_not: WhyNot = lambda _: None,
    ) -> Button:
        button = self.make(Button, f"bj-{name}", "bj-answered", *classes, description=label)
        button.on_click(lambda _: self.answer(command))
        self.commands[name] = command
        self.on_refresh(lambda snapshot: enable(button, why_not(snapshot), tooltip))
        return button

    def move_button(
        self, name: str, label: str, command: Command, tooltip: str, why_not: WhyNot
    ) -> Button:
        """A button that is also off during a replay or autoplay."""

        def act() -> None:
            if self.why_no_moves:
                raise IllegalMove(self.why_no_moves)
            command()

        def why_off(snapshot: Snapshot) -> str | None:
            return self.why_no_moves or why_not(snapshot)

        return self.button(name, label, act, "bj-move", tooltip=tooltip, why_not=why_off)

    def toggle(
        self, label: str, tooltip: str = "", *classes: str, on_press: Write = lambda _: None
    ) -> ToggleButton:
        """A button that stays down, for `show_if` to read. A press is followed by a refresh."""
        toggle = self.make(ToggleButton, *classes, description=label, tooltip=tooltip)
        self.on_edit(toggle, on_press)
        return toggle

    def bind(self, widget: Widget, read: Callable[[], object], write: Write) -> Widget:
        """Make a widget show a value, and change it."""
        self.on_refresh(lambda _: setattr(widget, "value", read()))
        self.on_edit(widget, write)
        return widget

    def on_edit(self, widget: Widget, write: Write) -> None:
        """Act on a person's edit of a widget, as on a click."""

        def edited(change: dict[str, Any]) -> None:
            if not self._refreshing:
                self.answer(lambda: write(change["new"]))

        widget.observe(edited, "value")

    def on_input(self, widget: Widget, then: Callable[[], object] = lambda: None) -> None:
        """Clear the error message when a person edits this field, which may have caused it."""

        def edited(change: object) -> None:
            if not self._refreshing:
                if self.problem:
                    self.answer(lambda: None)
                then()

        widget.observe(edited, "value")

    def refresh(self, snapshot: Snapshot, *, replaying: bool) -> None:
        self.replaying = replaying
        self._refreshing = True  # So that showing a value is not taken for an edit.
        try:
            for update in self._updates:
                update(snapshot)
        finally:
            self._refreshing = False

    def report(self, error: Exception) -> None:
        # An error raised in a callback would go only to a log that no learner reads.
        refusal = isinstance(error, ValueError)
        self.problem = str(error) if refusal else f"{type(error).__name__}: {error}"

    def act_on(self, message: dict[str, Any]) -> None:
        """Handle a browser message: a shortcut key, or an edit or click in `html_of`'s HTML."""
        by_key = {str(id(widget)): widget for widget in self._made}
        for key, typed in (message.get("typed") or {}).items():
            if isinstance(edited := by_key.get(key), Dropdown):
                edited.label = str(typed)
            elif isinstance(edited, IntText):
                edited.value = whole_number(typed, edited.description, 0)
            elif isinstance(edited, Text | Checkbox):
                edited.value = typed
        if isinstance(clicked := by_key.get(str(message.get("click"))), Button):
            clicked.click()
        elif isinstance(clicked, ToggleButton):
            clicked.value = not clicked.value
        self.commands.get(str(message.get("press")), lambda: None)()

    def discard(self, *widgets: Widget) -> None:
        for widget in widgets:
            self._made.remove(widget)
            widget.close()

    def close(self) -> None:
        self.discard(*self._made)
        self.commands.clear()
        self._updates = []
        for helper in self._shared.values():
            helper.close()
        self._shared.clear()


def enable(button: Widget, why_not: str | None, tooltip: str = "") -> None:
    """Turn a button on, or off with its reason."""
    wanted = why_not is not None, why_not or tooltip
    if wanted != (button.disabled, getattr(button, "tooltip", None)):
        with button.hold_sync():
            button.disabled, button.tooltip = wanted


def set_class(widget: Widget, name: str, on: bool) -> None:
    if on:
        widget.add_class(name)
    elif name in widget._dom_classes:
        widget.remove_class(name)


_TOOLTIPS = {
    Action.HIT: "Take another card.",
    Action.STAND: "Keep the hand as it is.",
    Action.DOUBLE: "Double the bet, for exactly one more card.",
    Action.SPLIT: "Make a pair into two hands, with a second bet.",
    Action.SURRENDER: "Give up the hand, and get half the bet back.",
    Action.INSURE: "Add half a bet, which pays 2 to 1 if the dealer has blackjack.",
    Action.DECLINE: "Say no to insurance.",
}


def move_buttons(controls: Controls, game: Game, first: Button, *last: Button) -> Box:
    """A button for each move that the rules have. Insurance's two take the place of the plays."""

    def is_insuring(snapshot: Snapshot) -> bool:
        return snapshot.phase is Phase.INSURANCE and not controls.replaying

    def why_not(action: Action, snapshot: Snapshot) -> str | None:
        # A hidden button's tooltip is constant, so that refreshing it sends no comm messages.
        is_hidden = action in ANSWERS and not is_insuring(snapshot)
        return "Insurance is not on offer." if is_hidden else snapshot.why_not(action)

    row, buttons = controls.row([], "bj-moves"), {}
    for action, tooltip in _TOOLTIPS.items():
        play, why = partial(game.play, action), partial(why_not, action)
        buttons[action] = controls.move_button(action, action.title(), play, tooltip, why)
        buttons[action].add_class("bj-answer" if action in ANSWERS else "bj-play")

    def refresh(snapshot: Snapshot) -> None:
        buttons[Action.INSURE].description = (
            "Even money" if snapshot.offers_even_money else "Insure"
        )
        set_class(row, "bj-insuring", is_insuring(snapshot))
        offered = [buttons[action] for action in Action if not not_offered(action, snapshot.rules)]
        row.children = [first, *offered, *last]

    controls.on_refresh(refresh)
    return row


# The same controls as HTML, for a host such as marimo that draws no ipywidgets. They are made from
# the ipywidgets, so the two cannot disagree. js/src/input/plain.ts shows them.

JUPYTER_ONLY = "bj-jupyter-only"


def html_of(widget: Widget) -> str:
    """With ipywidgets' class names, so that one style sheet serves both."""
    key, look = str(id(widget)), " ".join(widget._dom_classes)
    if JUPYTER_ONLY in widget._dom_classes:
        return ""
    state: dict[str, Any] = {"data_widget": key}
    if isinstance(widget, Box):
        children = "".join(map(html_of, widget.children))
        return element("div", children, class_=f"widget-box {look}", **state)
    if isinstance(widget, HTML):
        content = element("div", widget.value, class_="widget-html-content")
        return element("div", content, class_=f"widget-html {look}", **state)
    state |= {"disabled": widget.disabled, "title": getattr(widget, "tooltip", None)}
    if isinstance(widget, ToggleButton):
        state["aria_pressed"] = "true" if widget.value else "false"
        look += " mod-active" * widget.value
    if isinstance(widget, Button | ToggleButton):
        return button(widget.description, "click", key, look=f"jupyter-button {look}", **state)
    label = element("span", widget.description, class_="widget-label")
    if isinstance(widget, Dropdown):
        choices = [each if isinstance(each, str) else each[0] for each in widget.options]
        return menu(label, key, choices, widget.label or "", f"widget-dropdown {look}", **state)
    if isinstance(widget, Checkbox):
        return field(
            label, key, "", "widget-checkbox", type="checkbox", checked=widget.value, **state
        )
    return field(label, key, str(widget.value), f"widget-text {look}", **state)
