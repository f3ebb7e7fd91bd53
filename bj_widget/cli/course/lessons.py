"""The course, and the settings that JupyterLab is given for it."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from ...text.files import write_whole

FIRST_LESSON = "00-play.ipynb"
_COPIED_FROM = "bj_widget_lesson"
# The digests of the first release's lessons, whose copies do not say what they were copied from.
_RELEASED = json.loads(Path(__file__).with_name("first_release.json").read_bytes())
_PACKAGE = Path(__file__).parents[2]
# Defaults that a user's own settings still override, and the extension from js/src/jupyter.
JUPYTER_CONFIG = Path(__file__).parent / "jupyter"
LAB_EXTENSIONS = _PACKAGE / "static" / "lab"


def course() -> list[Path]:
    """The lessons, in order. A wheel has them inside the package, and a checkout beside it."""
    inside = _PACKAGE / "notebooks"
    return sorted((inside if inside.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def copy_lessons(folder: Path, say: Callable[[str], object] = print) -> list[Path]:
    """Bring a folder's lessons up to date, keeping any that were edited, and list them in order."""
    folder.mkdir(parents=True, exist_ok=True)
    written = [_bring_up_to_date(lesson, folder, say) for lesson in course()]
    names = [lesson.name for lesson in course()]
    for name in sorted(_RELEASED.keys() - names):  # These have new numbers.
        if (old := folder / name).is_file() and _is_unedited(old):
            old.unlink()
        elif old.is_file() and any(written):
            say(f"You edited {name}, so it is kept. The renumbered lessons are beside it.")
    return [folder / name for name in names]


def _bring_up_to_date(lesson: Path, folder: Path, say: Callable[[str], object]) -> bool:
    """Returns whether a copy had to be written."""
    latest, mine = _versions(lesson)[0], folder / lesson.name
    for attempt in count(1):
        if latest in _versions(mine):
            return False
        if not os.path.lexists(mine) or (_is_unedited(mine) and os.access(mine, os.W_OK)):
            break
        mine = folder / f"{lesson.stem} (new{f' {attempt}' if attempt > 1 else ''}).ipynb"
    notebook = json.loads(without_outputs(lesson))
    notebook["metadata"][_COPIED_FROM] = latest
    write_whole(mine, json.dumps(notebook, indent=1, ensure_ascii=False) + "\n")
    if mine.name != lesson.name:
        say(f"You edited {lesson.name}, so it is kept. The new lesson is beside it: {mine.name}")
    return True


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
    return path.stat().st_size == 0 or (
        now is not None and now in (copied, _RELEASED.get(path.name))
    )


def without_outputs(lesson: Path) -> str:
    notebook = json.loads(lesson.read_text("utf-8"))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
