"""The course, and the settings that JupyterLab is given for it."""

import json
import os
from pathlib import Path

from ...text.files import write_whole

FIRST_LESSON = "00-play.ipynb"
_PACKAGE = Path(__file__).parents[2]
# Defaults that a user's own settings still override, and the extension built from js/src/lab.ts.
JUPYTER_CONFIG = Path(__file__).parent / "jupyter"
LAB_EXTENSIONS = _PACKAGE / "static" / "lab"


def course() -> list[Path]:
    """The lessons, in order. A wheel has them inside the package, and a checkout beside it."""
    inside = _PACKAGE / "notebooks"
    return sorted((inside if inside.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def copy_lessons(folder: Path) -> list[Path]:
    """Copy the lessons that `folder` lacks, with no outputs, and list them all in order."""
    folder.mkdir(parents=True, exist_ok=True)
    copies = [folder / lesson.name for lesson in course()]
    for lesson, mine in zip(course(), copies, strict=True):
        if not os.path.lexists(mine) or (mine.is_file() and mine.stat().st_size == 0):
            write_whole(mine, without_outputs(lesson))
    return copies


def without_outputs(lesson: Path) -> str:
    notebook = json.loads(lesson.read_text("utf-8"))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
