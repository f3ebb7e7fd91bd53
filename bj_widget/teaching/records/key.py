"""The teacher's own homework, to mark by: quizzes and exercises, or a notebook that makes them."""

import atexit
import builtins
import contextlib
import json
import os
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ...text.quoting import quoted
from ..exercises.assignment import Assignment
from ..quiz.homework import Homework

# While a key's notebook runs, its quizzes and exercises put what they set here, and save nothing.
GATHERED: ContextVar[list[Homework | Assignment] | None] = ContextVar("gathered", default=None)
_MOST_QUIZZES = 1_000


class GradesItself(Exception):
    """A key's notebook has come to its own call of `gradebook`, so its quizzes are all made."""


class Key(NamedTuple):
    quizzes: dict[str, Homework]  # By name.
    exercises: dict[tuple[str, str], Assignment]  # By name and task.

    def lengths(self) -> dict[str, int]:
        """How many marks each name is out of."""
        lengths = Counter({name: len(homework.slots) for name, homework in self.quizzes.items()})
        return lengths + Counter(name for name, _ in self.exercises)


def read_key(key: object) -> Key:
    several = isinstance(key, Iterable) and not isinstance(key, str)
    found: list[Homework | Assignment] = []
    for each in islice(key, _MOST_QUIZZES) if several else [key]:  # type: ignore[call-overload]
        if isinstance(each, str | os.PathLike):
            found += _run_notebook(Path(each).expanduser())
        elif hasattr(each, "__homework__"):
            found.append(each.__homework__())
        else:
            raise TypeError(
                f"A key is a Quiz or an Exercise, a list of them, or a notebook's path, "
                f"not {quoted(each)}."
            )
    if not found:
        raise ValueError("The key has no quiz or exercise in it.")
    read = Key({}, {})
    for each in found:
        if isinstance(each, Homework):
            if read.quizzes.setdefault(each.name, each) is not each:
                raise _twice("quizzes", each.name)
        elif read.exercises.setdefault((each.name, each.task), each) is not each:
            raise _twice("exercises with the same task", each.name)
    return read


def _twice(what: str, name: str) -> ValueError:
    return ValueError(f"The key has two {what} called {quoted(name)}. Keep one of them.")


def _run_notebook(path: Path) -> list[Homework | Assignment]:
    try:
        cells = json.loads(path.read_bytes())["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except OSError as error:
        raise ValueError(f"Cannot read the key {path}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"The key {path} cannot be read as a notebook.") from None
    found: list[Homework | Assignment] = []
    earlier, folder = GATHERED.set(found), str(path.parent.absolute())
    sys.path.insert(0, folder)  # As in Jupyter, so that it can import the files beside it.
    try:
        with contextlib.chdir(folder), _shell() as shell:
            for number, source in enumerate(code, 1):
                ran = shell.run_cell(source)
                if isinstance(raised := ran.error_before_exec or ran.error_in_exec, GradesItself):
                    break
                if isinstance(raised, KeyboardInterrupt):
                    raise raised
                if raised:
                    raise ValueError(
                        f"Code cell {number} of the key {path.name} raised {raised!r}."
                    ) from raised
    finally:
        sys.path.remove(folder)
        GATHERED.reset(earlier)
    return found


@contextlib.contextmanager
def _shell() -> Iterator[Any]:
    """IPython, as a kernel has it, but showing nothing and leaving the caller's own as it was."""
    from IPython.core.interactiveshell import InteractiveShell  # It is slow to import.
    from IPython.utils.capture import capture_output
    from traitlets.config import Config

    usual_builtins = vars(builtins).copy()
    shell: Any = InteractiveShell(config=Config(HistoryManager={"enabled": False}))  # type: ignore[no-untyped-call]
    atexit.unregister(shell.atexit_operations)
    for magic in ("pip", "conda", "matplotlib"):  # Marking must install nothing, and draws nothing.
        shell.register_magic_function(lambda line: None, magic_name=magic)
    try:
        with capture_output(), warnings.catch_warnings(action="ignore"):
            yield shell
    finally:
        shell.restore_sys_module_state()
        vars(builtins).update(usual_builtins)
        for name in vars(builtins).keys() - usual_builtins.keys():
            delattr(builtins, name)
