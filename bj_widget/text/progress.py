"""A progress bar for work that takes more than a second."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def progress_bar(total: int, unit: str, shown: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to report steps to."""
    if not shown:
        yield lambda steps: None
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # The monitor is a thread, which a browser does not have.

    # A text bar, since a widget leaves an error behind in a saved notebook. There, the
    # standard error is shown in red.
    stream = sys.stdout if notebook_shell() else sys.stderr
    look: dict[str, Any] = {"unit": f" {unit}", "unit_scale": total > 999, "ncols": 90}
    with Bar(total=total, delay=1, leave=False, file=stream, **look) as bar:
        yield bar.update


def notebook_shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()
