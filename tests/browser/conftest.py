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


@pytest.fixture(scope="module")
def lab(browser, server):
    """One open notebook for a whole module, because opening one takes seconds."""
    notebook = Notebook(browser, server)
    yield notebook
    notebook.close()
