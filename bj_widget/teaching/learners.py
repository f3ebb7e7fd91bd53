"""Who the lines of a progress file belong to. A learner is an id, and their name can change."""

import json
from collections import defaultdict
from math import inf

from ..text.files import DAMAGED
from .attempts import (
    Attempt,
    NewerFile,
    SavedLine,
    Terms,
    Version1,
    lines_in,
    read_line,
    same_student,
    version_of,
)

NO_QUIZ = Terms(length=0, tries=1, sealed=False, changes={})


class Learner:
    """`first_name` is the name to use until a saved line gives one. It is "" if there is none."""

    def __init__(self, id: str, first_name: str = "") -> None:
        self.id, self._first_name = id, first_name
        self.lines: list[SavedLine] = []  # From the first.
        self.attempts: list[Attempt] = []
        self._ids: set[str] = set()
        self._names: list[str] = []
        self._by_title: dict[str, list[SavedLine]] = defaultdict(list)
        self._first_unsealed: dict[str, float] = {}

    def add(self, *lines: SavedLine) -> None:
        """A line that is there already, as from a copy of the file, is not added again."""
        new: dict[str, SavedLine] = {}
        for line in lines:
            if line.id not in self._ids:
                new.setdefault(line.id, line)
        in_order = sorted(new.values(), key=_order)
        if in_order and self.lines and _order(in_order[0]) < _order(self.lines[-1]):
            # Sort them all again, in a copy, so that an interrupt cannot lose any.
            copy = Learner(self.id, self._first_name)
            copy.add(*self.lines, *in_order)
            vars(self).update(vars(copy))
        else:
            for line in in_order:
                self._append(line)

    @property
    def names(self) -> list[str]:
        """Each that they have had, from the first."""
        return self._names or [self._first_name]

    @property
    def name(self) -> str:
        return self.names[-1]

    @property
    def seed(self) -> str:
        """The random seed for their questions: their earliest name, so a rename keeps it."""
        return same_student(self.names[0])

    def drilled(self) -> list[Attempt]:
        return [each for each in self.attempts if each.is_drill]

    def titles(self) -> list[str]:
        """Of their quizzes and exercises."""
        return list(self._by_title)

    def attempts_at(self, title: str) -> list[Attempt]:
        return [line.attempt for line in self._by_title.get(title, []) if line.attempt]

    def every_terms(self, title: str) -> list[Terms]:
        return [line.terms for line in self._by_title.get(title, []) if line.terms]

    def terms_of(self, title: str) -> Terms:
        """The quiz as it stood when they last had it open."""
        terms = NO_QUIZ
        for line in self._by_title.get(title, []):
            if line.terms:  # An answer's line leaves the changes as they were.
                terms = line.terms._replace(changes=terms.changes) if line.attempt else line.terms
        return terms

    def saw_answers(self, title: str) -> float:
        """When they could first see this quiz's answers, as a line's `order`, or infinity."""
        return self._first_unsealed.get(title, inf)

    def _append(self, line: SavedLine) -> None:
        self._ids.add(line.id)
        self.lines.append(line)
        if line.student and [line.student] != self._names[-1:]:
            self._names.append(line.student)
        if line.attempt:
            self.attempts.append(line.attempt)
        if line.title and not (line.attempt and line.attempt.is_drill):
            self._by_title[line.title].append(line)
        if line.terms and not line.terms.sealed:
            self._first_unsealed.setdefault(line.title, line.order)


def _order(line: SavedLine) -> tuple[float, str]:
    return line.order, line.id


class Learners:
    """Everyone in one file."""

    def __init__(self) -> None:
        self._by_id: dict[str, Learner] = {}
        self._working: str | None = None
        self._version_1, self._lines_read = Version1(), 0
        self.damaged: list[int] = []  # Line numbers.

    def __getitem__(self, id: str) -> Learner:
        return self._by_id[id]

    def everyone(self) -> list[Learner]:
        return list(dict.fromkeys(self._by_id.values()))

    @property
    def working(self) -> Learner | None:
        """Whoever was last chosen, or last gave their name."""
        return self._by_id[self._working] if self._working else None

    @property
    def owner(self) -> Learner | None:
        """Whose file this is: the one who is working, or else whoever answered last."""
        return self.working or max(
            self.everyone(), key=lambda each: each.lines[-1].order, default=None
        )

    def called(self, name: str, *, or_formerly: bool = False) -> list[Learner]:
        """Everyone of that name, or just the one who is working if they are among them."""
        wanted, everyone = same_student(name), self.everyone()
        found = [each for each in everyone if same_student(each.name) == wanted]
        if not found and or_formerly:
            found = [each for each in everyone if wanted in map(same_student, each.names)]
        return [self.working] if self.working in found else found

    def read(self, content: bytes) -> "Learners":
        """Add a file's lines, or those that have been added to it since."""
        lines = []
        for written in lines_in(content):
            self._lines_read += 1
            try:
                if written:
                    stored = json.loads(written)
                    read = self._version_1.read_line if version_of(stored) == 1 else read_line
                    lines.append(read(stored))
            except NewerFile:
                raise
            except DAMAGED:
                self.damaged.append(self._lines_read)
        self.add(*lines)
        return self

    def add(self, *lines: SavedLine) -> None:
        new: dict[Learner, list[SavedLine]] = defaultdict(list)  # So that each sorts only once.
        for line in lines:
            if line.learner not in self._by_id:
                self._by_id[line.learner] = Learner(line.learner)
            learner = self._by_id[line.learner]
            new[learner].append(line)
            for id in line.also:  # Only versions 1 and 2 join two learners.
                if (other := self._by_id.setdefault(id, learner)) is not learner:
                    new[learner] += other.lines + new.pop(other, [])
                    self._by_id |= {
                        id: learner for id, each in self._by_id.items() if each is other
                    }
            if line.says_who_is_working:
                self._working = line.learner
        for learner, theirs in new.items():
            learner.add(*theirs)
