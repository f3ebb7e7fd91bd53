"""A widget that Python draws as HTML. Its other half is js/src/sheet/sheet.ts."""

import base64
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias
from weakref import WeakMethod

import traitlets
from markupsafe import escape

from ..core.cards import Card
from ..teaching.journal import Recorder
from ..teaching.learners import Learner
from ..text.reports import card_html
from ..text.words import counted, isolated
from .widget import STATIC, Widget

Commands: TypeAlias = Mapping[str, Callable[[str], object]]


class Sheet(Widget):
    """Shows what `draw` returns. A control calls the command that it names, with its value."""

    _esm = (STATIC / "sheet.js").read_text("utf-8")
    _css = (STATIC / "sheet.css").read_text("utf-8")
    _page = traitlets.Dict().tag(sync=True)

    def __init__(self, draw: Callable[[str], str], commands: Commands) -> None:
        """`draw` is given the HTML of the last error, to put where it belongs."""
        self._draw, self._commands, self._answers = draw, commands, 0
        self._alert = ""
        self._parts: list[str] = []  # Of a value that is too large for one message.
        super().__init__(_page={"html": draw(""), "answers": 0})
        self.on_msg(self._on_message)

    def _on_message(self, widget: object, message: object, buffers: object) -> None:
        if not isinstance(message, dict):
            return
        if "part" in message:
            self._parts[message["number"] :] = [message["part"]]
            return
        error = ""
        try:
            # A name that has been typed comes with whatever is pressed next, and goes first.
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
        html = self._draw(self._alert)
        self._page = {"html": html, "answers": self._answers, "refused": bool(self._alert)}
        self._announce()


def button(label: str, command: str, value: str = "", *, key: str = "", look: str = "") -> str:
    shortcut = f' data-key="{key}"' if key else ""
    return (
        f'<button type="button" class="{look}" data-command="{command}" '
        f'value="{escape(value)}"{shortcut}>{escape(label)}</button>'
    )


def form(label: str, command: str, submit: str, *, text: str = "", look: str = "") -> str:
    entry = f'<input name="{command}" value="{escape(text)}" autocomplete="off" spellcheck="false">'
    return (
        f'<form data-command="{command}"><label>{label} {entry}</label>'
        f'<button class="{look}">{submit}</button></form>'
    )


def field(label: str, name: str, text: str, hint: str = "") -> str:
    """A number to type, in a form of the class bj-fields. Its command gets them all, as JSON."""
    return (
        f'<label>{label}<input name="{name}" value="{escape(text)}" placeholder="{hint}" '
        'inputmode="decimal" autocomplete="off"></label>'
    )


def menu(label: str, name: str, choices: Iterable[str], chosen: str) -> str:
    """Like `field`, with words to choose from."""
    options = "".join(
        f"<option{' selected' if each == chosen else ''}>{escape(each)}</option>"
        for each in dict.fromkeys([*choices, chosen])
    )
    return f'<label>{label}<select name="{name}">{options}</select></label>'


def upload(label: str, command: str) -> str:
    """A button that chooses a file. The command gets its bytes in base 64."""
    return f'<label class="bj-upload">{label} <input type="file" data-command="{command}"></label>'


def paste(label: str, command: str) -> str:
    """A box to paste text in. The command gets it as it would a file."""
    return (
        f'<textarea placeholder="{label}" aria-label="{label}" data-command="{command}"></textarea>'
    )


def cards_html(label: str, cards: Iterable[Card]) -> str:
    faces = "".join(card_html(card, card.name) for card in cards)
    return f'<div class="bj-laid"><span>{label}</span><div>{faces}</div></div>'


# Saying who is working, under a quiz or a drill, and letting that be chosen from a list.


class WhoIsWorking:
    """A sheet's footer. `before_download` brings the saved work up to date."""

    def __init__(
        self, recorder: Recorder, sheet: Sheet, before_download: Callable[[], object]
    ) -> None:
        self._recorder, self._sheet, self._before_download = recorder, sheet, before_download
        self._typing = ""  # "new" or "correct", while a name is being asked for.
        recorder.journal.watchers.append(WeakMethod(self._redraw))
        self.commands: Commands = {
            "person": recorder.choose,
            "ask name": lambda why: setattr(self, "_typing", why),
            "name": self._take_name,
            "download": self._download,
            "load": lambda content: recorder.load(base64.b64decode(content)),
        }

    def _take_name(self, name: str) -> None:
        (self._recorder.start_afresh if self._typing == "new" else self._recorder.rename)(name)
        self._typing = ""

    def _download(self, _: str) -> None:
        self._before_download()
        name, text = self._recorder.download()
        self._sheet.send({"download": name, "text": text})

    def _redraw(self) -> None:
        if self._sheet.comm:
            self._sheet._redraw()

    def html(self) -> str:
        journal = self._recorder.journal
        if journal.path is None:
            return ""
        trouble = journal.trouble or journal.how_it_may_be_lost()
        warning = f'<p class="bj-error">{escape(trouble)}</p>' if trouble else ""
        files = button("Download my answers", "download") + upload("Load my answers", "load")
        return f"<footer data-who>{self._who(self._recorder.learner())}{files}{warning}</footer>"

    def _who(self, me: Learner) -> str:
        if self._typing:
            is_new = self._typing == "new"
            asking = "Someone new starts with no answers." if is_new else "You keep your answers."
            field = form("Your name", "name", "Save name", text="" if is_new else me.name)
            return f"<span>{asking}</span>{field}{button('Cancel', 'ask name')}"
        people = "".join(
            button(_label(each), "person", each.id) for each in self._recorder.others()
        )
        if not (me.name or me.attempts):
            asking = "Give your name before you start, if you will hand this in."
            return f"<span>{asking}</span>{form('Your name', 'name', 'Save name')}{people}"
        who = f"Working as <b>{escape(isolated(me.name))}</b>."
        correct = button("Correct my name", "ask name", "correct")
        if not me.name:
            who = f"There is no name on {counted(len(me.attempts), 'answer')} here."
            correct = button("They are mine: add my name", "ask name", "correct")
        others = f"{people}{button('Someone new', 'ask name', 'new')}"
        return f"<span>{who}</span>{correct}<span>Not you?</span>{others}"


def _label(learner: Learner) -> str:
    """With enough to tell two people of one name apart."""
    last, answers = learner.attempts[-1].time, counted(len(learner.attempts), "answer")
    return f"{isolated(learner.name) or 'No name'} ({answers}, {last.day} {last:%b})"


class WhoSheet(Sheet):
    """The footer alone, for a drill. `changed` is called whenever it is drawn."""

    def __init__(self, recorder: Recorder, changed: Callable[[], object]) -> None:
        self.who, self._changed = WhoIsWorking(recorder, self, lambda: None), changed
        super().__init__(self._html, self.who.commands)

    def _html(self, error: str) -> str:
        self._changed()
        return error + self.who.html()
