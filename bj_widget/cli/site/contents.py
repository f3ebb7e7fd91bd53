"""What students are given: their copy of each notebook, the files it names, and any asked for."""

import json
import shutil
import zipfile
from collections.abc import Sequence
from os.path import abspath
from pathlib import Path, PurePosixPath

from ...classroom.hand_ins import holds_answers
from ...classroom.key import Notebook, read_notebook
from ...classroom.roster import Roster
from ...classroom.students_copy import StudentsCopy, files_named_in, for_students
from ...text.words import counted
from ..course import course, words_of
from .python import SiteError

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_MOST_LISTED = 40


class Contents:
    def __init__(self, sources: Sequence[Path], out: Path, include: Sequence[str] = ()) -> None:
        self._out = out
        self._files: dict[str, Path] = {}  # By the name that each has on the site.
        self._left_out: dict[str, str] = {}  # Each with the reason.
        self.notebooks: dict[str, Notebook] = {}  # The first is where a learner lands.
        self._notes: dict[str, list[str]] = {}  # What was sealed in each.
        self._secret: set[Path] = set()
        self._lessons = [words_of(read_notebook(lesson)) for lesson in course()]
        sources = [Path(abspath(source)) for source in sources or course()]
        found = [each for source in sources for each in _files_of(source, include)]
        for pattern in include:
            if not any(path.match(pattern) for _, path in found):
                raise SiteError(f"No file matches --include {pattern}")
        for top, path in found:
            if path.suffix == ".ipynb" or path in sources or any(map(path.match, include)):
                self._add(top, path)
        for top, path in found:
            if (name := path.relative_to(top).as_posix()) in self._files:
                self._add_named_by(top, path)
            elif self._is_visible(name, path):
                self._left_out.setdefault(name, "no notebook names it; --include would publish it")
        for name, path in list(self._files.items()):
            if path in self._secret:
                del self._files[name]
                self.notebooks.pop(name, None)
                self._left_out[name] = "the answers come from it"
        if not self.notebooks:
            raise SiteError("There is no notebook among those files that can be published.")

    def _add(self, top: Path, path: Path) -> bool:
        """Returns whether it is newly published."""
        name = path.relative_to(top).as_posix()
        if not self._is_visible(name, path) or self._files.get(name) == path:
            return False
        if name in self._files:
            raise SiteError(f"Two files would be called {name}: rename {path}.")
        copy = self._students_copy(name, path) if path.suffix == ".ipynb" else None
        is_private = holds_answers(json.dumps(copy).encode()) if copy else _is_private(path)
        if is_private:
            self._left_out[name] = "it holds answers or grades"
            return False
        self._files[name] = path
        if copy:
            self.notebooks[name] = copy
        return True

    def _students_copy(self, name: str, path: Path) -> Notebook:
        if words_of(notebook := read_notebook(path)) in self._lessons:  # Their answers are public.
            return _with_slow_outputs(for_students(notebook), notebook)
        copy = StudentsCopy(path)
        self._notes[name] = copy.notes
        self._secret |= copy.secret_files
        return copy.notebook

    def _add_named_by(self, top: Path, path: Path) -> None:
        text = path.read_text("utf-8", "replace") if path.suffix == ".py" else ""
        if copy := self.notebooks.get(path.relative_to(top).as_posix()):
            text = "\n".join(source for _, source in words_of(copy))
        for named in sorted(files_named_in(text, path.parent)):
            if not named.is_relative_to(top):
                continue
            # A notebook may name the export in order to grade with it.
            if _is_a_class_list(named):
                reason = "it looks like a class list; --include would publish it"
                self._left_out[named.relative_to(top).as_posix()] = reason
            elif self._add(top, named):
                self._add_named_by(top, named)

    def _is_visible(self, name: str, path: Path) -> bool:
        hidden = any(part.startswith((".", "__pycache__")) for part in PurePosixPath(name).parts)
        return not (hidden or path.resolve().is_relative_to(self._out))

    def copy_to(self, folder: Path, *, for_a_site: bool = True) -> Path:
        for name, source in self._files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if name in self.notebooks:
                notebook = self.notebooks[name]
                text = json.dumps(_for_a_site(name, notebook) if for_a_site else notebook, indent=1)
                (folder / name).write_text(text, "utf-8")
            else:
                shutil.copy(source, folder / name)
        return folder

    def report(self) -> str:
        lines = [f"Published, {counted(len(self._files), 'file')}:"]
        for name in self._files:
            lines += [f"  {name}", *(f"    {note}" for note in self._notes.get(name, ()))]
        if left_out := sorted(self._left_out.keys() - self._files.keys()):
            lines.append(f"Left out, {counted(len(left_out), 'file')}:")
            lines += [f"  {name}: {self._left_out[name]}" for name in left_out[:_MOST_LISTED]]
            lines += ["  and more"] if len(left_out) > _MOST_LISTED else []
        return "\n".join(lines)


def _files_of(source: Path, include: Sequence[str]) -> list[tuple[Path, Path]]:
    """Each file that might be published, with the folder that its name starts from."""
    if not source.exists():
        raise SiteError(f"There is no notebook or folder at {source}.")
    top = source if source.is_dir() else source.parent
    beside = [path for pattern in include if top != source for path in top.glob(pattern)]
    found = sorted(source.rglob("*"), key=lambda path: (len(path.parts), path)) or [source]
    return [(top, path) for path in [*found, *beside] if path.is_file()]


def _is_a_class_list(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        return False
    try:
        return bool(Roster(path).ids)
    except ValueError:
        return False


def _is_private(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return holds_answers(path.read_bytes())
    try:  # A class's hand-ins, or a spreadsheet that they were pasted into.
        with zipfile.ZipFile(path) as archive:
            return any(holds_answers(archive.read(member)) for member in archive.infolist())
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise SiteError(f"Cannot see whether {path} holds answers: {error}. Move it.") from None


def _with_slow_outputs(copy: Notebook, lesson: Notebook) -> Notebook:
    """A browser would take many seconds over these cells, so js/src/page/code.ts shows these."""
    for cell, original in zip(copy["cells"], lesson["cells"], strict=True):
        if "slow" in original["metadata"].get("tags", ()):
            saved = {"source": original["source"], "outputs": original["outputs"]}
            cell["metadata"]["bj_widget_saved"] = saved
    return copy


def _for_a_site(name: str, notebook: Notebook) -> Notebook:
    """It carries its own words, by which js/src/site/lessons.ts knows an edited copy."""
    ours = {key: each for key, each in notebook["metadata"].items() if key.startswith("bj_widget")}
    published = {"name": name, "cells": words_of(notebook)}
    return notebook | {"metadata": ours | {"kernelspec": _KERNEL, "bj_widget_published": published}}
