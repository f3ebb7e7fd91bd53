"""A learner's progress file. Lines are only ever added, so nothing that was saved can be lost."""

import errno
import io
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from weakref import WeakMethod, WeakValueDictionary

from ..core.rules import Rules, stored_rules
from ..text.files import read_save
from ..text.notices import warn
from ..text.words import counted, quoted
from .attempts import (
    MARKER,
    NewerFile,
    SavedLine,
    has_saved_lines,
    new_id,
    new_line,
    read_student,
    text_of,
)
from .learners import Learner, Learners
from .question import Facts

FILE_NAME = "blackjack-progress.txt"
LARGEST_FILE = 400_000_000  # Bytes: about a million answers.
START = 64_000  # How much of a file is read to see whether it is a download.
_OTHER_KINDS = {
    ".ipynb": "a notebook",
    ".zip": "a zip file",
    **dict.fromkeys([".doc", ".docx", ".odt", ".rtf", ".pages"], "a word processor's file"),
    **dict.fromkeys([".jpg", ".jpeg", ".png", ".heic", ".pdf"], "a picture or a PDF"),
}
_TAIL = 4096  # Bytes. If the tail last read is unchanged, assume the file was only appended to.


class Journal:
    """One file, read once however many quizzes use it. With no `path`, nothing is saved."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.learners = path, Learners()
        self.revision = 0  # It goes up with every change.
        self.trouble = ""  # Why nothing is being saved.
        self.watchers: list[WeakMethod[Callable[[], None]]] = []  # Told when someone gives a name.
        self._size, self._tail = 0, b""  # How much has been read, and its last bytes.
        self._stamp: object = None  # The file's size and time, when it was last read.
        self._unsaved: list[SavedLine] = []

    def open(self) -> None:
        """Raises ValueError for a file that must not be added to."""
        self._stamp, self.trouble = None, ""
        self.refresh()
        if self.path and (damaged := self.learners.damaged):
            lines = counted(len(damaged), "damaged line")
            warn(f"{self.path.name} has {lines}, starting at line {damaged[0]}. The rest was read.")

    def check_can_save(self) -> None:
        if self.path and not os.access(
            self.path if self.path.exists() else self.path.parent, os.W_OK
        ):
            self._note_trouble("it cannot be written")

    def refresh(self) -> None:
        """Take in whatever other notebooks have added."""
        if self.path is None:
            return
        try:
            status = self.path.stat()
            if (stamp := (status.st_size, status.st_mtime_ns)) != self._stamp:
                with self.path.open("rb") as file:
                    self._take_in(file)
                self._stamp = stamp
        except (FileNotFoundError, NotADirectoryError):
            self._take_in(io.BytesIO())
        except OSError as error:
            self._note_trouble(error.strerror)

    def add(self, *lines: SavedLine) -> None:
        self._unsaved += lines  # What could not be saved is tried again with the next line.
        if self.path and self._save(self.path):
            self._unsaved, self.trouble, self._stamp = [], "", None
            self.refresh()
        else:
            self.learners.add(*lines)
            self.revision += 1
        if lines[-1].says_who_is_working:
            self.watchers = [each for each in self.watchers if each()]
            for watcher in filter(None, [each() for each in self.watchers]):
                watcher()

    def _take_in(self, file: BinaryIO) -> None:
        file.seek(self._size - len(self._tail))
        only_grew = self._tail.endswith(b"\n") and file.read(len(self._tail)) == self._tail
        start = file.seek(self._size if only_grew else 0)
        content = file.read()
        if not content and start == self._size:
            return
        if not (only_grew or has_saved_lines(content)):
            raise ValueError(
                f"{self.path} is not a progress file, so it is left as it is. Choose another."
            )
        try:
            learners = (self.learners if only_grew else Learners()).read(content)
        except NewerFile as error:
            raise ValueError(f"{self.path} is left as it is: {error}.") from None
        learners.add(*self._unsaved)
        self.learners, self.revision = learners, self.revision + 1
        self._tail = ((self._tail if only_grew else b"") + content[-_TAIL:])[-_TAIL:]
        self._size = start + len(content)

    def _save(self, path: Path) -> bool:
        try:
            with path.open("a+b", buffering=0) as file:
                _append(file, text_of(self._unsaved))
        except OSError as error:
            self._note_trouble(error.strerror)
            return False
        return True

    def _note_trouble(self, why: str | None) -> None:
        if not self.trouble:
            self.trouble = f"Your answers are not being saved to {self.path}: {why}."
            warn(self.trouble)

    def how_it_may_be_lost(self) -> str:
        """A warning if the file is on temporary storage (in a browser or Colab), or else ""."""
        if sys.platform == "emscripten" and self.path and not self.path.is_relative_to("/drive"):
            why = "This browser is not keeping your answers, so they will be gone after a reload."
        elif "google.colab" in sys.modules and not str(self.path).startswith("/content/drive/"):
            why = "Colab deletes your answers once you have been away for a while."
        else:
            return ""
        return f"{why} Download them before you leave."


_open: WeakValueDictionary[Path, Journal] = WeakValueDictionary()


def open_journal(path: Path | None) -> Journal:
    journal = _open.setdefault(path.resolve(), Journal(path)) if path else Journal(None)
    journal.open()
    return journal


def read_download(content: bytes) -> Learners:
    """Raises ValueError with the reason, worded to follow "because"."""
    check_start(content[:START], "")
    if len(content) > LARGEST_FILE:
        raise ValueError(f"it is over {LARGEST_FILE // 10**6} MB")
    return Learners().read(content)


def check_start(start: bytes, suffix: str) -> None:
    if len(start) > len(MARKER) and has_saved_lines(start):
        return
    what = "it has no saved answers in it"
    if suffix in _OTHER_KINDS:
        what = f"it is {_OTHER_KINDS[suffix]}"
    elif MARKER.encode() in start.replace(b"\0", b""):
        what = "a spreadsheet or an editor has changed it"
    raise ValueError(f"{what}. What is needed is the file from Download my answers, unchanged")


def _append(file: io.FileIO, lines: str) -> None:
    """One `write` in append mode, so that it cannot interleave with another process's."""
    file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
    ending = b"" if file.read() in (b"", b"\n") else b"\n"  # The last line may have been cut short.
    data = ending + lines.encode()
    if file.write(data) != len(data):
        raise OSError(errno.ENOSPC, "the disk is full")
    with suppress(OSError):  # Not every file system can.
        os.fsync(file.fileno())


# Who is answering a quiz, an exercise or a drill. One learner at a time works in a folder.
#
# A name is only a label. Nothing here ever joins two learners' work.


class Recorder:
    def __init__(self, save: object, student: object = None) -> None:
        """A `student` overrides the folder's current learner, until another is chosen here."""
        self._student = None if student is None else read_student(student)
        self.journal = open_journal(read_save(save, FILE_NAME))
        self.journal.check_can_save()
        self._newcomer_id = new_id()
        if self._student:
            self._one_called(self._student)

    def learner(self) -> Learner:
        """The learner who is working now. Another notebook may have changed that."""
        self.journal.refresh()
        learners, name = self.journal.learners, self._student
        if name is None and learners.working:
            return learners.working
        if name is None:
            name = read_student(os.environ.get("JUPYTERHUB_USER", ""))
        found = learners.called(name, or_formerly=True)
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

    def line_with(self, **fields: object) -> SavedLine:
        learner = self.learner()
        return _line_for(learner, learner.name, **fields)

    def choose(self, id: str) -> None:
        self.journal.refresh()
        self._switch_to(self.journal.learners[id], self.journal.learners[id].name)

    def start_afresh(self, name: object) -> None:
        self._switch_to(Learner(new_id()), _given(name))

    def rename(self, name: object) -> None:
        """The same learner keeps the same work, whoever else has that name."""
        self._switch_to(self.learner(), _given(name))

    def set_student(self, name: object) -> None:
        """Switch to the learner of that name. Or else name an unnamed one, or start a new one."""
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
        found = self.journal.learners.called(name)
        if len(found) > 1:
            raise ValueError(
                f"{len(found)} people here are called {quoted(name)}. Choose from the list under "
                "a quiz."
            )
        return found[0] if found else None

    def _switch_to(self, learner: Learner, name: str) -> None:
        self._student, self._newcomer_id = None, new_id()
        self.journal.add(_line_for(learner, name))


def _line_for(learner: Learner, name: str, **fields: object) -> SavedLine:
    return new_line(learner.id, name, learner.lines[-1].order if learner.lines else 0, **fields)


def _given(name: object) -> str:
    if not (student := read_student(name)):
        raise ValueError("Type your name first.")
    return student
