"""The shape of the package: which folder may use which."""

import ast
import graphlib
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from .support import ROOT

# A folder imports only from those before it, and only the libraries that are its business.
LAYERS = {
    "text": {"chardet", "tqdm", "wcwidth"},
    "core": set(),
    "strategy": set(),
    "game": {"bj_widget"},  # For basic strategy, which the package loads on first use.
    "analysis.exact": {"numpy"},
    "analysis.charts": {"numpy"},
    "analysis.counting": {"numpy"},
    "analysis": set(),
    "rounds": {"numpy"},
    "rounds.lanes": {"numpy"},
    "rounds.compiled": {"numpy", "numba"},
    "plots": {"numpy", "matplotlib", "PIL"},
    "simulation": {"numpy"},
    "planning": {"numpy"},
    "teaching.coach": set(),
    "teaching.quiz": set(),
    "teaching.exercises": set(),
    "teaching": {"fsrs"},
    "teaching.drills": set(),
    "classroom": {"IPython", "traitlets"},
    "ui": {"anywidget", "traitlets"},
    "ui.sheets": {"traitlets", "numpy"},
    "ui.controls": {"ipywidgets"},
    "ui.table": {"anywidget", "ipywidgets", "traitlets"},
    "gym": {"gymnasium", "numpy", "PIL"},
    "cli.course": {"nbclient", "nbformat"},
    "cli.site": {"mistune"},
    "cli": {"jupyterlab", "jupyter_core"},
}
MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts): ast.parse(file.read_text("utf-8"))
    for file in sorted(ROOT.glob("bj_widget/*/**/*.py"))
}


def folder(module):
    """A chart reads and writes its own files, so those two folders are one layer."""
    return module.rpartition(".")[0].removeprefix("bj_widget.").removesuffix(".files")


def imports(module):
    """Every module that this one imports, inside functions and for type checking too."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            name = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for alias in node.names:
                yield f"{name}.{alias.name}" if f"{name}.{alias.name}" in MODULES else name


@pytest.mark.parametrize("name", sorted({folder(module) for module in MODULES}))
def test_the_order_of_the_folders(name):
    folders = list(LAYERS)[: list(LAYERS).index(name) + 1]
    libraries = LAYERS[name] | {"markupsafe"} | sys.stdlib_module_names
    assert [
        (module, used)
        for module in MODULES
        if folder(module) == name
        for used in imports(module)
        if not (folder(used) in folders if used in MODULES else used.split(".")[0] in libraries)
    ] == []


def test_there_is_no_import_circle():
    graph = {module: set(imports(module)) & MODULES.keys() for module in MODULES}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(MODULES) > 50


def test_nothing_inherits_from_the_game_or_takes_its_lock():
    for module, tree in MODULES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                assert not {"Game", "Host", "Table", "Round"} & set(map(ast.unparse, node.bases))
            if isinstance(node, ast.Attribute) and node.attr == "lock":
                assert folder(module) == "game"


def test_importing_the_package_loads_no_large_library():
    code = "import sys, bj_widget; bj_widget.Game().deal(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert not set(loaded) & set().union(*LAYERS.values()) - {"bj_widget"}
