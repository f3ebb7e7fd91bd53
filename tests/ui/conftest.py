import pytest
from ipywidgets.widgets import widget

from bj_widget.ui.table.throttle import Throttle


@pytest.fixture(autouse=True)
def _throttle_of_its_own(monkeypatch):
    monkeypatch.setattr("bj_widget.ui.table.publisher.THROTTLE", Throttle())


@pytest.fixture(autouse=True)
def _close_widgets():
    yield
    for model in list(widget._instances.values()):
        model.close()
