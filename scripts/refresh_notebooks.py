"""Run notebooks and save their outputs: `python scripts/refresh_notebooks.py [NOTEBOOK ...]`.

The outputs are what nbval compares, so read the difference that this prints before committing.
"""

import difflib
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LESSONS = Path(__file__).parent.parent / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def readable(notebook: nbformat.NotebookNode) -> list[str]:
    """The outputs that a person can compare."""
    lines = []
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        data = output.get("data", {})
        lines += (output.get("text") or data.get("text/plain", "")).splitlines()
        if data.get("text/plain", "").startswith("Rules"):  # Its sentences are in the HTML alone.
            lines += data["text/html"].split("<li>")
    return lines


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    before = readable(notebook)
    client = NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    client.execute(cwd=path.parent)
    # A saved widget shows "model not found" without its kernel. The text board reads well.
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)
    changes = difflib.unified_diff(before, readable(notebook), path.name, path.name, lineterm="")
    print("\n".join(changes) or f"{path.name}: the text of the outputs is unchanged")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(LESSONS.glob("*.ipynb"))):
        refresh(path)
