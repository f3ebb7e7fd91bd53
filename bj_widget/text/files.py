"""Saving a file so that a failure costs nothing."""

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
