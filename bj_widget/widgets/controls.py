"""The ipywidgets that the controls are built from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol, TypeAlias

import ipywidgets
from ipywidgets import HTML, Box, Button, Checkbox, Dropdown, IntText, Text, ToggleButton, Widget

from ..core.moves import ANSWERS, PLAYS, Action, IllegalMove, Phase, not_offered
from ..game.game import Game
from ..game.snapshot import Snapshot
from ..text.inputs import whole_number
from ..text.reports import paragraph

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


class HtmlPanel:
    """A panel that shows whatever HTML `read` returns."""

    def __init__(self, parts: Parts, read: Callable[[Snapshot], str], *classes: str) -> None:
        self.widget = parts.make(ipywidgets.HTML, *classes)
        self._read = read

    def refresh(self, snapshot: Snapshot) -> None:
        self.widget.value = self._read(snapshot)


def problem_line(parts: Parts) -> HtmlPanel:
    return HtmlPanel(parts, lambda _: paragraph(parts.problem, "alert"), "bj-problem", "bj-masked")


def question_line(parts: Parts, question: str) -> list[Panel]:
    return [HtmlPanel(parts, lambda _: paragraph(question), "bj-question")] if question else []


_TOOLTIPS = {
    Action.HIT: "Take another card.",
    Action.STAND: "Keep the hand as it is.",
    Action.DOUBLE: "Double the bet, for exactly one more card.",
    Action.SPLIT: "Make a pair into two hands, with a second bet.",
    Action.SURRENDER: "Give up the hand, and get half the bet back.",
    Action.INSURE: "Add half a bet, which pays 2 to 1 if the dealer has blackjack.",
    Action.DECLINE: "Say no to insurance.",
}


class MoveButtons:
    """A button for each move that the rules have, between any `first` and `last` buttons.

    While insurance is being asked about, its two answers take the place of the plays.
    """

    def __init__(self, parts: Parts, game: Game, first: list[Button], last: list[Button]) -> None:
        self._parts, self._first, self._last = parts, first, last
        self._buttons = {
            action: parts.move_button(action, action.title(), partial(game.play, action))
            for action in Action
        }
        for action, button in self._buttons.items():
            button.add_class("bj-answer" if action in ANSWERS else "bj-play")
        self.widget = parts.row([], "bj-moves")

    def refresh(self, snapshot: Snapshot) -> None:
        offered = [action for action in Action if not not_offered(action, snapshot.rules)]
        insuring = snapshot.phase is Phase.INSURANCE and not self._parts.replaying
        for action in offered:
            # A hidden button's changing reasons would be messages that nobody sees.
            hidden = action in ANSWERS and not insuring
            why = "Insurance is not on offer." if hidden else snapshot.why_not(action)
            self._parts.enable_move(self._buttons[action], why, _TOOLTIPS[action])
        insure = self._buttons[Action.INSURE]
        insure.description = "Even money" if snapshot.offers_even_money else "Insure"
        set_class(self.widget, "bj-insuring", insuring)
        self.widget.children = [*self._first, *map(self._buttons.get, offered), *self._last]


def reasons(snapshot: Snapshot) -> str:
    """Why buttons are off, in plain sight: a tooltip is no use to a finger or a keyboard."""
    if snapshot.phase is Phase.INSURANCE:
        return snapshot.waiting_for()
    plays = [play for play in PLAYS if not not_offered(play, snapshot.rules)]
    refusals = dict.fromkeys(filter(None, (snapshot.why_not(play) for play in plays)))
    return " ".join(refusals) if snapshot.turn else ""


# The controls as JSON, for a felt that finds itself without them: see js/src/input/plain.ts.
#
# They are described from the ipywidgets themselves, so the two can never disagree.

Json: TypeAlias = dict[str, Any]

JUPYTER_ONLY = "bj-jupyter-only"
_KINDS = {Button: "button", ToggleButton: "switch", Text: "field", HTML: "html", Box: "box"}
_KINDS |= {IntText: "field", Dropdown: "menu", Checkbox: "check"}


class PlainControls:
    def __init__(self, widgets: Sequence[Widget]) -> None:
        self._roots = widgets
        self._by_key: dict[str, Widget] = {}

    def describe(self) -> list[Json]:
        by_key: dict[str, Widget] = {}
        described = _described(self._roots, by_key)
        self._by_key = by_key
        return described

    def fill_in(self, typed: object) -> None:
        for key, text in typed.items() if isinstance(typed, dict) else ():
            field = self._by_key.get(key)
            if isinstance(field, Text):
                field.value = str(text)
            elif isinstance(field, IntText):
                field.value = whole_number(text, field.description, 0)
            elif isinstance(field, Dropdown):
                field.label = str(text)
            elif isinstance(field, Checkbox):
                field.value = text is True

    def click(self, key: object) -> None:
        widget = self._by_key.get(str(key))
        if isinstance(widget, Button):
            widget.click()
        elif isinstance(widget, ToggleButton):
            widget.value = not widget.value


def _described(widgets: Sequence[Widget], by_key: dict[str, Widget]) -> list[Json]:
    controls = []
    for widget in widgets:
        if JUPYTER_ONLY in widget._dom_classes:
            continue
        by_key[key := str(id(widget))] = widget
        controls.append(
            {
                "key": key,
                "kind": next(name for kind, name in _KINDS.items() if isinstance(widget, kind)),
                "classes": list(widget._dom_classes),
                "label": getattr(widget, "description", ""),
                "value": getattr(widget, "label" if isinstance(widget, Dropdown) else "value", ""),
                "choices": [_label_of(each) for each in getattr(widget, "options", ())],
                "disabled": getattr(widget, "disabled", False),
                "tooltip": getattr(widget, "tooltip", "") or "",
                "children": _described(getattr(widget, "children", ()), by_key),
            }
        )
    return controls


def _label_of(option: str | tuple[str, object]) -> str:
    return option if isinstance(option, str) else option[0]
