"""Runs in the browser: fetches a large package when it is first imported, and not before."""

import importlib
import io
import sys
import sysconfig
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any


class Fetcher:
    """An import hook that only puts files in place. Python's own hooks then find them."""

    def __init__(self, names: Iterable[str], fetch: Callable[[str], Any]) -> None:
        self._names, self._fetch = set(names), fetch

    def find_spec(self, name: str, *_: object) -> None:
        if name not in self._names:
            return
        try:
            packed = self._fetch(name).to_bytes()
        except Exception as error:
            raise ImportError(
                f"Could not fetch {name}. Check the network, and try again."
            ) from error
        zipfile.ZipFile(io.BytesIO(packed)).extractall(sysconfig.get_path("purelib"))
        self._names.remove(name)
        importlib.invalidate_caches()


def install(names: Iterable[str], fetch: Callable[[str], Any]) -> None:
    sys.meta_path.insert(0, Fetcher(names, fetch))
    # The kernel turns Jedi on, which is too large to include.
    startup = Path.home() / ".ipython/profile_default/startup"
    startup.mkdir(parents=True)
    (startup / "no_jedi.py").write_text("get_ipython().Completer.use_jedi = False")
