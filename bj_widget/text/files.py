"""Reading files as people save them, and saving them so that a failure costs nothing."""

import math
import os
from collections.abc import Callable, Mapping
from pathlib import Path

from .quoting import quoted
from .words import listed

_ENCODINGS = ["utf_16", "utf_8", "cp1252", "latin_1"]  # UTF-16 must be marked. The last fits all.


def write_whole(path: Path, text: str, encoding: str = "utf-8") -> None:
    """The file ends up with all of the text, or as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(text.encode(encoding))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def decoded(content: bytes) -> str:
    """Text as editors and spreadsheets save it, in the first of `_ENCODINGS` that fits."""
    from charset_normalizer import from_bytes  # It is slow to import, and seldom needed.

    # It is not asked which is best: a chart's symbols look to it like a wrong reading.
    fits = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    return str(min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding)))


def save_as(
    path: str | os.PathLike[str], what: str, forms: Mapping[str, Callable[[], str]]
) -> None:
    """Write whichever form the file's suffix names. `what` begins the error: "A chart is"."""
    file = Path(path).expanduser()
    if (suffix := file.suffix.lower()) not in forms:
        raise ValueError(f"{what} saved as {listed(list(forms), 'or')}, not {quoted(file.name)}.")
    write_whole(file, forms[suffix]())
