"""The files that a class handed in: a folder, or a platform's zip as it was downloaded."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple, TypeAlias

from ...text.files import decoded
from ...text.words import counted
from .learners import Learners
from .lines import MARKER, has_saved_lines

LARGEST_HAND_IN = 400_000_000  # Bytes: about a million answers.
LARGEST_ZIP, MOST_FILES = 1_000_000_000, 20_000  # Unpacked.
_START = 64_000  # How much of a file is read to see whether it is a hand-in.
_UTF_8_NAME = 0x800  # A zip's flag for a name that is in UTF-8.
_LEFT_BY_THE_SYSTEM = re.compile(r"\._.*|\.DS_Store|Thumbs\.db|desktop\.ini")
# A saved line, the gradebook's heading, and the row that marks out a Canvas roster.
_ANSWERS_OR_GRADES = rb'%b(\\?"|&quot;)+: ?\d|questions[,;]last_answer|Points Possible"?[,;]{2}' % (
    MARKER.encode()
)
_KINDS = {
    ".ipynb": "a notebook",
    ".zip": "a zip file",
    **dict.fromkeys([".doc", ".docx", ".odt", ".rtf", ".pages"], "a word processor's file"),
    **dict.fromkeys([".jpg", ".jpeg", ".png", ".heic", ".pdf"], "a picture or a PDF"),
}
# Reading a zip's member fails in these ways if it is damaged, locked or oddly packed.
_UNREADABLE = (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)

Opener: TypeAlias = Callable[[], IO[bytes]]


class HandIn(NamedTuple):
    name: str  # Its path, inside the folder or the zip.
    learners: Learners
    problem: str


def read_hand_ins(place: str | os.PathLike[str]) -> list[HandIn]:
    with _files(Path(place).expanduser()) as files:
        return [
            _read(name, opener)
            for name, opener in sorted(files, key=lambda file: file[0])
            if not _LEFT_BY_THE_SYSTEM.fullmatch(PurePosixPath(name).name)
        ]


def read_hand_in(content: bytes) -> Learners:
    """Raises ValueError with the reason, worded to follow "because"."""
    _check_start(content[:_START], "")
    if len(content) > LARGEST_HAND_IN:
        raise ValueError(f"it is over {LARGEST_HAND_IN // 10**6} MB")
    return Learners().read(content)


def holds_answers(content: bytes) -> bool:
    """Or grades. In any encoding, and also inside a spreadsheet's or a notebook's quotes."""
    return bool(re.search(_ANSWERS_OR_GRADES, content.replace(b"\0", b"")))


@contextmanager
def _files(top: Path) -> Iterator[list[tuple[str, Opener]]]:
    if top.is_dir():
        paths = [path for path in top.rglob("*") if path.is_file()]
        names = [decoded(os.fsencode(path.relative_to(top).as_posix()))[0] for path in paths]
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
    """Many programs write UTF-8 without saying so, and Python then takes it for DOS's letters."""
    name = member.filename
    return name if member.flag_bits & _UTF_8_NAME else decoded(name.encode("cp437"))[0]


def _read(name: str, opener: Opener) -> HandIn:
    try:
        with opener() as file:
            start = file.read(_START)
            _check_start(start, PurePosixPath(name).suffix.lower())
            learners = read_hand_in(start + file.read(LARGEST_HAND_IN))
    except _UNREADABLE as error:
        why = getattr(error, "strerror", None) or str(error).rstrip(".")
        return HandIn(name, Learners(), f"not graded, because {why}")
    damaged = learners.damaged
    problem = f"{counted(len(damaged), 'damaged line')}, from line {damaged[0]}" if damaged else ""
    return HandIn(name, learners, problem)


def _check_start(start: bytes, suffix: str) -> None:
    if len(start) > len(MARKER) and has_saved_lines(start):
        return
    what = "it has no saved answers in it"
    if suffix in _KINDS:
        what = f"it is {_KINDS[suffix]}"
    elif holds_answers(start):
        what = "a spreadsheet or an editor has changed it"
    raise ValueError(f"{what}. What is needed is the file from Download my answers, unchanged")
