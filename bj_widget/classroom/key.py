"""The teacher's own homework: quizzes and exercises, or a notebook that is run to make them."""

import ast
import atexit
import builtins
import contextlib
import json
import os
import re
import subprocess
import sys
import warnings
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ..teaching.assignment import Assignment
from ..teaching.homework import Homework
from ..text.words import quoted

# While a notebook is being run here, each `Quiz` and `Exercise` adds itself, and saves nothing.
GATHERED: ContextVar[list[Any] | None] = ContextVar("gathered", default=None)
Notebook: TypeAlias = dict[str, Any]
_MOST_QUIZZES = 1_000


class GradesItself(Exception):
    """A notebook has come to its own call of `gradebook`, so its quizzes are all made."""


class Key:
    """`quizzes` and `exercises` are by name. `lengths` is what each name is marked out of."""

    def __init__(self, key: object) -> None:
        several = isinstance(key, Iterable) and not isinstance(key, str)
        self.quizzes: dict[str, Homework] = {}
        self.exercises: dict[str, list[Assignment]] = {}
        for each in islice(key, _MOST_QUIZZES) if several else [key]:  # type: ignore[call-overload]
            if isinstance(each, str | os.PathLike):
                path = Path(each).expanduser()
                steps = run(read_notebook(path), path)
                widgets = [widget for step in steps for widget in step.made]
            else:
                widgets = [each]
            for widget in widgets:
                self._add(widget)
        if not (self.quizzes or self.exercises):
            raise ValueError("The key has no quiz or exercise in it.")
        self.lengths = Counter(
            {name: len(quiz.question_ids) for name, quiz in self.quizzes.items()}
        )
        self.lengths += Counter({name: len(tasks) for name, tasks in self.exercises.items()})

    def _add(self, widget: Any) -> None:
        if not hasattr(widget, "_work"):
            raise TypeError(
                "A key is a Quiz or an Exercise, a list of them, or a notebook's path, "
                f"not {quoted(widget)}."
            )
        if isinstance(work := widget._work, Homework):
            if work.is_sealed:
                raise ValueError(
                    f"{quoted(work.name)} is from the students' copy, which has no answers. "
                    "The key is your own notebook."
                )
            is_new, what = self.quizzes.setdefault(work.name, work) is work, "quizzes"
        else:
            tasks = self.exercises.setdefault(work.name, [])
            is_new, what = all(work.task != each.task for each in tasks), "exercises with one task"
            tasks.append(work)
        if not is_new:
            raise ValueError(
                f"The key has two {what} called {quoted(work.name)}. Keep one of them."
            )


class Step(NamedTuple):
    """One of a notebook's statements, which has been run."""

    cell: int  # Its place among all the cells.
    statement: ast.stmt
    made: list[Any]  # The quizzes and exercises.
    bound: dict[str, object]  # The names that it gave a new value.
    grades: bool = False  # Whether it called `gradebook`, which ends the run.


def read_notebook(path: Path) -> Notebook:
    """Each cell's source is one string."""
    try:
        notebook: Notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"], cell["cell_type"] = "".join(cell["source"]), str(cell["cell_type"])
            cell.setdefault("metadata", {})
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{path} cannot be read as a notebook.") from None
    return notebook


def describe_cell(notebook: Notebook, place: int) -> str:
    """Such as "code cell 2 (`tens = ...`)"."""
    cells = notebook["cells"][: place + 1]
    first_line = next(iter(cells[-1]["source"].strip().splitlines()), "")
    kinds = [cell["cell_type"] for cell in cells]
    return f"{kinds[-1]} cell {kinds.count(kinds[-1])} ({quoted(first_line)})"


def run(notebook: Notebook, path: Path) -> Generator[Step, None, None]:
    """A statement at a time, in the notebook's folder, as Jupyter would."""
    made: list[Any] = []
    earlier = GATHERED.set(made)
    try:
        with _shell(path.parent.absolute()) as shell:
            for place, cell in enumerate(notebook["cells"]):
                if cell["cell_type"] != "code":
                    continue
                try:
                    for statement in ast.parse(shell.transform_cell(cell["source"])).body:
                        before, count = shell.user_ns.copy(), len(made)
                        shell.run_cell(ast.unparse(statement), silent=True).raise_error()
                        now = shell.user_ns.items()
                        bound = {
                            name: value for name, value in now if before.get(name) is not value
                        }
                        yield Step(place, statement, made[count:], bound)
                except GradesItself:
                    yield Step(place, statement, made[count:], {}, grades=True)
                    return
                except (Exception, SystemExit) as error:
                    if "raises-exception" not in cell["metadata"].get("tags", ()):
                        where = f"In {path.name}, {describe_cell(notebook, place)}"
                        raise ValueError(f"{where} raised {error!r}.") from error
    finally:
        GATHERED.reset(earlier)


def _run_command(command: str) -> None:
    """Run a "!" line, except an install. IPython's runner forks, which can deadlock threads."""
    if not re.search(r"\b(pip3?|conda|mamba) +install\b", command):
        subprocess.run(
            command, shell=True, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )


@contextlib.contextmanager
def _shell(folder: Path) -> Iterator[Any]:
    """A temporary IPython shell with its output captured. Global state is restored afterwards."""
    from IPython.core.interactiveshell import InteractiveShell  # It is slow to import.
    from IPython.utils.capture import capture_output
    from traitlets.config import Config

    usual_builtins, modules = vars(builtins).copy(), set(sys.modules)
    shell: Any = InteractiveShell(config=Config(HistoryManager={"enabled": False}))  # type: ignore[no-untyped-call]
    atexit.unregister(shell.atexit_operations)
    for magic in ("pip", "conda", "matplotlib"):  # These must do nothing here.
        shell.register_magic_function(lambda line: None, magic_name=magic)
    shell.system = lambda command: _run_command(shell.var_expand(command, depth=1))
    sys.path.insert(0, str(folder))
    try:
        with contextlib.chdir(folder), capture_output(), warnings.catch_warnings(action="ignore"):
            yield shell
    finally:
        sys.path.remove(str(folder))
        for name in sys.modules.keys() - modules:  # So that a corrected module is imported again.
            if Path(getattr(sys.modules[name], "__file__", None) or "/").parent == folder:
                del sys.modules[name]
        shell.restore_sys_module_state()
        vars(builtins).update(usual_builtins)
        for name in vars(builtins).keys() - usual_builtins.keys():
            delattr(builtins, name)
