"""What a plot shows, whatever then draws it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from ..analysis.exact.hands import Floats

# Mid-tones on no background, which read on a light page and on a dark one.
INK, GREEN, RED = "#787878", "#259a5b", "#dc5062"
SERIES = GREEN, RED, "#3f83d8", "#c78500", "#9a6bd6", "#12a0a8"  # For lines that have names.


Numbers: TypeAlias = Sequence[float] | Floats


class Axis(NamedTuple):
    label: str
    format: Literal["number", "percent", "dollars", "log"] = "number"
    names: Sequence[str] = ()  # In place of numbers, from the top down.


class Line(NamedTuple):
    x: Numbers
    y: Numbers
    colour: str
    label: str = ""
    width: float = 1.8
    dashed: bool = False


class Band(NamedTuple):
    x: Numbers
    low: Numbers
    high: Numbers
    colour: str
    label: str = ""
    opacity: float = 0.2


class Bars(NamedTuple):
    x: Numbers
    y: Numbers
    colour: str
    label: str = ""
    width: float = 0.8


class Dots(NamedTuple):
    x: Numbers
    y: Numbers
    colour: str
    label: str = ""


Shape: TypeAlias = Line | Band | Bars | Dots


class Plot(NamedTuple):
    title: str
    x: Axis
    y: Axis
    shapes: Sequence[Shape]
    height: int = 360  # Pixels.
    width: int = 720
