"""Warnings that point at the user's own line."""

import sys
import warnings
from types import FrameType

from .progress import notebook_shell

_PLUMBING = (f"{__package__}".partition(".")[0], "contextlib")


def is_ours(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").partition(".")[0] in _PLUMBING


def callers_frame() -> tuple[FrameType, int]:
    """The nearest frame outside this package, and how many calls up it is."""
    frame, depth = sys._getframe(1), 1
    while frame.f_back and is_ours(frame):
        frame, depth = frame.f_back, depth + 1
    return frame, depth


def warn(message: str) -> None:
    """A notebook shows only the words, since a cell's file name means nothing to its reader."""
    usual = warnings.formatwarning
    if notebook_shell():
        warnings.formatwarning = lambda *_, **__: f"{message}\n"
    try:
        warnings.warn(message, stacklevel=callers_frame()[1])
    finally:
        warnings.formatwarning = usual
