import pytest

from bj_widget.ui.table.throttle import Throttle


@pytest.fixture(autouse=True)
def _throttle_of_its_own(monkeypatch):
    monkeypatch.setattr("bj_widget.ui.table.publisher.THROTTLE", Throttle())
