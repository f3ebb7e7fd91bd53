import pytest

from bj_widget.widgets.publisher import Throttle


@pytest.fixture(autouse=True)
def _throttle_of_its_own(monkeypatch):
    monkeypatch.setattr("bj_widget.widgets.publisher.THROTTLE", Throttle())
