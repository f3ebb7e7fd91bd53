"""The shape of the package: which folder may use which."""

import ast
import graphlib
import subprocess
import sys
from collections import Counter
from importlib.util import resolve_name

import pytest

from .support import ROOT

# A folder imports only from those before it, and only the libraries that are its business.
LAYERS = {
    "text": {"chardet", "tqdm", "wcwidth"},
    # These two reach the odds through the package itself, which loads them on first use.
    "core": {"bj_widget"},
    "game": {"bj_widget"},
    "analysis": {"numpy"},
    "simulation": {"numpy", "numba", "matplotlib", "PIL"},
    "teaching": {"fsrs"},
    "classroom": {"IPython", "traitlets"},
    "widgets": {"anywidget", "ipywidgets", "traitlets", "numpy"},
    "gym": {"gymnasium", "numpy", "PIL"},
    "cli": {"jupyterlab", "jupyter_core", "mistune", "nbclient", "nbformat"},
}
MODULES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts): ast.parse(file.read_text("utf-8"))
    for file in sorted(ROOT.glob("bj_widget/*/**/*.py"))
}


def folder(module):
    return module.split(".")[1]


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


def test_no_two_classes_share_a_name():
    nodes = [node for tree in MODULES.values() for node in tree.body]
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


def test_there_is_no_import_circle():
    graph = {module: set(imports(module)) & MODULES.keys() for module in MODULES}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(MODULES) > 50


def test_importing_the_package_loads_no_large_library():
    code = "import sys, bj_widget; bj_widget.Game().deal(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert not set(loaded) & set().union(*LAYERS.values()) - {"bj_widget"}
