import pytest
from hypothesis import HealthCheck, settings
from ipywidgets.widgets import widget

# Seeded, so that a failure repeats; and no test is timed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _close_widgets():
    yield
    for model in list(widget._instances.values()):
        model.close()
