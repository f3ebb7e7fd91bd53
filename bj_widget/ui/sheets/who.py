"""Saying who is working, under a quiz or a drill, and letting that be changed."""

import base64
from collections.abc import Callable
from weakref import WeakMethod

from markupsafe import escape

from ...teaching.records.desk import Desk
from ...teaching.records.lines import read_student, same_student
from ...text.words import counted, isolated
from .sheet import Commands, Sheet, button, download, form, redraw, upload


class WhoIsWorking:
    """A sheet's footer. `before_download` brings the saved work up to date."""

    def __init__(self, desk: Desk, sheet: Sheet, before_download: Callable[[], object]) -> None:
        self._desk, self._sheet, self._before_download = desk, sheet, before_download
        self._typed = ""  # A name that waits to be told whose it is.
        desk.journal.watchers.append(WeakMethod(self._redraw))
        self.commands: Commands = {
            "name": self._type_name,
            "same learner": lambda _: self._settle(desk.rename),
            "someone else": lambda _: self._settle(desk.change_to),
            "cancel": lambda _: self._settle(lambda name: None),
            "download": self._download,
            "load": lambda content: desk.load(base64.b64decode(content)),
        }

    def check_settled(self) -> None:
        if self._typed:
            raise ValueError(
                f"First answer the question below about the name {isolated(self._typed)}."
            )

    def _type_name(self, typed: str) -> None:
        name, learner = read_student(typed), self._desk.learner()
        if same_student(name) == same_student(learner.name):
            self._desk.rename(name)
        elif name and learner.work:
            self._typed = name
        else:
            self._desk.change_to(name)

    def _settle(self, change: Callable[[str], None]) -> None:
        change(self._typed)
        self._typed = ""

    def _download(self, _: str) -> None:
        self.check_settled()
        self._before_download()
        download(self._sheet, *self._desk.download())

    def _redraw(self) -> None:
        if self._sheet.comm:
            redraw(self._sheet)

    def html(self) -> str:
        journal, name = self._desk.journal, self._desk.learner().name
        if journal.path is None:
            return ""
        trouble = journal.trouble or journal.how_it_may_be_lost()
        warning = f'<p class="bj-error">{escape(trouble)}</p>' if trouble else ""
        if self._typed:
            return f"<footer data-who>{self._question()}{warning}</footer>"
        who = "Give your name before you start, if you will hand this in."
        if name:
            who = f"Working as <b>{escape(isolated(name))}</b>. Not you?"
        files = button("Download my answers", "download") + upload("Load my answers", "load")
        field = form("Your name", "name", "Save name", text=name)
        return f"<footer data-who><span>{who}</span>{field}{files}{warning}</footer>"

    def _question(self) -> str:
        learner, typed = self._desk.learner(), isolated(self._typed)
        answers, name = counted(len(learner.work), "answer"), isolated(learner.name)
        if name:
            asked = f"{name} has {answers} here. Is “{typed}” a correction, or someone else?"
            same, other = "A correction: keep the work", "Someone else"
        else:
            asked = f"This folder has {answers} with no name. Is that your work, {typed}?"
            same, other = "Yes, it is mine", "No, start afresh"
        buttons = button(same, "same learner") + button(other, "someone else")
        question = f'<p class="bj-asks" role="status">{escape(asked)}</p>'
        return question + buttons + button("Cancel", "cancel")


class WhoSheet(Sheet):
    """The footer alone, for a drill. `changed` is called whenever it is drawn."""

    def __init__(self, desk: Desk, changed: Callable[[], object]) -> None:
        self.who, self._changed = WhoIsWorking(desk, self, lambda: None), changed
        super().__init__(self._html, self.who.commands)

    def _html(self, error: str) -> str:
        self._changed()
        return error + self.who.html()
