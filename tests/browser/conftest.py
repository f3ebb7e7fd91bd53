import os

import pytest

from . import servers
from .notebook import Notebook


def require(found, advice):
    """Skip where a tool is missing, but never in CI, where a skip would hide a failure."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)


@pytest.fixture(scope="package")
def browser():
    require(servers.find_chromium(), "No browser: install Chromium, or set CHROMIUM to its path.")
    with servers.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with servers.jupyterlab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="package")
def open_notebook(browser, server):
    """Shared, because JupyterLab takes seconds to load."""
    notebook = Notebook(browser, server)
    yield notebook
    notebook.close()


@pytest.fixture(scope="package")
def notebook_7(browser, server):
    notebook = Notebook(browser, server, front_end="notebook")
    yield notebook
    notebook.close()


@pytest.fixture(scope="module")
def lab(open_notebook):
    """Each module gets a new kernel, and the usual look."""
    yield open_notebook
    open_notebook.start_afresh()


@pytest.fixture
def window(lab):
    """Gives a function that resizes the window, for one test."""
    yield lambda width, height: lab.page.set_viewport_size({"width": width, "height": height})
    lab.page.set_viewport_size({"width": 1366, "height": 768})
