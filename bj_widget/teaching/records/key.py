"""The teacher's own homework, to mark by: quizzes, or a notebook that makes them."""

import contextlib
import io
import json
import os
import re
import sys
from collections.abc import Iterable
from contextvars import ContextVar
from itertools import islice
from pathlib import Path

from ...text.quoting import quoted
from ..quiz.homework import Homework

# While a key's notebook runs, its quizzes put their homework here, and save nothing.
GATHERED: ContextVar[list[Homework] | None] = ContextVar("gathered", default=None)
_MOST_QUIZZES = 1_000


class GradesItself(Exception):
    """A key's notebook has come to its own call of `gradebook`, so its quizzes are all made."""


def read_key(key: object) -> dict[str, Homework]:
    """By name."""
    several = isinstance(key, Iterable) and not isinstance(key, str)
    found: list[Homework] = []
    for each in islice(key, _MOST_QUIZZES) if several else [key]:  # type: ignore[call-overload]
        if isinstance(each, str | os.PathLike):
            found += _run_notebook(Path(each).expanduser())
        elif hasattr(each, "__homework__"):
            found.append(each.__homework__())
        else:
            raise TypeError(
                f"A key is a Quiz, a list of them, or a notebook's path, not {quoted(each)}."
            )
    names = [homework.name for homework in found]
    if not names:
        raise ValueError("The key has no quiz in it.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"The key has two quizzes called {quoted(twice[0])}. Keep one of them.")
    return dict(zip(names, found, strict=True))


def _run_notebook(path: Path) -> list[Homework]:
    try:
        cells = json.loads(path.read_bytes())["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except OSError as error:
        raise ValueError(f"Cannot read the key {path}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"The key {path} cannot be read as a notebook.") from None
    found: list[Homework] = []
    names: dict[str, object] = {"__name__": "__main__", "display": print}
    earlier, folder = GATHERED.set(found), str(path.parent.absolute())
    sys.path.insert(0, folder)  # As in Jupyter, so that it can import the files beside it.
    try:
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
            for number, source in enumerate(code, 1):  # noqa: B007
                # Lines such as "%pip install" are for Jupyter, and make no quiz.
                exec(re.sub(r"(?m)^[%!].*", "", source), names)
    except GradesItself:
        pass
    except Exception as error:
        raise ValueError(f"Code cell {number} of the key {path.name} raised {error!r}.") from error
    finally:
        sys.path.remove(folder)
        GATHERED.reset(earlier)
    return found
