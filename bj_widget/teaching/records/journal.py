"""A learner's progress file. Lines are only ever added, so nothing that was saved can be lost."""

import codecs
import errno
import io
import os
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from ...core.rules import Rules
from ...text.inputs import flag
from ...text.warn import warn
from ...text.words import counted, present
from ..quiz.problem import Facts
from .answers import (
    MARKER,
    Answer,
    Contents,
    NewerFile,
    line_of,
    progress_text,
    read_answers,
    stored_rules,
)

FILE_NAME = "blackjack-progress.txt"

Save: TypeAlias = bool | str | os.PathLike[str]


def read_save(save: object) -> Path | None:
    if isinstance(save, str | os.PathLike):
        path = Path(save).expanduser().absolute()
        return path / FILE_NAME if path.is_dir() else path
    return Path(FILE_NAME).absolute() if flag(save, "save, unless it is a path,") else None


def read_progress(path: Path) -> Contents:
    """Empty if there is no such file. Raises ValueError for one that must not be added to."""
    try:
        text = progress_text(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Contents([], "", [])
    start = f'{{"{MARKER}"'
    cut_short = all(start.startswith(line) for line in text.strip("\0").split())
    if start not in text and not cut_short:
        raise ValueError(f"{path} is not a progress file, so it is left as it is. Choose another.")
    try:
        contents = read_answers(text)
    except NewerFile as error:
        raise ValueError(f"{path} is left as it is: {error}.") from None
    if contents.damaged:
        lines = counted(len(contents.damaged), "damaged line")
        warn(f"{path.name} has {lines}, from line {contents.damaged[0]}. The rest is fine.")
    return contents


class Journal:
    def __init__(self, save: object) -> None:
        self.path = read_save(save)
        self.answers: list[Answer] = []  # Those from before it was opened.
        self.student = os.environ.get("JUPYTERHUB_USER", "")
        self.trouble = ""  # Why nothing is being saved.
        self._unsaved = b""
        if self.path is None:
            return
        try:
            self.answers, saved_name, _ = read_progress(self.path)
            self.student = saved_name or self.student
        except OSError as error:
            self._note_trouble(error.strerror)
        if not os.access(self.path if self.path.exists() else self.path.parent, os.W_OK):
            self._note_trouble("it cannot be written")

    def give_name(self, student: str) -> None:
        self.student = student
        self._add(line_of(student=student))

    def add_answer(self, facts: Facts, rules: Rules, typed: str, **labels: object) -> None:
        self._add(line_of(**labels, rules=stored_rules(rules), question=facts, answer=typed))

    def to_hand_in(self) -> str:
        """The file, with whatever could not be saved in it."""
        saved = b""
        with suppress(OSError):
            saved = self.path.read_bytes() if self.path else b""
        return "\n".join(present(progress_text(saved).rstrip(), progress_text(self._unsaved)))

    def _add(self, line: bytes) -> None:
        self._unsaved += line  # What could not be saved is tried again with the next answer.
        if self.path is None:
            return
        try:
            with self.path.open("a+b", buffering=0) as file:
                _append(file, self._unsaved)
        except OSError as error:
            self._note_trouble(error.strerror)
        else:
            self._unsaved, self.trouble = b"", ""

    def _note_trouble(self, why: str | None) -> None:
        if not self.trouble:
            self.trouble = f"Your answers are not being saved to {self.path}: {why}."
            warn(self.trouble)


def _append(file: io.FileIO, lines: bytes) -> None:
    """In one write, which the system keeps apart from another notebook's."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    # An editor may have saved the file in another encoding.
    encoding = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(
        file.read(2)
    )
    file.seek(max(size - 1, 0))
    whole_lines = file.read(1) in (b"", b"\n")
    text = ("" if whole_lines else "\n") + lines.decode()
    data = text.encode(encoding or "ascii")
    if file.write(data) != len(data):
        raise OSError(errno.ENOSPC, "the disk is full")
    with suppress(OSError):  # Not every file system can.
        os.fsync(file.fileno())
