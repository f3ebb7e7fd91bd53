import pytest
from ipywidgets.widgets import widget


@pytest.fixture(autouse=True)
def _close_widgets():
    yield
    for model in list(widget._instances.values()):
        model.close()
