"""Reading files as people save them, and saving them atomically."""

import errno
import os
import re
import shutil
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from .inputs import flag
from .words import listed, quoted

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# What reading a stored value raises, if the file has been damaged.
DAMAGED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


Save: TypeAlias = bool | str | os.PathLike[str]


def read_save(save: object, usual_name: str) -> Path | None:
    """True is the usual file in the working folder, and a folder is the usual file in it."""
    if isinstance(save, str | os.PathLike):
        path = Path(save).expanduser().absolute()
        return path / usual_name if path.is_dir() else path
    return Path(usual_name).absolute() if flag(save, "save, unless it is a path,") else None


def write_whole(path: Path, text: str, encoding: str = "utf-8") -> None:
    """The file ends up with all of the text, or as it was. It keeps its mode and its links."""
    try:
        _replace(Path(os.path.realpath(path)), text.encode(encoding))
    except UnicodeEncodeError as error:
        letter = quoted(text[error.start])
        raise ValueError(
            f"Cannot save {path}: its encoding, {encoding}, has no {letter}."
        ) from None
    except OSError as error:
        problem = type(error)(f"Cannot save {path}: {_why_not_saved(error, path)}")
        problem.errno = error.errno
        raise problem from None


def _replace(file: Path, content: bytes) -> None:
    if _is_read_only(file):  # A rename would overwrite it regardless.
        raise PermissionError(errno.EACCES, "it is read-only")
    draft = file.parent / f".{os.urandom(6).hex()}.part"
    try:
        draft.write_bytes(content)
        with suppress(OSError):  # A new file has no mode yet, and some disks keep none.
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink()


def _is_read_only(file: Path) -> bool:
    if not file.is_file():
        return False
    anyone_may_write = file.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    return not (anyone_may_write and os.access(file, os.W_OK))


def _why_not_saved(error: OSError, path: Path) -> str:
    if isinstance(error, FileNotFoundError):
        return f"there is no folder {path.parent}."
    if isinstance(error, PermissionError) and path.is_file() and not _is_read_only(path):
        # This is all that Windows says of a file that another program has open.
        return (
            f"{error.strerror}. If it is open in Excel or another program, close it and try again."
        )
    return f"{error.strerror}."


def start_of(path: Path, largest: int, what: str = "file") -> bytes:
    """Read `largest` + 1 bytes at most, so that the caller can refuse a larger file."""
    try:
        with path.open("rb") as file:
            return file.read(largest + 1)
    except OSError as error:
        raise ValueError(f"Cannot read the {what} {quoted(str(path))}: {error.strerror}.") from None


def is_a_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOKS)


def is_a_data_frame(source: object) -> bool:
    return hasattr(source, "to_csv") and hasattr(source, "index")


def text_in(source: object, what: str, largest: int) -> str:
    """The text of a path, a DataFrame, some bytes or some text. `what` is as in "A chart"."""
    content = source
    if isinstance(source, os.PathLike):
        content = start_of(Path(source).expanduser(), largest)
    elif is_a_data_frame(source):
        content = source.to_csv(index=type(source.index).__name__ != "RangeIndex")  # type: ignore[attr-defined]
    if not isinstance(content, str | bytes):
        raise TypeError(f"Give a path, pasted text or a DataFrame, not {quoted(source)}.")
    if isinstance(content, bytes) and is_a_workbook(content):
        raise ValueError(
            "That is a workbook, not a CSV. In the spreadsheet, save the sheet as CSV."
        )
    if len(content) > largest:
        raise ValueError(f"{what} can have {largest // 1000} KB at most.")
    text = decoded(content)[0] if isinstance(content, bytes) else content
    return re.sub("[\0\ufeff\u200b]", "", text)


def decoded(content: bytes) -> tuple[str, str]:
    """The text, and the encoding that gives these bytes back. Any but Unicode is a guess."""
    import chardet  # It is slow to import, and seldom needed.

    guess = chardet.detect(
        content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(content) + 1
    )
    if (encoding := guess["encoding"]) is None:
        raise ValueError("That is not a text file.")
    return content.decode(encoding, "replace"), "utf-8" if encoding == "ascii" else encoding


def save_as(
    path: str | os.PathLike[str], what: str, forms: Mapping[str, Callable[[], str]]
) -> None:
    """Write whichever form the file's suffix names. `what` begins the error: "A chart is"."""
    file = Path(path).expanduser()
    if (suffix := file.suffix.lower()) not in forms:
        raise ValueError(f"{what} saved as {listed(list(forms), 'or')}, not {quoted(file.name)}.")
    write_whole(file, forms[suffix]())
