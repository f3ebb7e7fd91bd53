"""A notebook's saved outputs, which are what nbval compares."""

import difflib
import subprocess
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ...text.files import write_whole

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
