"""A learner's progress file. Lines are only ever added, so nothing that was saved can be lost."""

import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO
from weakref import WeakMethod, WeakValueDictionary

from ..text.warn import warn
from ..text.words import counted
from .attempts import MARKER, Line, NewerFile, has_saved_lines, text_of
from .learners import Learners

FILE_NAME = "blackjack-progress.txt"
LARGEST_FILE = 400_000_000  # Bytes: about a million answers.
START = 64_000  # How much of a file is read to see whether it is a download.
_OTHER_KINDS = {
    ".ipynb": "a notebook",
    ".zip": "a zip file",
    **dict.fromkeys([".doc", ".docx", ".odt", ".rtf", ".pages"], "a word processor's file"),
    **dict.fromkeys([".jpg", ".jpeg", ".png", ".heic", ".pdf"], "a picture or a PDF"),
}
_TAIL = 4096  # Bytes. If these are as they were, the file is taken only to have grown.


class Journal:
    """One file, read once however many quizzes use it. With no `path`, nothing is saved."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.learners = path, Learners()
        self.revision = 0  # It goes up with every change.
        self.trouble = ""  # Why nothing is being saved.
        self.watchers: list[WeakMethod[Callable[[], None]]] = []  # Told when someone gives a name.
        self._size, self._tail = 0, b""  # How much has been read, and its last bytes.
        self._stamp: object = None  # The file's size and time, when it was last read.
        self._unsaved: list[Line] = []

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

    def add(self, *lines: Line) -> None:
        self._unsaved += lines  # What could not be saved is tried again with the next line.
        if self.path and self._save(self.path):
            self._unsaved, self.trouble, self._stamp = [], "", None
            self.refresh()
        else:
            for line in lines:
                self.learners.add(line)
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
        for line in self._unsaved:
            learners.add(line)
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
        """Some hosts let a file be written, and then do not keep it."""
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
    """In one write, which the system keeps apart from another notebook's."""
    file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
    ending = b"" if file.read() in (b"", b"\n") else b"\n"  # The last line may have been cut short.
    data = ending + lines.encode()
    if file.write(data) != len(data):
        raise OSError(errno.ENOSPC, "the disk is full")
    with suppress(OSError):  # Not every file system can.
        os.fsync(file.fileno())
