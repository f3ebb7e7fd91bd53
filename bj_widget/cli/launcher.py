"""`bj-widget [FOLDER]`: copy the lessons to a folder, and open the first in JupyterLab."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

DEFAULT_FOLDER = "blackjack-lessons"
USAGE = f"""\
usage: bj-widget [FOLDER] [JupyterLab's flags]

Copies the blackjack lessons to FOLDER (default: {DEFAULT_FOLDER}), and opens the first in
JupyterLab. A lesson that is already there is left as it is. Flags such as --port 8890 or
--no-browser go to JupyterLab.
"""
# JupyterLab's flags that take no value, so that a word after one is the folder.
_SWITCHES = {"--no-browser", "--allow-root", "--debug", "--autoreload", "--custom-css", "-y"}


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if {"-h", "--help"} & set(arguments):
        print(USAGE, end="")
        return 0
    folders, flags = _sort_arguments(arguments)
    if len(folders) > 1:
        return _fail(f"Give one folder, not {len(folders)}: {folders}. Quote a name with spaces.")
    if find_spec("jupyterlab") is None:
        return _fail(
            f'JupyterLab is missing. Install it with:  "{sys.executable}" -m pip install jupyterlab'
        )
    folder = Path(folders[0] if folders else DEFAULT_FOLDER).expanduser().resolve()
    try:
        first, *_ = copy_lessons(folder)
    except OSError as error:
        return _fail(f"Cannot copy the lessons to {folder}: {error.strerror}.")
    print(f"The lessons are in {folder}", flush=True)

    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in flags:
        flags.append("--allow-root")
    return _run([sys.executable, "-m", "jupyterlab", *_opening(first, flags), *flags])


def copy_lessons(folder: Path) -> list[Path]:
    """Copy the lessons that `folder` lacks, with no outputs, and list them all in order."""
    package = Path(__file__).parents[1]
    # A wheel carries the lessons inside the package; a checkout has them beside it.
    source = (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )
    folder.mkdir(parents=True, exist_ok=True)
    copies = []
    for lesson in sorted(source.glob("*.ipynb")):
        copies.append(folder / lesson.name)
        if not os.path.lexists(copies[-1]):
            copies[-1].write_text(_without_outputs(lesson), "utf-8")
    return copies


def _without_outputs(lesson: Path) -> str:
    notebook = json.loads(lesson.read_text("utf-8"))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _sort_arguments(arguments: list[str]) -> tuple[list[str], list[str]]:
    folders: list[str] = []
    flags: list[str] = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        is_value = before.startswith("-") and "=" not in before and before not in _SWITCHES
        (flags if word.startswith("-") or is_value else folders).append(word)
    return folders, flags


def _opening(lesson: Path, flags: list[str]) -> list[str]:
    # The default URL serves a link that is pasted from the terminal, as well as a launched browser.
    ours = {
        "--ServerApp.root_dir": lesson.parent,
        "--LabApp.default_url": f"/lab/tree/{lesson.name}",
    }
    theirs = {flag.partition("=")[0] for flag in flags}
    if theirs & {"--notebook-dir", *ours}:
        return [str(lesson)]
    return [f"{flag}={value}" for flag, value in ours.items()]


def _run(command: list[str]) -> int:
    if os.name == "posix":
        os.execv(command[0], command)  # So that Ctrl+C and a container's stop reach JupyterLab.
    return subprocess.call(command)


def _fail(problem: str) -> int:
    print(f"bj-widget: {problem}", file=sys.stderr)
    return 1
