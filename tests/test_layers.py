"""A folder imports only from those before it, and only the libraries that are its business."""

import ast
import subprocess
import sys

import pytest

from .support import ROOT

LAYERS = {
    "engine": set(),
    "analysis": {"numpy"},
    "simulation": {"numpy", "numba", "llvmlite", "matplotlib", "tqdm"},
    "teaching": set(),
    "ui": {"anywidget", "ipywidgets", "traitlets"},
}
PACKAGE = ROOT / "bj_widget"


def imports(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level != 1:
            yield (node.module or "bj_widget").split(".")[0]


@pytest.mark.parametrize("folder", sorted({file.parent.name for file in PACKAGE.glob("*/*.py")}))
def test_import_order(folder):
    order = list(LAYERS)
    allowed = {*order[: order.index(folder)], *LAYERS[folder], *sys.stdlib_module_names}
    for file in (PACKAGE / folder).glob("*.py"):
        assert set(imports(file)) <= allowed, file.name


def test_importing_the_package_loads_no_large_library():
    code = "import sys, bj_widget; bj_widget.Game().deal(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert not set(loaded) & set().union(*LAYERS.values())
