"""What a site publishes: the teacher's files, but none that has answers or grades in it."""

import json
import shutil
import zipfile
from collections.abc import Sequence
from pathlib import Path

from ...teaching.records.hand_ins import holds_answers
from ...text.words import counted
from ..course.lessons import course, without_outputs, words_of
from .tools import SiteError

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


class Contents:
    def __init__(self, sources: Sequence[Path], out: Path) -> None:
        found = _files(sources, out)
        self._left_out = [name for name, path in found.items() if _is_private(name, path)]
        self._files = {name: path for name, path in found.items() if name not in self._left_out}
        # The first is where a learner lands.
        self.notebooks = {n: path for n, path in self._files.items() if n.endswith(".ipynb")}
        if not self.notebooks:
            raise SiteError("There is no notebook among those files that can be published.")

    def copy_to(self, folder: Path) -> None:
        for name, source in self._files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if name in self.notebooks:
                (folder / name).write_bytes(_as_published(name, source))
            else:
                shutil.copy(source, folder / name)

    def report(self) -> str:
        lines = [f"Published, {counted(len(self._files), 'file')}:"]
        lines += [f"  {name}" for name in self._files]
        if self._left_out:
            lines.append("These were left out, because they hold answers or grades:")
            lines += [f"  {name}" for name in self._left_out]
        return "\n".join(lines)


def _files(sources: Sequence[Path], out: Path) -> dict[str, Path]:
    """By the name that each has on the site."""
    files: dict[str, Path] = {}
    for source in sources or course():
        if not source.exists():
            raise SiteError(f"There is no notebook or folder at {source}.")
        top = source if source.is_dir() else source.parent
        found = source.rglob("*") if source.is_dir() else [source]
        for path in sorted(found, key=lambda path: (len(path.parts), path)):
            name = path.relative_to(top)
            hidden = any(part.startswith((".", "__pycache__")) for part in name.parts)
            if path.is_dir() or hidden or path.resolve().is_relative_to(out):
                continue
            if files.setdefault(name.as_posix(), path) != path:
                raise SiteError(f"Two files would be called {name}: rename {path}.")
    return files


def _is_private(name: str, path: Path) -> bool:
    if name.endswith(".ipynb"):
        return holds_answers(_as_published(name, path))
    if not zipfile.is_zipfile(path):
        return holds_answers(path.read_bytes())
    try:  # A class's hand-ins, or a spreadsheet that they were pasted into.
        with zipfile.ZipFile(path) as archive:
            return any(holds_answers(archive.read(member)) for member in archive.infolist())
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise SiteError(f"Cannot see whether {path} holds answers: {error}. Move it.") from None


def _as_published(name: str, source: Path) -> bytes:
    """It carries its own words, by which js/src/site/lessons.ts knows an edited copy."""
    try:
        notebook = json.loads(without_outputs(source))
        published = {"name": name, "cells": words_of(notebook)}
    except (ValueError, LookupError, TypeError):
        raise SiteError(f"{source} cannot be read as a notebook.") from None
    ours = {k: v for k, v in notebook.get("metadata", {}).items() if k.startswith("bj_widget")}
    notebook["metadata"] = ours | {"kernelspec": _KERNEL, "bj_widget_published": published}
    return json.dumps(notebook, indent=1).encode()
