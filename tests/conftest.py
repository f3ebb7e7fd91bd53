import pytest
from hypothesis import HealthCheck, settings
from ipywidgets.widgets import widget

# Seeded, so that a failure repeats; and no test is timed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no core is idle at the end."""
    items.sort(key=lambda item: not item.get_closest_marker("hosts"))


@pytest.fixture(autouse=True)
def _close_widgets():
    yield
    for model in list(widget._instances.values()):
        model.close()
