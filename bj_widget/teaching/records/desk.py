"""Who is answering a quiz, an exercise or a drill. One learner at a time works in a folder."""

import os
import re

from ...core.rules import Rules, stored_rules
from ...text.files import read_save
from ...text.quoting import quoted
from ...text.warn import warn
from ...text.words import counted
from ..quiz.problem import Facts
from .hand_ins import LARGEST_HAND_IN, read_hand_in
from .journal import FILE_NAME, open_journal
from .learners import Learner
from .lines import Line, new_id, new_line, read_student, text_of


class Desk:
    def __init__(self, save: object, student: object = None) -> None:
        """A `student` is for this desk alone, until a name is given at it."""
        self._student = None if student is None else read_student(student)
        self.journal = open_journal(read_save(save, FILE_NAME))
        self.journal.check_can_save()
        self._newcomer_id = new_id()

    def learner(self) -> Learner:
        """Who it is now. Another notebook may have changed that."""
        self.journal.refresh()
        learners, name = self.journal.learners, self._student
        if name is None and learners.working:
            return learners.working
        if name is None:
            name = read_student(os.environ.get("JUPYTERHUB_USER", ""))
        return learners.called(name, or_formerly=True) or Learner(self._newcomer_id, name)

    def add_answer(self, facts: Facts, rules: Rules, typed: str, **labels: object) -> None:
        self.add(**labels, rules=stored_rules(rules), question=facts, answer=typed)

    def add(self, **fields: object) -> None:
        learner = self.learner()
        self.journal.add(_line_for(learner, learner.name, **fields))

    def change_to(self, name: object) -> None:
        """Someone else sits down: the learner of that name, or a new one."""
        name = _given(name)
        self.journal.refresh()
        self._sit_down(self.journal.learners.called(name) or Learner(new_id()), name)

    def set_student(self, name: object) -> None:
        """A first name claims the work that has none. Any later one is someone else."""
        if self.learner().name:
            self.change_to(name)
        else:
            self.rename(name)

    def rename(self, name: object) -> None:
        """The same learner keeps the same work. Work that had no name may join that name's."""
        name, learner = _given(name), self.learner()
        namesake = self.journal.learners.called(name)
        if namesake is None or namesake is learner:
            self._sit_down(learner, name)
        elif learner.name and learner.work:
            raise ValueError(
                f"{quoted(name)} has other work here already, so that cannot be a correction. "
                "To carry on with that work, change to it as someone else."
            )
        else:
            self._sit_down(namesake, name, also=learner)

    def download(self) -> tuple[str, str]:
        """The name and the text of a file with this learner's work alone, saved or not."""
        learner = self.learner()
        if not learner.name:
            raise ValueError("Give your name first, so that your teacher knows whose it is.")
        lines = [*learner.lines, _line_for(learner, learner.name)]
        name = re.sub(r"\W+", "-", learner.name).strip("-")
        if len(text := text_of(lines)) > LARGEST_HAND_IN:
            raise ValueError(
                f"Your answers come to over {LARGEST_HAND_IN // 10**6} MB, which could not be "
                f"loaded again. They are all still in {self.journal.path}."
            )
        return f"{name}-{FILE_NAME}", text

    def load(self, content: bytes) -> None:
        """Add a download to the work that is here, and carry on as its learner."""
        try:
            loaded = read_hand_in(content)
        except ValueError as why:
            raise ValueError(f"That file cannot be loaded, because {why}.") from None
        theirs = loaded.owner
        if theirs is None or not theirs.name:
            raise ValueError(
                "That file has no name in it. Load one that was downloaded from a quiz."
            )
        self.journal.refresh()
        learners = self.journal.learners
        known = {line.id for learner in learners.everyone() for line in learner.lines}
        namesake = learners.called(theirs.name)
        if new := [line for line in theirs.lines if line.id not in known]:
            self.journal.add(*new)
        if loaded.damaged:
            warn(
                f"That file has {counted(len(loaded.damaged), 'damaged line')}. The rest is loaded."
            )
        learner = self.journal.learners[theirs.id]
        self._sit_down(learner, learner.name, also=namesake)

    def _sit_down(self, learner: Learner, name: str, also: Learner | None = None) -> None:
        self._student, self._newcomer_id = None, new_id()
        joined = Learner(learner.id)
        joined.add(*learner.lines, *(also.lines if also else ()))
        claims = {"also": [also.id]} if also and also.id != learner.id else {}
        self.journal.add(_line_for(joined, name, **claims))


def _line_for(learner: Learner, name: str, **fields: object) -> Line:
    return new_line(learner.id, name, learner.lines[-1].order if learner.lines else 0, **fields)


def _given(name: object) -> str:
    if not (student := read_student(name)):
        raise ValueError("Type your name first.")
    return student
