"""Reading files as people save them, and saving them so that a failure costs nothing."""

import codecs
import os
from collections.abc import Callable, Mapping
from pathlib import Path

from .quoting import quoted
from .words import listed


def write_whole(path: Path, text: str, encoding: str = "utf-8") -> None:
    """The file ends up with all of the text, or as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(text.encode(encoding))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def decoded(content: bytes) -> str:
    """Text as editors and spreadsheets save it."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def save_as(
    path: str | os.PathLike[str], what: str, forms: Mapping[str, Callable[[], str]]
) -> None:
    """Write whichever form the file's suffix names. `what` begins the error: "A chart is"."""
    file = Path(path).expanduser()
    if (suffix := file.suffix.lower()) not in forms:
        raise ValueError(f"{what} saved as {listed(list(forms), 'or')}, not {quoted(file.name)}.")
    write_whole(file, forms[suffix]())
