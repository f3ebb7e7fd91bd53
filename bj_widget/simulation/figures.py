"""Drawing a plot with Matplotlib. The figures are not pyplot's, so none needs closing."""

import io
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter, StrMethodFormatter
from PIL import Image

from .plots import INK, Axis, Band, Bars, Dots, Line, Plot, Shape


class _ShownFigure(Figure):
    def _repr_png_(self) -> bytes:
        full, small = io.BytesIO(), io.BytesIO()
        self.savefig(full, format="png")
        # A plot has few colours, and a palette makes a notebook's saved copy far smaller.
        Image.open(full).quantize(128).save(small, "png", optimize=True)
        return small.getvalue()

    def __repr__(self) -> str:
        return f"<Figure: {self.axes[0].get_title(loc='left') if self.axes else 'empty'}>"


def figure_of(plot: Plot) -> Figure:
    size = plot.width / 100, plot.height / 100
    figure = _ShownFigure(figsize=size, dpi=100, layout="constrained", facecolor="none")
    axes = figure.add_subplot(facecolor="none")
    axes.set_title(plot.title, loc="left", fontweight="bold", fontsize=11, color=INK)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(INK)
    axes.tick_params(which="both", colors=INK)
    axes.grid(color=INK, alpha=0.2)
    axes.set_axisbelow(True)
    for shape in plot.shapes:
        _draw(axes, shape)
    if plot.x.format == "log":
        axes.set_xscale("log")
    _label(axes.xaxis, plot.x)
    _label(axes.yaxis, plot.y)
    if plot.y.names:
        axes.set_yticks(range(len(plot.y.names)), plot.y.names, parse_math=False)
        axes.set_ylim(len(plot.y.names) - 0.5, -0.5)
    if any(shape.label for shape in plot.shapes):
        legend = figure.legend(loc="outside right center", frameon=False, labelcolor=INK)
        for text in legend.get_texts():
            text.set_parse_math(False)
    return figure


def _draw(axes: Axes, shape: Shape) -> None:
    look: dict[str, Any] = {"color": shape.colour, "label": shape.label}
    match shape:
        case Line():
            style = "--" if shape.dashed else "-"
            axes.plot(shape.x, shape.y, linewidth=shape.width, linestyle=style, **look)
        case Band():
            axes.fill_between(
                shape.x, shape.low, shape.high, alpha=shape.opacity, linewidth=0, **look
            )
        case Bars():
            axes.bar(shape.x, shape.y, width=shape.width, **look)
        case Dots():
            axes.plot(shape.x, shape.y, "o", **look)


def _label(side: Any, axis: Axis) -> None:
    side.set_label_text(axis.label, color=INK)
    if axis.format == "number":
        side.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    elif axis.format == "log":
        side.set_major_formatter(EngFormatter(sep=""))
        side.set_minor_formatter("")
    else:
        dollars = axis.format == "dollars"
        side.set_major_formatter(
            StrMethodFormatter("${x:,.0f}") if dollars else PercentFormatter(1)
        )
