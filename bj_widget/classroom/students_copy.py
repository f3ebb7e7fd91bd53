"""Making the students' copy of a teacher's notebook, which has no answers in it.

The notebook is run. Each `Quiz`, and each `Exercise` with a solution, is then replaced by a call
that has only what a student may see. The statements that made its answers are taken out.
"""

import ast
import copy
import re
from contextlib import closing
from os.path import isfile, normpath
from pathlib import Path
from pprint import pformat
from textwrap import shorten
from typing import Any
from urllib.parse import unquote

from ..analysis.interview import instructions
from ..core.rules import Rules
from ..teaching.homework import Homework
from ..teaching.question import Question
from ..text.words import counted, quoted
from .key import Notebook, Step, describe_cell, read_notebook, run

LEAVE_OUT, KEEP = "teacher", "student"  # Tags that a cell can have.
_ADVICE = f"A cell with the tag {LEAVE_OUT!r} is left out, and one with the tag {KEEP!r} is kept."
_SHOWN_ANYWAY = ("text", "hand", "up", "choices", "hint", "id")  # Arguments of a `Question`.
_KEPT_METADATA = ("kernelspec", "language_info", "bj_widget_whole_page")
# Where a file's name may stand: in quotes, in a Markdown link, or as a word with a suffix.
_FILE_NAMES = (r'"([^"\n]+)"', r"'([^'\n]+)'", r"\]\(<?([^)>#\n]+)", r"([\w./%-]+\.\w+)")
_IMPORT = re.compile(r"^\s*(?:from|import) +([\w.]+)", re.MULTILINE)


class StudentsCopy:
    """`notebook` is the copy, and `notes` say what was sealed. Raises ValueError if it cannot be.

    `secret_files` are those that the answers came from, which must not be given out either.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._teachers = path, read_notebook(path)
        self.notes: list[str] = []
        self.secret_files: set[Path] = set()
        self._sources = dict(enumerate(cell["source"] for cell in self._teachers["cells"]))
        for place, cell in enumerate(self._teachers["cells"]):
            if LEAVE_OUT in cell["metadata"].get("tags", ()):
                del self._sources[place]
                self.notes.append(f"A cell with the tag {LEAVE_OUT!r} is left out.")
        code = "\n".join(c["source"] for c in self._teachers["cells"] if c["cell_type"] == "code")
        sets_work = re.search("Quiz|Exercise|Question|gradebook", code) or any(
            file.suffix in (".py", ".ipynb") for file in files_named_in(code, path.parent)
        )
        if sets_work:
            self._seal(list(run(self._teachers, path)))
        self.notebook = for_students(self._teachers, self._sources)
        if sets_work:
            self._try_it()

    def _seal(self, steps: list[Step]) -> None:
        if steps and steps[-1].grades:
            self.notes.append("All from the call of `gradebook` on is left out.")
            self._sources = {at: text for at, text in self._sources.items() if at <= steps[-1].cell}
        self._steps, self._makers = steps, _who_made_each_name(steps)
        self._set_work = _names_for(steps, "Quiz") | _names_for(steps, "Exercise")
        self._question = _names_for(steps, "Question")
        sealed, arguments = {}, {}
        for number, step in enumerate(steps):
            if step.cell in self._sources and any(w._work.needs_sealing for w in step.made):
                sealed[number], arguments[number] = self._with_sealed_calls(step)
        secret = self._secret_statements(arguments)
        kept: dict[int, list[str]] = {steps[number].cell: [] for number in secret | sealed.keys()}
        left_out = []
        for number, step in enumerate(steps):
            if number in secret and not step.grades:
                code = ast.unparse(step.statement)
                self.secret_files |= files_named_in(code, self._path.parent)
                left_out += [code.partition("\n")[0]] * (step.cell in self._sources)
            elif number not in secret and step.cell in self._sources:
                statement = sealed.get(number, step.statement)
                self._check_needs_no_secret(statement, number, secret)
                kept.get(step.cell, []).append(ast.unparse(statement))
        if left_out:
            self.notes.append(f"These are left out. To keep a cell, give it the tag {KEEP!r}.")
            self.notes += [f"  {shorten(code, 70, placeholder=' ...')}" for code in left_out]
        # Comments in such a cell go too, since they may give an answer away.
        for place in kept.keys() & self._sources.keys():
            self._sources[place] = "\n".join(kept[place])
        for place, source in self._sources.items():
            if shared := files_named_in(source, self._path.parent) & self.secret_files:
                raise self._refusal(place, f"names {min(shared).name}, which the answers come from")

    def _secret_statements(self, arguments: dict[int, list[ast.AST]]) -> set[int]:
        """`arguments` are those that were taken out of each statement that is sealed."""
        steps, arguments = self._steps, arguments.copy()
        unsealed = [n for n, step in enumerate(steps) if step.made and n not in arguments]
        published = set(unsealed).union(
            *(self._makers_of([steps[n].statement], n) for n in unsealed)
        )
        secret = {number for number, step in enumerate(steps) if step.grades}
        for number, step in enumerate(steps):  # A question that no quiz asks has an answer too.
            is_open = number in published or number in arguments or self._is_harmless(step)
            if self._makes_a_question(step, number) and not is_open:
                secret.add(number)
                arguments[number] = [step.statement]
        sealed, spare = arguments.keys() - secret, set()
        for number, nodes in arguments.items():
            secret |= self._makers_of(nodes, number, answers_only=True)
            spare |= self._makers_of(nodes, number)
        latest = {name: number for number in sorted(secret) for name in steps[number].bound}
        for number, step in enumerate(steps):
            is_replaced = any(latest.get(name, 0) > number for name in step.bound)
            if is_replaced and not self._is_harmless(step):
                spare.add(number)
        # The code behind a question's words or choices may reveal its answer.
        # So it stays only if other code needs it.
        needed: set[int] = set()
        for number, step in reversed(list(enumerate(steps))):
            if number in spare - needed:
                secret.add(number)
            elif number not in secret and number not in sealed and step.cell in self._sources:
                needed |= self._direct_makers(step.statement, number)
        return secret - sealed

    def _makes_a_question(self, step: Step, number: int) -> bool:
        """Whether it makes a Question, directly or through one of the notebook's functions."""
        makers = () if step.made else self._direct_makers(step.statement, number)
        used = [self._steps[maker].statement for maker in makers]
        called = [each for each in used if isinstance(each, ast.FunctionDef | ast.ClassDef)]
        holds_one = any(isinstance(value, Question) for value in step.bound.values())
        return holds_one or any(_calls(each, self._question) for each in [step.statement, *called])

    def _is_harmless(self, step: Step) -> bool:
        """What the teacher keeps, a library's import, or what makes only rules or a table."""
        if KEEP in self._teachers["cells"][step.cell]["metadata"].get("tags", ()):
            return True
        if _is_an_import(step.statement):
            return not files_named_in(ast.unparse(step.statement), self._path.parent)
        values = step.bound.values()
        return bool(values) and all(isinstance(v, Rules) or hasattr(v, "game") for v in values)

    def _with_sealed_calls(self, step: Step) -> tuple[ast.stmt, list[ast.AST]]:
        """The statement for the students, and the arguments that were taken out of it."""
        statement = copy.deepcopy(step.statement)
        calls, hidden = _calls(statement, self._set_work), list[ast.AST]()
        if len(calls) != len(step.made):
            raise self._refusal(
                step.cell,
                "makes a quiz or an exercise in a loop, a function, a magic or another file. "
                "Write each `Quiz(...)` or `Exercise(...)` out in the cell",
            )
        for call, widget in zip(calls, step.made, strict=True):
            if not widget._work.needs_sealing:
                continue
            work = widget._work
            try:
                for_students = work.sealed()
            except ValueError as why:
                raise self._refusal(step.cell, str(why)) from None
            is_a_quiz = isinstance(work, Homework)
            hidden += call.args if is_a_quiz else []
            hidden += [each.value for each in call.keywords if each.arg in ("solution", None)]
            call.func = ast.Attribute(call.func, "sealed")
            call.args = [ast.Name(pformat(for_students, width=96, sort_dicts=False))]
            call.keywords = [each for each in call.keywords if each.arg == "save"]
            what = counted(len(work.question_ids), "question") if is_a_quiz else "its solution"
            self.notes.append(f"Sealed {quoted(work.name)}: {what}.")
        return statement, hidden

    def _makers_of(self, nodes: list[ast.AST], number: int, answers_only: bool = False) -> set[int]:
        """The earlier statements that these need, and that those need in turn."""
        found: set[int] = set()
        waiting = [(node, number) for node in nodes]
        while waiting:
            node, at = waiting.pop()
            read = self._without_what_is_shown(node) if answers_only else node
            makers = self._direct_makers(read, at)
            # A function's globals are late-bound, so also look them up as of statement `number`.
            if any(isinstance(each, ast.FunctionDef | ast.Lambda) for each in ast.walk(node)):
                makers |= self._direct_makers(read, number)
            for maker in makers - found:
                if not self._is_harmless(self._steps[maker]):
                    found.add(maker)
                    waiting.append((self._steps[maker].statement, maker))
        return found

    def _direct_makers(self, node: ast.AST, number: int) -> set[int]:
        """The statements before `number` that made the names which this node uses."""
        return {maker for name in _names_used(node) for maker in self._makers[number].get(name, ())}

    def _without_what_is_shown(self, node: ast.AST) -> ast.AST:
        node = copy.deepcopy(node)
        for call in _calls(node, self._question):
            call.args = [ast.Constant(""), *call.args[1:]] if len(call.args) > 1 else call.args
            call.keywords = [each for each in call.keywords if each.arg not in _SHOWN_ANYWAY]
        return node

    def _check_needs_no_secret(self, statement: ast.stmt, number: int, secret: set[int]) -> None:
        step = self._steps[number]
        its_own = {
            each.target.id
            for each in ast.walk(statement)
            if isinstance(each, ast.For) and isinstance(each.target, ast.Name)
        }
        for name in sorted(_names_used(statement) - its_own - step.bound.keys()):
            if secret.intersection(self._makers[number].get(name, ())):
                raise self._refusal(step.cell, f"uses `{name}`, which goes into making an answer")

    def _try_it(self) -> None:
        """Run the copy. It must not fail, pass an exercise, or answer a sealed quiz."""
        made = []
        with closing(run(self.notebook, self._path)) as steps:
            try:
                for step in steps:
                    made += step.made
                    if any(getattr(w, "passed", False) or _has_sealed_answers(w) for w in made):
                        where = describe_cell(self.notebook, step.cell)
                        raise ValueError(f"{where} does some of the work.")
            except ValueError as why:
                raise ValueError(
                    f"The students' copy of {self._path.name} is no good: {why} {_ADVICE}"
                ) from why

    def _refusal(self, place: int, why: str) -> ValueError:
        where = describe_cell(self._teachers, place)
        return ValueError(f"{self._path.name} cannot be sealed: {where} {why}. {_ADVICE}")


def for_students(notebook: Notebook, sources: dict[int, str] | None = None) -> Notebook:
    """With these cells alone, if they are given, and with no outputs or stray metadata."""
    cells = []
    for place, cell in enumerate(notebook["cells"]):
        source = cell["source"] if sources is None else sources.get(place)
        if source or source == cell["source"]:
            tags = {name: each for name, each in cell["metadata"].items() if name == "tags"}
            outputs: Notebook = {"outputs": [], "execution_count": None}
            cell = cell | {"source": source, "metadata": tags}
            cells.append(cell | outputs if cell["cell_type"] == "code" else cell)
    metadata = notebook.get("metadata", {})
    kept = {name: metadata[name] for name in _KEPT_METADATA if name in metadata}
    return notebook | {"cells": cells, "metadata": kept}


def files_named_in(text: str, folder: Path) -> set[Path]:
    """The files that this text links to, names or imports."""
    found: set[Path] = set()
    waiting = [(text, folder.absolute())]
    while waiting:
        text, folder = waiting.pop()
        names = [unquote(name).strip() for form in _FILE_NAMES for name in re.findall(form, text)]
        for module in _IMPORT.findall(text):
            names += [module.strip(".").replace(".", "/") + end for end in (".py", "/__init__.py")]
        for file in {Path(normpath(folder / name)) for name in names} - found:
            if isfile(file):
                found.add(file)
                if file.suffix == ".py":
                    waiting.append((file.read_text("utf-8", "replace"), file.parent))
    return found


def _has_sealed_answers(widget: Any) -> bool:
    return bool(getattr(widget._work, "is_sealed", False) and widget.answered)


def _is_an_import(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Try):
        return all(map(_is_an_import, statement.body))
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _names_for(steps: list[Step], name: str) -> set[str]:
    """One of our classes may have been imported under another name."""
    bound = (each for step in steps for each in step.bound.items())
    return {name} | {alias for alias, it in bound if isinstance(it, type) and it.__name__ == name}


def _who_made_each_name(steps: list[Step]) -> list[dict[str, list[int]]]:
    """Before each statement: the one that bound each name, and any that changed its value since."""
    makers: list[dict[str, list[int]]] = [{}]
    for number, step in enumerate(steps):
        now = makers[-1].copy()
        for name in _names_changed(step.statement) & now.keys():
            if not _is_an_import(steps[now[name][0]].statement):
                now[name] = [*now[name], number]
        makers.append(now | {name: [number] for name in step.bound})
    return makers


def _names_changed(statement: ast.stmt) -> set[str]:
    """As by `questions.append(...)`, `answers["tens"] = 16` or `questions += [...]`."""
    changed: set[str] = set()
    for node in ast.walk(statement) if not isinstance(statement, ast.FunctionDef) else ():
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            targets = [node.value.func] if isinstance(node.value.func, ast.Attribute) else []
        else:
            is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
            targets = [node] if is_stored else []  # type: ignore[list-item]
        for target in targets:
            while isinstance(target, ast.Attribute | ast.Subscript):
                target = target.value  # type: ignore[assignment]
            changed |= {target.id} if isinstance(target, ast.Name) else set()
    return changed


def _names_used(node: ast.AST) -> set[str]:
    """The notebook's own names, and not a function's local ones."""
    code = compile(ast.unparse(node).lstrip("*"), "", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    return {
        each.argval for each in instructions(code) if each.opname in ("LOAD_NAME", "LOAD_GLOBAL")
    }


def _calls(node: ast.AST, names: set[str]) -> list[ast.Call]:
    """The calls, in the order that they are written."""
    calls = [
        each
        for each in ast.walk(node)
        if isinstance(each, ast.Call) and ast.unparse(each.func).rpartition(".")[2] in names
    ]
    return sorted(calls, key=lambda call: (call.lineno, call.col_offset))
