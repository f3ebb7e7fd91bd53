"""The course's notebooks: copying them for a learner, and checking their saved outputs."""

import difflib
import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Any

from ..text.files import write_whole
from ..text.notices import say

FIRST_LESSON = "00-play.ipynb"
_COPIED_FROM = "bj_widget_lesson"
_UNDONE = "bj_widget_undone"  # Changes that a learner can bring back: see js/src/page/code.ts.
_PACKAGE = Path(__file__).parents[1]
# Defaults that a user's own settings still override, and the extension from js/src/jupyter.
JUPYTER_CONFIG = Path(__file__).parent / "jupyter"
LAB_EXTENSIONS = _PACKAGE / "static" / "lab"


def course() -> list[Path]:
    """The lessons, in order. A wheel has them inside the package, and a checkout beside it."""
    inside = _PACKAGE / "notebooks"
    return sorted((inside if inside.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def copy_lessons(folder: Path) -> list[Path]:
    """Bring a folder's lessons up to date, keeping any that were edited, and list them in order."""
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in course():
        _bring_up_to_date(lesson, folder)
    return [folder / lesson.name for lesson in course()]


def _bring_up_to_date(lesson: Path, folder: Path) -> None:
    latest, mine = _versions(lesson)[0], folder / lesson.name
    for attempt in count(1):
        if latest in _versions(mine):
            return
        if not os.path.lexists(mine) or (_is_unedited(mine) and os.access(mine, os.W_OK)):
            break
        mine = folder / f"{lesson.stem} (new{f' {attempt}' if attempt > 1 else ''}).ipynb"
    notebook = json.loads(lesson.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    notebook["metadata"][_COPIED_FROM] = latest
    write_whole(mine, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")
    if mine.name != lesson.name:
        say(f"You edited {lesson.name}, so it is kept. The new lesson is beside it: {mine.name}")


def _versions(path: Path) -> tuple[str | None, str | None]:
    """A digest of what a notebook's cells say now, and of what they said when it was copied."""
    try:
        notebook = json.loads(path.read_bytes())
        digest = hashlib.sha256(json.dumps(words_of(notebook)).encode()).hexdigest()[:16]
        return digest, notebook["metadata"].get(_COPIED_FROM)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None, None


def words_of(notebook: dict[str, Any]) -> list[tuple[str, str]]:
    """Running a lesson changes its outputs, and may add an empty cell. Neither changes these."""
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    return [cell for cell in cells if cell[1].strip()]


def published_code(notebooks: Mapping[str, dict[str, Any]]) -> str:
    """The code that a lesson's page may run unasked, as js/src/page/course.ts reads it."""
    code = []
    for name, notebook in notebooks.items():
        code.append([name, [source for kind, source in words_of(notebook) if kind == "code"]])
    return json.dumps(code)


def _is_unedited(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    now, copied = _versions(path)
    if now is None or now != copied:
        return path.stat().st_size == 0
    cells = json.loads(path.read_bytes())["cells"]
    return not any(cell.get("metadata", {}).get(_UNDONE) for cell in cells)


# A notebook's saved outputs, which are what nbval compares.

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def check_can_run(notebooks: Iterable[Path]) -> None:
    if not all(map(find_spec, ("nbclient", "nbval", "ipykernel"))):
        raise ValueError('This needs the extra "lessons". In a clone: pip install ".[lessons]"')
    for path in notebooks:
        if path.suffix != ".ipynb" or not path.is_file():
            raise ValueError(f"There is no notebook at {path}.")


def check(notebooks: Iterable[Path]) -> int:
    """Run them, and compare. Returns pytest's exit code."""
    flags = ["--nbval", "--nbval-current-env", "-q", "-o", "addopts=", "-p", "no:cacheprovider"]
    return subprocess.call([sys.executable, "-m", "pytest", *flags, *map(str, notebooks)])


def readable(notebook: Any) -> list[str]:
    """The outputs that a person can compare."""
    lines = []
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        data = output.get("data", {})
        lines += (output.get("text") or data.get("text/plain", "")).splitlines()
        if data.get("text/plain", "").startswith("Rules"):  # Its sentences are in the HTML alone.
            lines += data["text/html"].split("<li>")
    return lines


def refresh(path: Path) -> str:
    """Run a notebook and save its outputs. Returns what changed."""
    import nbformat
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    try:
        notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} cannot be read as a notebook.") from None
    before = readable(notebook)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    try:
        client.execute(cwd=str(path.parent))
    except CellExecutionError as error:
        raise ValueError(
            f"{path} is unchanged: a cell raised {error.ename}: {error.evalue}"
        ) from None
    # A saved widget shows "model not found" without its kernel. The text board reads well.
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            output.get("metadata", {}).pop("bj_widget", None)
    notebook.metadata.language_info = {"name": "python"}
    write_whole(path, nbformat.writes(notebook) + "\n")  # type: ignore[no-untyped-call]
    changes = difflib.unified_diff(before, readable(notebook), path.name, path.name, lineterm="")
    return "\n".join(changes) or f"{path.name}: the text of the outputs is unchanged"
