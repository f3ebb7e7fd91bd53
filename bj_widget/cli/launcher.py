"""`bj-widget [FOLDER]`: copy the lessons to a folder, and open the first in JupyterLab."""

import json
import os
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from ..text.files import write_whole
from ..text.notices import say
from .course import (
    FIRST_LESSON,
    JUPYTER_CONFIG,
    LAB_EXTENSIONS,
    copy_lessons,
    course,
    published_code,
)

DEFAULT_FOLDER = "blackjack-lessons"
USAGE = f"""\
usage: bj-widget [FOLDER or NOTEBOOK] [--hub] [JupyterLab's flags]

Copies the blackjack lessons to FOLDER (default: {DEFAULT_FOLDER}, or the working folder if they
are there), and opens the first in JupyterLab. Your own work is left as it is. Given a notebook,
it opens that. Flags such as --port 8890 or --no-browser go to JupyterLab.

--hub is for JupyterHub to start each student's server: c.Spawner.cmd = ["bj-widget", "--hub"]
"""


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if {"-h", "--help"} & set(arguments):
        say(USAGE.rstrip())
        return 0
    on_a_hub = "--hub" in arguments
    try:
        _check_can_start(on_a_hub)
        place, flags = _sort_arguments([word for word in arguments if word != "--hub"])
        notebook = _prepare(place)
    except ValueError as error:
        say(f"bj-widget: {error}", sys.stderr)
        return 1
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in flags:
        flags.append("--allow-root")
    ours = [str(JUPYTER_CONFIG), str(_describe_the_course())]
    config = [*filter(None, [os.environ.get("JUPYTER_CONFIG_PATH")]), *ours]
    environment = os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(config)}
    server = "jupyterhub.singleuser" if on_a_hub else "jupyterlab"
    command = [sys.executable, "-m", server, *_opening(notebook, flags), *flags]
    return _run(command, environment)


def _check_can_start(on_a_hub: bool) -> None:
    for needed in ["JupyterLab", "JupyterHub"] if on_a_hub else ["JupyterLab"]:
        if find_spec(needed.lower()) is None:
            install = f'"{sys.executable}" -m pip install {needed.lower()}'
            raise ValueError(f"{needed} is missing. Install it with:  {install}")
    try:
        Path.cwd()
    except FileNotFoundError:
        raise ValueError("The working folder has been deleted. Change to another one.") from None


def _sort_arguments(arguments: list[str]) -> tuple[str | None, list[str]]:
    places: list[str] = []
    flags: list[str] = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        (flags if word.startswith("-") or _takes_a_value(before) else places).append(word)
    if len(places) > 1:
        raise ValueError(f"Give one folder, not {len(places)}: {places}. Quote a name with spaces.")
    return next(iter(places), None), flags


def _takes_a_value(word: str) -> bool:
    if not word.startswith("-") or "=" in word:
        return False
    from jupyterlab.labapp import LabApp  # Slow, so only when it is needed.

    return word.lstrip("-") not in LabApp.flags


def _prepare(place: str | None) -> Path:
    """The notebook to open. Unless one was named, the lessons are copied first."""
    if place is None:
        place = "." if Path(FIRST_LESSON).is_file() else DEFAULT_FOLDER
    try:
        path = Path(place).expanduser().resolve()
        if path.suffix.lower() == ".ipynb" and not path.is_dir():
            if not path.is_file():
                raise ValueError(f"There is no notebook at {path}.")
            return path
        first, *_ = copy_lessons(path)
    except (OSError, RuntimeError) as error:
        why = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise ValueError(f"Cannot copy the lessons to {place}: {why}.") from None
    say(f"The lessons are in {path}")
    return first


def _describe_the_course() -> Path:
    """Returns a folder of settings that tell the page which code is the course's own."""
    from jupyter_core.paths import jupyter_runtime_dir

    folder = Path(jupyter_runtime_dir()) / "bj-widget-course"
    (folder / "labconfig").mkdir(parents=True, exist_ok=True)
    code = published_code({lesson.name: json.loads(lesson.read_bytes()) for lesson in course()})
    # JupyterLab's check of whether it needs rebuilding takes a second, and means nothing here.
    settings = {"bjCourse": code, "buildCheck": False}
    write_whole(folder / "labconfig/page_config.json", json.dumps(settings))
    return folder


def _opening(notebook: Path, flags: list[str]) -> list[str]:
    """Open the notebook alone, in the simple interface, unless the flags say where to start."""
    from jupyter_core.paths import jupyter_runtime_dir

    # Its own layout, forgotten at each launch. The user's usual one is neither shown nor changed.
    layouts = Path(jupyter_runtime_dir()) / "bj-widget-layouts"
    shutil.rmtree(layouts, ignore_errors=True)
    always = {
        "--LabApp.workspaces_dir": layouts,
        "--LabApp.extra_labextensions_path": LAB_EXTENSIONS,
    }
    # The default URL serves a link that is pasted from the terminal, as well as a launched browser.
    page = f"/doc/tree/{quote(notebook.name)}"
    start = {
        "--ServerApp.root_dir": notebook.parent,
        "--LabApp.default_url": page,
        "--ServerApp.default_url": page,  # A hub reads only this one.
    }
    theirs = {flag.partition("=")[0] for flag in flags}
    starts_elsewhere = theirs & {"--notebook-dir", *start}
    ours = always if starts_elsewhere else always | start
    words = [f"{flag}={value}" for flag, value in ours.items() if flag not in theirs]
    return [str(notebook), *words] if starts_elsewhere else words


def _run(command: list[str], environment: dict[str, str]) -> int:
    if os.name == "posix":  # So that Ctrl+C and a container's stop reach JupyterLab.
        os.execve(command[0], command, environment)
    # On Windows, Ctrl+C reaches both programs. It is JupyterLab's, which stops by itself.
    usual = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(command, env=environment)
    finally:
        signal.signal(signal.SIGINT, usual)
