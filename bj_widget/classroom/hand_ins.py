"""The files that a class handed in, as a folder or a zip, and whose each is.

Each hand-in is marked from its own sender's files. If its owner is in doubt, we say so.
"""

import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from ..teaching.attempts import MARKER, same_student
from ..teaching.journal import LARGEST_FILE, START, check_start, read_download
from ..teaching.learners import Learner
from ..text.files import decoded
from ..text.words import counted, listed, quoted
from .roster import Roster, Student, sender_of

LARGEST_ZIP, MOST_FILES = 1_000_000_000, 20_000  # Unpacked.
_UTF_8_NAME = 0x800  # A zip's flag for a name that is in UTF-8.
_LEFT_BY_THE_SYSTEM = re.compile(r"\._.*|\.DS_Store|Thumbs\.db|desktop\.ini")
# A saved line, the gradebook's heading, and the row that marks out a Canvas roster.
_ANSWERS_OR_GRADES = rb'%b(\\?"|&quot;)+: ?\d|questions[,;]last_answer|Points Possible"?[,;]{2}' % (
    MARKER.encode()
)
# Reading a zip's member fails in these ways if it is damaged, locked or oddly packed.
_UNREADABLE = (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)
_OTHERS_NAMED = 4
Opener: TypeAlias = Callable[[], IO[bytes]]


@dataclass(eq=False)
class HandIn:
    """All that one student handed in. Each file is a path inside the folder or the zip."""

    name: str
    learner: Learner
    files: list[str]
    student: Student | None = None  # On the roster.


class HandIns:
    """`hand_ins` is what to mark, and `problems` lists what is wrong with each file."""

    def __init__(self, place: str | os.PathLike[str], roster: Roster | None) -> None:
        self._roster = roster
        self.problems: dict[str, list[str]] = defaultdict(list)
        self._by_sender: dict[object, HandIn] = {}
        self._present: set[Student] = set()
        with _files(Path(place).expanduser()) as files:
            for file, opener in sorted(files, key=lambda each: each[0]):
                if not _LEFT_BY_THE_SYSTEM.fullmatch(PurePosixPath(file).name):
                    self._take(file, self._learners_in(file, opener))
        self.hand_ins = list(self._by_sender.values())
        self._point_out_shared_work()
        if roster:
            self._match(roster)
        self._tell_namesakes_apart()
        present = self._present | {each.student for each in self.hand_ins}
        students = roster.students if roster else []
        self.absent = [s for s in students if not (s in present or s.is_a_test_account)]

    def _learners_in(self, file: str, opener: Opener) -> list[Learner]:
        try:
            with opener() as opened:
                check_start(start := opened.read(START), PurePosixPath(file).suffix.lower())
                learners = read_download(start + opened.read(LARGEST_FILE))
        except _UNREADABLE as error:
            why = getattr(error, "strerror", None) or str(error).rstrip(".")
            self.problems[file].append(f"not graded, because {why}")
            return []
        if damaged := learners.damaged:
            self.problems[file].append(
                f"{counted(len(damaged), 'damaged line')}, from line {damaged[0]}"
            )
        if not (with_work := [each for each in learners.everyone() if each.attempts]):
            self.problems[file].append("not graded, because it has no answers")
        return with_work

    def _take(self, file: str, learners: list[Learner]) -> None:
        """Group files into hand-ins by sender. With no sender, group only copies of one file."""
        roster, sender = self._roster, sender_of(file).id
        senders = roster.senders_of(file) if roster else []
        self._present.update(senders)
        for learner in learners:
            named = roster.called(learner.name) if roster else []
            # A whole progress file holds everyone who shared a computer.
            is_the_senders = len(learners) == 1 or (len(senders) == 1 and senders == named)
            student = senders[0] if len(senders) == 1 and is_the_senders else None
            if student and named and student not in named:
                self.problems[file].append(
                    f"it is marked for {student.name}, who handed it in, "
                    f"but the name in it is {quoted(learner.name)}"
                )
            key: object = sender, student
            if not (is_the_senders and (sender or student)):
                key = self._key_of_a_copy(file, learner)
            new = HandIn(student.name if student else learner.name, learner, [], student)
            hand_in = self._by_sender.setdefault(key, new)
            if hand_in.learner.id != learner.id:
                self.problems[hand_in.files[0]].append(
                    f"{hand_in.name} started again in {file}, and the two are marked together"
                )
            hand_in.learner.add(*learner.lines)
            hand_in.files.append(file)

    def _key_of_a_copy(self, file: str, learner: Learner) -> object:
        """A copy has the same learner and name, and differs only in how far the work goes."""
        mine = {each.id for each in learner.attempts}
        key = same_student(learner.name), learner.id
        if (other := self._by_sender.get(key)) is None:
            return key
        theirs = {each.id for each in other.learner.attempts}
        if mine < theirs or mine > theirs:
            earlier, later = (file, other.files[-1]) if mine < theirs else (other.files[-1], file)
            self.problems[earlier].append(f"{later} carries on from it, and is marked in its place")
        return key if mine <= theirs or mine >= theirs else (*key, file)

    def _point_out_shared_work(self) -> None:
        by_attempt: dict[str, HandIn] = {}
        for hand_in in self.hand_ins:
            firsts = [by_attempt.setdefault(each.id, hand_in) for each in hand_in.learner.attempts]
            if other := next((each for each in firsts if each is not hand_in), None):
                self.problems[hand_in.files[0]].append(
                    f"the same learner's work is in {other.files[0]}. Each is marked alone"
                )

    def _match(self, roster: Roster) -> None:
        """Match to the roster by the typed name, where the file name identified no student."""
        claims = defaultdict(list)
        for hand_in in self.hand_ins:
            name = hand_in.learner.name
            named = [hand_in.student] if hand_in.student else roster.called(name)
            if len(named) == 1:
                claims[named[0]].append(hand_in)
            else:
                who = f"{'more than one student' if named else 'nobody'} on the roster is called"
                self._unmatched(hand_in, f"{who} {quoted(name)}" if name else "it has no name")
        for student, hand_ins in claims.items():
            # A file's name outranks a typed one.
            strongest = [each for each in hand_ins if each.student] or hand_ins
            for hand_in in hand_ins:
                if strongest == [hand_in]:
                    hand_in.name, hand_in.student = student.name, student
                elif hand_in.student:
                    # Moodle gives only names, so two senders may have one that the roster has once.
                    why = f"more than one sender is called {quoted(student.name)}"
                    self._unmatched(hand_in, why)
                else:
                    self._unmatched(hand_in, f"other work is also signed {quoted(hand_in.name)}")

    def _unmatched(self, hand_in: HandIn, why: str) -> None:
        hand_in.student = None
        self.problems[hand_in.files[0]].append(f"not matched to the roster, because {why}")

    def _tell_namesakes_apart(self) -> None:
        namesakes = defaultdict(list)
        for hand_in in self.hand_ins:
            if not hand_in.student:
                namesakes[same_student(hand_in.name)].append(hand_in)
        for name, hand_ins in namesakes.items():
            for hand_in in hand_ins if len(hand_ins) > 1 or not name else ():
                file, others = hand_in.files[0], hand_ins[: _OTHERS_NAMED + 1]
                if name:
                    self.problems[file].append(
                        f"{listed([each.files[0] for each in others if each is not hand_in])} has "
                        f"other work by someone called {quoted(hand_in.name)}, so each has a row"
                    )
                hand_in.name = f"{hand_in.name} ({file})" if name else f"(no name) {file}"


def holds_answers(content: bytes) -> bool:
    """Whether it has saved answers or grades, even in UTF-16 or quoted in CSV or JSON."""
    return bool(re.search(_ANSWERS_OR_GRADES, content.replace(b"\0", b"")))


@contextmanager
def _files(top: Path) -> Iterator[list[tuple[str, Opener]]]:
    if top.is_dir():
        paths = [path for path in top.rglob("*") if path.is_file()]
        names = [_readable(os.fsencode(path.relative_to(top).as_posix())) for path in paths]
        yield [(name, partial(_open, path)) for name, path in zip(names, paths, strict=True)]
        return
    if not top.exists():
        raise ValueError(f"There is no folder or zip file at {top}.")
    try:
        archive = zipfile.ZipFile(top)
    except (zipfile.BadZipFile, UnicodeDecodeError) as error:
        raise ValueError(
            f"{top} is not a folder, nor a zip file that can be read: {error}."
        ) from None
    with archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if len(members) > MOST_FILES or sum(each.file_size for each in members) > LARGEST_ZIP:
            raise ValueError(
                f"{top.name} is too large. A zip can unpack to {LARGEST_ZIP // 10**9} GB and "
                f"{MOST_FILES:,} files at most. Unpack it, and give the folder."
            )
        yield [(_name_of(member), partial(archive.open, member)) for member in members]


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _name_of(member: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 without saying so, and Python then decodes it as cp437."""
    name = member.filename
    return name if member.flag_bits & _UTF_8_NAME else _readable(name.encode("cp437"))


def _readable(name: bytes) -> str:
    try:
        return decoded(name)[0]
    except ValueError:  # A control character makes it look binary.
        return name.decode("utf-8", "replace")
