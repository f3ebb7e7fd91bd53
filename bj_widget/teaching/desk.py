"""Who is answering a quiz, an exercise or a drill. One learner at a time works in a folder.

A name is only a label. Nothing here ever joins two learners' work.
"""

import os
import re

from ..core.rules import Rules, stored_rules
from ..text.files import read_save
from ..text.quoting import quoted
from ..text.warn import warn
from ..text.words import counted
from .attempts import Line, new_id, new_line, read_student, text_of
from .journal import FILE_NAME, LARGEST_FILE, open_journal, read_download
from .learners import Learner
from .quiz.problem import Facts


class Desk:
    def __init__(self, save: object, student: object = None) -> None:
        """A `student` is for this desk alone, until someone else is chosen at it."""
        self._student = None if student is None else read_student(student)
        self.journal = open_journal(read_save(save, FILE_NAME))
        self.journal.check_can_save()
        self._newcomer_id = new_id()
        if self._student:
            self._one_called(self._student)

    def learner(self) -> Learner:
        """Who it is now. Another notebook may have changed that."""
        self.journal.refresh()
        learners, name = self.journal.learners, self._student
        if name is None and learners.working:
            return learners.working
        if name is None:
            name = read_student(os.environ.get("JUPYTERHUB_USER", ""))
        found = learners.called(name, or_formerly=True)
        if learners.working in found:
            found = [learners.working]
        return found[0] if found else Learner(self._newcomer_id, name)

    def others(self) -> list[Learner]:
        """Everyone else who has worked here, the latest first."""
        me = self.learner()
        others = [each for each in self.journal.learners.everyone() if each is not me]
        return sorted(
            (each for each in others if each.attempts), key=lambda each: -each.attempts[-1].order
        )

    def add_answer(self, facts: Facts, rules: Rules, typed: str, **labels: object) -> None:
        self.add(**labels, rules=stored_rules(rules), question=facts, answer=typed)

    def add(self, **fields: object) -> None:
        self.journal.add(self.line_with(**fields))

    def line_with(self, **fields: object) -> Line:
        learner = self.learner()
        return _line_for(learner, learner.name, **fields)

    def choose(self, id: str) -> None:
        self.journal.refresh()
        self._sit_down(self.journal.learners[id], self.journal.learners[id].name)

    def start_afresh(self, name: object) -> None:
        self._sit_down(Learner(new_id()), _given(name))

    def rename(self, name: object) -> None:
        """The same learner keeps the same work, whoever else has that name."""
        self._sit_down(self.learner(), _given(name))

    def set_student(self, name: object) -> None:
        """Change to the learner of that name. If there is none, a first name labels the work."""
        self.journal.refresh()
        if found := self._one_called(_given(name)):
            self.choose(found.id)
        elif self.learner().name:
            self.start_afresh(name)
        else:
            self.rename(name)

    def download(self) -> tuple[str, str]:
        """The name and the text of a file with this learner's work alone, saved or not."""
        learner = self.learner()
        if not learner.name:
            raise ValueError("Give your name first, so that your teacher knows whose it is.")
        if len(text := text_of([*learner.lines, self.line_with()])) > LARGEST_FILE:
            raise ValueError(
                f"Your answers come to over {LARGEST_FILE // 10**6} MB, which could not be "
                f"loaded again. They are all still in {self.journal.path}."
            )
        return re.sub(r"\W+", "-", learner.name).strip("-") + f"-{FILE_NAME}", text

    def load(self, content: bytes) -> None:
        """Add a download to the work that is here, and carry on as its learner."""
        try:
            loaded = read_download(content)
        except ValueError as why:
            raise ValueError(f"That file cannot be loaded, because {why}.") from None
        theirs = loaded.owner
        if theirs is None or not theirs.name:
            raise ValueError(
                "That file has no name in it. Load one that was downloaded from a quiz."
            )
        self.journal.refresh()
        known = {line.id for learner in self.journal.learners.everyone() for line in learner.lines}
        if new := [line for line in theirs.lines if line.id not in known]:
            self.journal.add(*new)
        if loaded.damaged:
            warn(
                f"That file has {counted(len(loaded.damaged), 'damaged line')}. The rest is loaded."
            )
        self.choose(theirs.id)

    def _one_called(self, name: str) -> Learner | None:
        learners = self.journal.learners
        found = learners.called(name)
        if len(found) > 1 and learners.working not in found:
            raise ValueError(
                f"{len(found)} people here are called {quoted(name)}. Choose from the list under "
                "a quiz."
            )
        return learners.working if learners.working in found else next(iter(found), None)

    def _sit_down(self, learner: Learner, name: str) -> None:
        self._student, self._newcomer_id = None, new_id()
        self.journal.add(_line_for(learner, name))


def _line_for(learner: Learner, name: str, **fields: object) -> Line:
    return new_line(learner.id, name, learner.lines[-1].order if learner.lines else 0, **fields)


def _given(name: object) -> str:
    if not (student := read_student(name)):
        raise ValueError("Type your name first.")
    return student
