"""Who the lines of a progress file belong to. A learner is an id, and their name can change."""

import json
from functools import cached_property

from .lines import (
    Answer,
    Line,
    NewerFile,
    Solution,
    Version1,
    lines_in,
    read_line,
    same_student,
    version_of,
)

_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class Learner:
    """`first_name` is for one who has no lines yet. A learner with no name has ""."""

    def __init__(self, id: str, first_name: str = "") -> None:
        self.id, self._first_name = id, first_name
        self._lines: dict[str, Line] = {}

    def add(self, *lines: Line) -> None:
        """A line that is there already, as from a copy of the file, is not added again."""
        for line in lines:
            self._lines.setdefault(line.id, line)
        for worked_out in ("lines", "names", "answers"):
            vars(self).pop(worked_out, None)

    @cached_property
    def lines(self) -> list[Line]:
        return sorted(self._lines.values(), key=lambda line: (line.order, line.id))

    @cached_property
    def answers(self) -> list[Answer]:
        return [line.answer for line in self.lines if line.answer]

    @property
    def solutions(self) -> list[Solution]:
        return [line.solution for line in self.lines if line.solution]

    @property
    def work(self) -> list[Answer | Solution]:
        return [*self.answers, *self.solutions]

    @cached_property
    def names(self) -> list[str]:
        """One for each line that has a name, from the first."""
        return [line.student for line in self.lines if line.student] or [self._first_name]

    @property
    def name(self) -> str:
        return self.names[-1]

    @property
    def seed(self) -> str:
        """What chooses their cards. Correcting a name does not change it."""
        return same_student(self.names[0])


class Learners:
    """Everyone in one file, or in many."""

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
        """Whoever last gave their name."""
        return self._by_id[self._working] if self._working else None

    @property
    def owner(self) -> Learner | None:
        """Whose file this is: the one who is working, or else whoever answered last."""
        return self.working or max(
            self.everyone(), key=lambda each: each.lines[-1].order, default=None
        )

    def called(self, name: str, *, or_formerly: bool = False) -> Learner | None:
        wanted, everyone = same_student(name), self.everyone()
        found = [each for each in everyone if same_student(each.name) == wanted]
        if not found and or_formerly:
            found = [each for each in everyone if wanted in map(same_student, {*each.names})]
        return found[0] if found else None

    def read(self, content: bytes) -> "Learners":
        """Add a file's lines, or those that have been added to it since."""
        for written in lines_in(content):
            self._lines_read += 1
            try:
                if written:
                    stored = json.loads(written)
                    read = self._version_1.read_line if version_of(stored) == 1 else read_line
                    self.add(read(stored))
            except NewerFile:
                raise
            except _DAMAGE:
                self.damaged.append(self._lines_read)
        return self

    def add(self, line: Line) -> None:
        if line.learner not in self._by_id:
            self._by_id[line.learner] = Learner(line.learner)
        learner = self._by_id[line.learner]
        learner.add(line)
        for id in line.also:
            if (other := self._by_id.setdefault(id, learner)) is not learner:
                learner.add(*other.lines)
                self._by_id = {
                    id: learner if each is other else each for id, each in self._by_id.items()
                }
        if line.says_who_is_working:
            self._working = line.learner
