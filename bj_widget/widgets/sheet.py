"""A widget that Python draws as HTML. Its other half is js/src/sheet/sheet.ts."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

import traitlets
from markupsafe import escape

from ..core.cards import Card
from ..text.reports import card_html
from .widget import STATIC, Widget

Commands: TypeAlias = Mapping[str, Callable[[str], object]]


class Sheet(Widget):
    """Shows what `_html` returns. A control calls the command that it names, with its value."""

    _esm = (STATIC / "sheet.js").read_text("utf-8")
    _css = (STATIC / "sheet.css").read_text("utf-8")
    _page = traitlets.Dict().tag(sync=True)

    def __init__(self, commands: Commands) -> None:
        self._commands, self._answers, self._alert = commands, 0, ""
        self._parts: list[str] = []  # Of a value that is too large for one message.
        super().__init__(_page={"html": self._html(""), "answers": 0})
        self.on_msg(self._on_message)

    def _html(self, error: str) -> str:
        """`error` is the HTML of the last error, to put where it belongs."""
        raise NotImplementedError

    def _on_message(self, widget: object, message: object, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        if "part" in message:
            self._parts[message["number"] :] = [message["part"]]
            return
        error = ""
        try:
            # A typed but unsaved student name is sent with the next command. Apply it first.
            if "name" in message:
                self._commands["name"](message["name"])
            if "command" in message:  # With none, the page only asks to be brought up to date.
                parts, self._parts = self._parts[: message.get("parts", 0)], []
                self._commands[message["command"]]("".join([*parts, message["value"]]))
        except Exception as problem:  # Raised here, it would go to a log that no learner reads.
            error = str(problem) if isinstance(problem, ValueError) else repr(problem)
        self._answers += "command" in message
        self._redraw(error if "command" in message else None)

    def _redraw(self, error: str | None = "") -> None:
        """None keeps the error that is showing."""
        if error is not None:
            self._alert = f'<p class="bj-error" role="alert">{escape(error)}</p>' if error else ""
        html = self._html(self._alert)
        self._page = {"html": html, "answers": self._answers, "refused": bool(self._alert)}
        self._announce()


# The controls in HTML. A table uses them too, where ipywidgets cannot be drawn.


def element(tag: str, content: str = "", /, **attributes: object) -> str:
    """`content` is HTML. An attribute is escaped, or is left out if it is None or False."""
    written = "".join(
        f' {name.strip("_").replace("_", "-")}="{escape(value)}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    )
    return f"<{tag}{written}>" + ("" if tag == "input" else f"{content}</{tag}>")


def button(
    label: str, command: str, value: str = "", *, key: str = "", look: str = "", **more: object
) -> str:
    does = {"data_command": command, "value": value, "data_key": key or None}
    return element("button", escape(label), type="button", class_=look, **does, **more)


def field(label: str, name: str, text: str, look: str | None = None, **more: object) -> str:
    entry = element("input", name=name, value=text, autocomplete="off", **more)
    return element("label", f"{label}{entry}", class_=look)


def menu(
    label: str,
    name: str,
    choices: Iterable[str],
    chosen: str,
    look: str | None = None,
    **more: object,
) -> str:
    options = "".join(
        f"<option{' selected' if each == chosen else ''}>{escape(each)}</option>"
        for each in dict.fromkeys([*choices, chosen])
    )
    return element("label", label + element("select", options, name=name, **more), class_=look)


def form(label: str, command: str, submit: str, *, text: str = "", look: str = "") -> str:
    """One field, whose text goes to the command."""
    entry = field(f"{label} ", command, text, spellcheck="false")
    return element("form", entry + element("button", submit, class_=look), data_command=command)


def upload(label: str, command: str) -> str:
    """A button that chooses a file. The command gets its bytes in base 64."""
    return f'<label class="bj-upload">{label} <input type="file" data-command="{command}"></label>'


def cards_html(label: str, cards: Iterable[Card]) -> str:
    faces = "".join(card_html(card, card.name) for card in cards)
    return f'<div class="bj-laid"><span>{label}</span><div>{faces}</div></div>'
