"""Deciding whose work is whose. Where that is in doubt, it is said, and never guessed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...text.quoting import quoted
from ...text.words import listed
from .hand_ins import HandIn
from .learners import Learner, Learners
from .lines import same_student
from .roster import Roster, Student, sender_of


class Work(NamedTuple):
    """All that one student handed in."""

    name: str
    learner: Learner
    files: list[str]
    student: Student | None = None  # On the roster.


class Matching:
    """`works` is what to grade, and `problems` has a list of them for each file."""

    def __init__(self, hand_ins: Sequence[HandIn], roster: Roster | None) -> None:
        self.problems: dict[str, list[str]] = defaultdict(list)
        everyone = Learners()
        for hand_in in hand_ins:
            for learner in hand_in.learners.everyone():
                for line in learner.lines:
                    everyone.add(line)
        # Copies of one file have the same learner in them, so they are one piece of work.
        self._files: dict[Learner, list[str]] = defaultdict(list)
        self._sent_by: dict[Student, dict[Learner, str]] = defaultdict(dict)
        for hand_in in hand_ins:
            inside = [everyone[each.id] for each in hand_in.learners.everyone() if each.work]
            for learner in inside:
                self._files[learner].append(hand_in.name)
            if roster and inside:
                self._find_sender(roster, hand_in.name, inside)
        matched = self._match(roster) if roster else {}
        used = {learner for learners in matched.values() for learner in learners}
        self.works = [self._work_of(student, learners) for student, learners in matched.items()]
        self.works += self._by_typed_name([each for each in self._files if each not in used])

    def _find_sender(self, roster: Roster, file: str, inside: list[Learner]) -> None:
        senders = roster.senders_of(file)
        if len(senders) != 1:
            return
        # A file from version 1 may hold everyone who shared a computer.
        theirs = [
            each for each in inside if len(inside) == 1 or senders == roster.called(each.name)
        ]
        for learner in theirs:
            self._sent_by[senders[0]][learner] = file
            if (named := roster.called(learner.name)) and senders[0] not in named:
                self.problems[file].append(
                    f"it is marked for {senders[0].name}, who handed it in, "
                    f"but the name in it is {quoted(learner.name)}"
                )

    def _match(self, roster: Roster) -> dict[Student, list[Learner]]:
        # Moodle gives only names, so two senders may have one that the roster has once.
        matched = {
            student: list(files)
            for student, files in self._sent_by.items()
            if len({sender_of(file).id for file in files.values()} - {""}) < 2
        }
        sent = {learner for learners in matched.values() for learner in learners}
        by_typed_name = defaultdict(list)
        for learner in self._files:
            if learner in sent:
                continue
            named = roster.called(learner.name)
            if len(named) == 1:
                by_typed_name[named[0]].append(learner)
            else:
                how_many = "more than one student" if named else "nobody"
                self._unmatched(
                    learner,
                    f"{how_many} on the roster is called {quoted(learner.name)}"
                    if learner.name
                    else "it has no name",
                )
        for student, learners in by_typed_name.items():
            if len(learners) == 1 and student not in matched:
                matched[student] = learners
                continue
            for learner in learners:
                self._unmatched(learner, f"other work is also signed {quoted(learner.name)}")
        return matched

    def _unmatched(self, learner: Learner, why: str) -> None:
        self.problems[self._files[learner][0]].append(f"not matched to the roster, because {why}")

    def _work_of(self, student: Student, learners: list[Learner]) -> Work:
        joined, files = Learner(learners[0].id), list[str]()
        for learner in learners:
            joined.add(*learner.lines)
            sent = self._sent_by[student].get(learner)
            files += [sent] if sent else self._files[learner]
        if len(learners) > 1:
            self.problems[files[0]].append(
                f"{student.name} started again in {listed(files[1:])}. Their first answers count"
            )
        return Work(student.name, joined, files, student)

    def _by_typed_name(self, learners: list[Learner]) -> list[Work]:
        namesakes, works = defaultdict(list), []
        for learner in learners:
            namesakes[same_student(learner.name)].append(learner)
        for learner in learners:
            files = self._files[learner]
            others = [
                self._files[each][0]
                for each in namesakes[same_student(learner.name)][:5]
                if each is not learner
            ]
            name = learner.name or f"(no name) {files[0]}"
            if learner.name and others:
                name = f"{name} ({files[0]})"
                self.problems[files[0]].append(
                    f"{listed(others)} has other work by someone called {quoted(learner.name)}. "
                    "They may be two students, so each has a row"
                )
            works.append(Work(name, learner, files))
        return works
