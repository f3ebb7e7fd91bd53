"""What a quiz, an exercise and a drill share: a footer that says who is working."""

import base64
from weakref import WeakMethod

from markupsafe import escape

from ..classroom.key import GATHERED
from ..teaching.journal import Recorder
from ..teaching.learners import Learner
from ..text.files import Save
from ..text.words import counted, isolated
from .sheet import Commands, Sheet, button, form, upload
from .widget import synced


def recorder_for(save: Save, student: str | None) -> Recorder:
    """Nothing is saved while `bj-teacher` runs a notebook to find its homework."""
    return Recorder(save if GATHERED.get() is None else False, student)


class AnswerSheet(Sheet):
    """A sheet whose answers are saved. Its `_html` should end with `_footer()`."""

    def __init__(self, recorder: Recorder, commands: Commands) -> None:
        self._recorder = recorder
        self._typing = ""  # "new" or "correct", while a name is being asked for.
        footer: Commands = {
            "person": recorder.choose,
            "ask name": lambda why: setattr(self, "_typing", why),
            "name": self._take_name,
            "download": self._download,
            "load": lambda content: recorder.load(base64.b64decode(content)),
        }
        super().__init__({**footer, **commands})
        recorder.journal.watchers.append(WeakMethod(self._learner_changed))

    @synced
    def student(self) -> str:
        """Who is working. Set it to switch learner. A new name takes over any unnamed work."""
        return self._recorder.learner().name

    @student.setter
    def _set_student(self, name: str) -> None:
        self._choose_student(name)

    def _choose_student(self, name: str) -> None:
        self._recorder.set_student(name)

    def _take_name(self, name: str) -> None:
        (self._recorder.start_afresh if self._typing == "new" else self._recorder.rename)(name)
        self._typing = ""

    def _download(self, _: str) -> None:
        name, text = self._recorder.download()
        self.send({"download": name, "text": text})

    def _learner_changed(self) -> None:
        if self.comm:
            self._redraw()

    def _footer(self) -> str:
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
