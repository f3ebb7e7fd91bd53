"""Runs in Pyodide while a site is built: compiles what a learner's kernel is going to import.

Compiling is most of Python's starting time in a browser, and only that Python can do it.
"""

import importlib.util
import py_compile
import sys
import zipfile
from pathlib import Path

PACKAGES, STDLIB = Path("/site/packages"), Path("/site/pyodide/python_stdlib.zip")
A_LESSON = """
from bj_widget import *
table = BlackjackTable(coach=True, stack="10 6 6 9")
table.deal()
table.stand()
table._repr_mimebundle_()
simulate(rounds=1000).plot()._repr_svg_()
import bj_widget.gym, gymnasium
gymnasium.make("bj_widget/Blackjack-v0").reset()
"""


def imported_files() -> set[Path]:
    sys.dont_write_bytecode = True
    sys.path += [str(folder) for folder in sorted(PACKAGES.iterdir())]
    importlib.import_module("piplite")
    shell = importlib.import_module("pyodide_kernel").ipython_shell
    sys.stdout, sys.stderr, sys.excepthook = sys.__stdout__, sys.__stderr__, sys.__excepthook__
    shell.send_comm = lambda *message: None  # There is no page to send to.
    exec(A_LESSON, {})
    try:
        exec("1 / 0")
    except ZeroDivisionError as error:  # Errors are coloured by modules of their own.
        shell.InteractiveTB.structured_traceback(type(error), error, error.__traceback__)
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return {Path(file) for file in files if file and file.endswith(".py")}


def bytecode(source: Path, shown_as: str) -> bytes:
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(source), "/tmp/made.pyc", shown_as, True, invalidation_mode=unchecked)
    return Path("/tmp/made.pyc").read_bytes()


def compile_packages(used: set[Path]) -> None:
    for source in sorted(PACKAGES.rglob("*.py")):
        name = Path(*source.relative_to(PACKAGES).parts[1:])
        if name.parts[0] == "bj_widget":  # Its source stays, for a class to read.
            cached = Path(importlib.util.cache_from_source(str(source)))
            cached.parent.mkdir(exist_ok=True)
            cached.write_bytes(bytecode(source, str(name)))
        elif source in used:
            source.with_suffix(".pyc").write_bytes(bytecode(source, str(name)))
            source.unlink()
        elif name.parts[:2] == ("pygments", "lexers") and name.stem != "diff":
            source.unlink()  # Hundreds of other languages. pytest needs that one.


def compile_standard_library(used: set[Path]) -> None:
    with zipfile.ZipFile(STDLIB) as before:
        files = {name: before.read(name) for name in before.namelist()}
    names = {str(path).partition(".zip/")[2] for path in used} & files.keys()
    for name in sorted(names):
        Path("/tmp/source.py").write_bytes(files.pop(name))
        files[f"{name}c"] = bytecode(Path("/tmp/source.py"), name)
    with zipfile.ZipFile(STDLIB, "w") as after:  # It is compressed later, and better, as a whole.
        for name, content in files.items():
            after.writestr(zipfile.ZipInfo(name), content)  # With no date.


if __name__ == "__main__":
    used = imported_files()
    compile_packages(used)
    compile_standard_library(used)
