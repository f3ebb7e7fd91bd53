"""What a site publishes: the notebooks, the files that they name, and any that were asked for."""

import json
import re
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from os.path import abspath, isfile, normpath
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from ...teaching.records.hand_ins import holds_answers
from ...teaching.records.roster import Roster
from ...text.words import counted
from ..course.lessons import course, without_outputs, words_of
from .tools import SiteError

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# Where a file's name may stand: in quotes, in a Markdown link, or as a word with a suffix.
_NAMES = (r'"([^"\n]+)"', r"'([^'\n]+)'", r"\]\(<?([^)>#\n]+)", r"([\w./%-]+\.\w+)")
_IMPORT = re.compile(r"^\s*(?:from|import) +([\w.]+)", re.MULTILINE)
_MOST_LISTED = 40


class Contents:
    def __init__(self, sources: Sequence[Path], out: Path, include: Sequence[str] = ()) -> None:
        self._out = out
        self._files: dict[str, Path] = {}  # By the name that each has on the site.
        self._left_out: dict[str, str] = {}  # Each with the reason.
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
        # The first is where a learner lands.
        self.notebooks = {n: path for n, path in self._files.items() if n.endswith(".ipynb")}
        if not self.notebooks:
            raise SiteError("There is no notebook among those files that can be published.")

    def _add(self, top: Path, path: Path) -> bool:
        """Returns whether it is newly published."""
        name = path.relative_to(top).as_posix()
        if not self._is_visible(name, path) or self._files.get(name) == path:
            return False
        if name in self._files:
            raise SiteError(f"Two files would be called {name}: rename {path}.")
        if _is_private(name, path):
            self._left_out[name] = "it holds answers or grades"
            return False
        self._files[name] = path
        return True

    def _add_named_by(self, top: Path, path: Path) -> None:
        for named in _named_in(path):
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


def _named_in(path: Path) -> Iterator[Path]:
    """The files that a notebook or a module links to, names or imports."""
    if path.suffix == ".ipynb":
        text = "\n".join(source for _, source in words_of(json.loads(path.read_bytes())))
    else:
        text = path.read_text("utf-8", "replace") if path.suffix == ".py" else ""
    names = [unquote(name).strip() for form in _NAMES for name in re.findall(form, text)]
    for module in _IMPORT.findall(text):
        names += [module.strip(".").replace(".", "/") + end for end in (".py", "/__init__.py")]
    for name in dict.fromkeys(names):
        if isfile(named := normpath(path.parent / name)):
            yield Path(named)


def _is_a_class_list(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        return False
    try:
        return bool(Roster(path).ids)
    except ValueError:
        return False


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
