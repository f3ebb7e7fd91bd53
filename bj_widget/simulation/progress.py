"""A long run: its progress bar, and stopping it early."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def long_run(total: int, unit: str, progress: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to report steps to. An interrupt ends the block, and is no error."""
    with suppress(KeyboardInterrupt):
        if not progress:
            yield lambda steps: None
            return
        from tqdm.auto import tqdm

        with tqdm(total=total, unit=f" {unit}", unit_scale=True, delay=1, leave=False) as bar:
            yield bar.update
