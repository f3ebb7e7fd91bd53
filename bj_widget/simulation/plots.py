"""A plot as plain shapes, and as an SVG."""

import math
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from markupsafe import escape

from ..analysis.hand_arrays import Floats
from ..text.files import save_as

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


# Drawing a plot where there is no Matplotlib.

_TOP, _BOTTOM, _LETTER = 34, 46, 7  # Pixels.
_WIDE = 560  # A narrower plot has its key underneath.


class Picture:
    """A plot, to show in a cell or to save with `savefig("plot.svg")`."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot

    def savefig(self, path: str | Path) -> None:
        save_as(path, "Without Matplotlib a plot is", {".svg": self._repr_svg_})

    def __repr__(self) -> str:
        return f"<Figure: {self._plot.title}>"

    def _repr_svg_(self) -> str:
        return svg_of(self._plot)


class _Scale:
    """Where the values of one axis go on the page, and its ticks."""

    def __init__(self, axis: Axis, values: Numbers) -> None:
        self._axis, self.start, self.end = axis, 0.0, 1.0
        finite = self._straight(values)[np.isfinite(values)]
        low, high = float(finite.min()), float(finite.max())
        margin = (high - low) * 0.04 or 0.5
        self._low, self._high = low - margin, high + margin

    def __call__(self, values: Numbers) -> Floats:
        share = (self._straight(values) - self._low) / (self._high - self._low)
        return self.start + share * (self.end - self.start)

    def value_at(self, pixel: float) -> float:
        """The reverse, so that a page can tell which value was pressed."""
        return self._low + (pixel - self.start) / (self.end - self.start) * (self._high - self._low)

    def _straight(self, values: Numbers) -> Floats:
        return np.log10(values) if self._axis.format == "log" else np.asarray(values, dtype=float)

    def ticks(self, most: int = 8) -> list[tuple[float, str]]:
        kind, span = self._axis.format, self._high - self._low
        if self._axis.names:
            return list(enumerate(self._axis.names))
        if kind == "log":
            powers = range(math.ceil(self._low), math.floor(self._high) + 1)
            return [(10.0**power, f"{10**power:,}") for power in powers]
        power = 10.0 ** math.floor(math.log10(span / most))
        step = next(power * each for each in (1, 2, 5, 10) if span / (power * each) <= most)
        step = step if kind == "percent" else max(step, 1)
        ticks = np.arange(math.ceil(self._low / step), math.floor(self._high / step) + 1) * step
        form = {"percent": "{:.10g}%", "dollars": "${:,.0f}"}.get(kind, "{:,.0f}")
        scale = 100 if kind == "percent" else 1
        return [(tick, form.format(round(tick * scale, 9)).replace("-", "−")) for tick in ticks]


def _extent(shape: Shape) -> tuple[Numbers, Numbers]:
    if isinstance(shape, Band):
        return shape.x, np.append(shape.low, shape.high)
    if isinstance(shape, Bars):
        edges = np.add.outer(shape.x, [-shape.width / 2, shape.width / 2])
        return edges.ravel(), np.append(shape.y, 0)
    return shape.x, shape.y


def svg_of(plot: Plot) -> str:
    xs, ys = zip(*map(_extent, plot.shapes), strict=True)
    x, y = _Scale(plot.x, np.concatenate(xs)), _Scale(plot.y, np.concatenate(ys))
    named = [shape for shape in plot.shapes if shape.label]
    widest = max(len(line) for _, words in y.ticks() for line in words.split("\n"))
    x.start = 36 + _LETTER * widest
    bottom, key_width = plot.height - _BOTTOM, 46 + _LETTER * max(len(s.label) for s in plot.shapes)
    if named and plot.width >= _WIDE:
        x.end, height = plot.width - key_width, plot.height
        keys = [(x.end + 10, _TOP + 12 + 20 * row) for row in range(len(named))]
    else:
        across = max(plot.width // key_width, 1)
        keys = [
            (8 + key_width * (place % across), plot.height + 14 + 20 * (place // across))
            for place in range(len(named))
        ]
        x.end, height = plot.width - 16, plot.height + 20 * math.ceil(len(named) / across)
    y.start, y.end = (_TOP, bottom) if plot.y.names else (bottom, _TOP)

    grid = f'stroke="{INK}" opacity=".25"'
    parts = [_text(plot.title, x.start, 20, 'font-size="15" font-weight="700"')]
    for value, words in x.ticks(plot.width // 90):
        (at,) = x([value])
        parts.append(f'<path d="M{at:.1f} {_TOP}V{bottom}" {grid}/>')
        parts.append(_text(words, at, bottom + 17, 'text-anchor="middle"'))
    for value, words in y.ticks():
        (at,) = y([value])
        parts.append(f'<path d="M{x.start} {at:.1f}H{x.end}" {grid}/>')
        for number, line in enumerate(lines := words.split("\n")):
            down = 14 * (number - len(lines) / 2) + 11
            parts.append(_text(line, x.start - 6, at + down, 'text-anchor="end"'))
    parts.append(_text(plot.x.label, (x.start + x.end) / 2, bottom + 38, 'text-anchor="middle"'))
    upright = 'text-anchor="middle" transform="rotate(-90)"'
    parts.append(_text(plot.y.label, -(_TOP + bottom) / 2, 16, upright))
    parts += [_drawn(shape, x, y) for shape in plot.shapes]
    parts += [_key(shape, *place) for shape, place in zip(named, keys, strict=True)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {plot.width} {height}" '
        f'role="img" width="{plot.width}" font-family="Arial,sans-serif" font-size="13" '
        f'fill="{INK}" data-x="{x.value_at(0):.6f} {x.value_at(plot.width):.6f}">'
        f"<title>{escape(plot.title)}</title>{''.join(parts)}</svg>"
    )


def _drawn(shape: Shape, x: _Scale, y: _Scale) -> str:
    def points(xs: Numbers, ys: Numbers) -> str:
        pairs = zip(x(xs), y(ys), strict=True)
        return " ".join(f"{a:.1f},{b:.1f}" for a, b in pairs if math.isfinite(a + b))

    def area(xs: Numbers, ys: Numbers, opacity: float = 1) -> str:
        return f'<polygon points="{points(xs, ys)}" fill="{shape.colour}" opacity="{opacity}"/>'

    match shape:
        case Line():
            return f'<polyline points="{points(shape.x, shape.y)}" fill="none" {_stroke(shape)}/>'
        case Band():
            there_and_back = (
                np.append(shape.x, shape.x[::-1]),
                np.append(shape.low, shape.high[::-1]),
            )
            return area(*there_and_back, shape.opacity)
        case Bars():
            corners = np.array([-1, -1, 1, 1]) * shape.width / 2
            bars = zip(shape.x, shape.y, strict=True)
            return "".join(area(at + corners, [0, top, top, 0]) for at, top in bars)
        case Dots():
            dots = zip(x(shape.x), y(shape.y), strict=True)
            return "".join(
                f'<circle cx="{a:.1f}" cy="{b:.1f}" r="4" fill="{shape.colour}"/>' for a, b in dots
            )


def _stroke(line: Line) -> str:
    dashes = ' stroke-dasharray="6 4"' if line.dashed else ""
    return f'stroke="{line.colour}" stroke-width="{line.width}"{dashes}'


def _key(shape: Shape, x: float, y: float) -> str:
    match shape:
        case Line():
            sample = f'<path d="M{x} {y - 4}h20" {_stroke(shape)}/>'
        case Dots():
            sample = f'<circle cx="{x + 10}" cy="{y - 4}" r="4" fill="{shape.colour}"/>'
        case Band() | Bars():
            opacity = shape.opacity if isinstance(shape, Band) else 1
            look = f'stroke="{shape.colour}" stroke-width="10" opacity="{opacity}"'
            sample = f'<path d="M{x} {y - 4}h20" {look}/>'
    return sample + _text(shape.label, x + 26, y)


def _text(words: str, x: float, y: float, look: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {look}>{escape(words)}</text>'


def short_name(name: str) -> str:
    return textwrap.fill(name, 26, max_lines=2, placeholder="…")
