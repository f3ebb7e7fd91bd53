"""Reading files as people save them, and saving them so that a failure costs nothing."""

import codecs
import os
from pathlib import Path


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
