"""Saying who is working, under a quiz or a drill, and letting that be chosen from a list."""

import base64
from collections.abc import Callable
from weakref import WeakMethod

from markupsafe import escape

from ...teaching.desk import Desk
from ...teaching.learners import Learner
from ...text.words import counted, isolated
from .sheet import Commands, Sheet, button, download, form, redraw, upload


class WhoIsWorking:
    """A sheet's footer. `before_download` brings the saved work up to date."""

    def __init__(self, desk: Desk, sheet: Sheet, before_download: Callable[[], object]) -> None:
        self._desk, self._sheet, self._before_download = desk, sheet, before_download
        self._typing = ""  # "new" or "correct", while a name is being asked for.
        desk.journal.watchers.append(WeakMethod(self._redraw))
        self.commands: Commands = {
            "person": desk.choose,
            "ask name": lambda why: setattr(self, "_typing", why),
            "name": self._take_name,
            "download": self._download,
            "load": lambda content: desk.load(base64.b64decode(content)),
        }

    def _take_name(self, name: str) -> None:
        (self._desk.start_afresh if self._typing == "new" else self._desk.rename)(name)
        self._typing = ""

    def _download(self, _: str) -> None:
        self._before_download()
        download(self._sheet, *self._desk.download())

    def _redraw(self) -> None:
        if self._sheet.comm:
            redraw(self._sheet)

    def html(self) -> str:
        journal = self._desk.journal
        if journal.path is None:
            return ""
        trouble = journal.trouble or journal.how_it_may_be_lost()
        warning = f'<p class="bj-error">{escape(trouble)}</p>' if trouble else ""
        files = button("Download my answers", "download") + upload("Load my answers", "load")
        return f"<footer data-who>{self._who(self._desk.learner())}{files}{warning}</footer>"

    def _who(self, me: Learner) -> str:
        if self._typing:
            is_new = self._typing == "new"
            asking = "Someone new starts with no answers." if is_new else "You keep your answers."
            field = form("Your name", "name", "Save name", text="" if is_new else me.name)
            return f"<span>{asking}</span>{field}{button('Cancel', 'ask name')}"
        people = "".join(button(_label(each), "person", each.id) for each in self._desk.others())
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

    def __init__(self, desk: Desk, changed: Callable[[], object]) -> None:
        self.who, self._changed = WhoIsWorking(desk, self, lambda: None), changed
        super().__init__(self._html, self.who.commands)

    def _html(self, error: str) -> str:
        self._changed()
        return error + self.who.html()
