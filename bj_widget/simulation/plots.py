"""The figures. They are not pyplot's, so each shows once and needs no closing."""

import io
from collections.abc import Mapping, Sequence

import numpy as np

from ..analysis.exact.hands import Floats
from ..text.digits import Z_95, percent, share_error
from ..text.words import counted
from .tally import Sums

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter, StrMethodFormatter
except ImportError as error:
    raise ImportError("Plots need Matplotlib. Install it with: pip install matplotlib") from error

_GREEN, _RED, _GREY = "#12683f", "#b3283a", "#555555"
_PATHS_DRAWN = 25
_WORTH_DRAWING = 0.001  # A rarer true count is left out: its wide interval would hide the rest.


class _Plot(Figure):
    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()

    def __repr__(self) -> str:
        return f"<Figure: {self.axes[0].get_title(loc='left') if self.axes else 'empty'}>"


def _axes(title: str, x: str, y: str, height: float = 3.6) -> tuple[Figure, Axes]:
    figure = _Plot(figsize=(7.2, height), dpi=100, layout="constrained", facecolor="white")
    axes = figure.add_subplot(xlabel=x, ylabel=y)
    axes.set_title(title, loc="left", fontweight="bold", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.set_axisbelow(True)
    return figure, axes


def convergence(course: Sequence[Sums]) -> Figure:
    figure, axes = _axes("The house edge, as the rounds add up", "rounds played", "house edge")
    rounds, edge, error = np.array([(s.rounds, s.house_edge, s.stderr) for s in course]).T
    low, high = edge - Z_95 * error, edge + Z_95 * error
    axes.fill_between(rounds, low, high, color=_GREEN, alpha=0.2, linewidth=0, label="95% interval")
    axes.plot(rounds, edge, color=_GREEN, marker="o", markevery=[-1], label="estimate so far")
    axes.axhline(0, color=_GREY, linewidth=0.8)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)
    return figure


def by_true_count(results: Mapping[int, tuple[int, float, float]]) -> Figure:
    title = "The house edge at each true count, with 95% intervals"
    figure, axes = _axes(title, "true count before the deal, rounded down", "house edge")
    counts, rounds, edge, error = np.array([(count, *rest) for count, rest in results.items()]).T
    common = rounds >= _WORTH_DRAWING * rounds.sum()
    for side, colour, label in [
        (edge >= 0, _RED, "house ahead"),
        (edge < 0, _GREEN, "player ahead"),
    ]:
        if (part := common & side).any():
            axes.bar(counts[part], edge[part], yerr=Z_95 * error[part], color=colour, label=label)
    axes.axhline(0, color=_GREY, linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False)
    return figure


def distribution(shares: Mapping[float, float]) -> Figure:
    figure, axes = _axes("The net of one round", "betting units", "share of rounds")
    nets = list(shares)
    colours = [_GREEN if net > 0 else _RED if net < 0 else _GREY for net in nets]
    axes.vlines(nets, 0, list(shares.values()), colors=colours, linewidth=8)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def intervals(edges: Mapping[str, tuple[float, float]]) -> Figure:
    figure, axes = _axes(
        "House edges, with 95% intervals", "house edge", "", 1.3 + 0.45 * len(edges)
    )
    edge, error = np.array(list(edges.values())).T
    places = np.arange(len(edges))
    axes.errorbar(edge, places, xerr=Z_95 * error, fmt="o", color=_GREEN, capsize=5)
    axes.set_yticks(places, list(edges), parse_math=False)
    axes.set_ylim(len(edges) - 0.5, -0.5)
    axes.axvline(0, color=_GREY, linewidth=0.8)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def fan(rounds: Sequence[int], cash: Floats, ruin: float) -> Figure:
    evenings = counted(len(cash), "evening")
    broke = percent(ruin, share_error(ruin, len(cash)))
    figure, axes = _axes(f"{evenings}, of which {broke} went broke", "round", "cash")
    for edges, alpha, label in [((5, 95), 0.15, "middle 90%"), ((25, 75), 0.25, "middle 50%")]:
        low, high = np.percentile(cash, edges, axis=0)
        axes.fill_between(rounds, low, high, color=_GREEN, alpha=alpha, linewidth=0, label=label)
    paths = axes.plot(rounds, cash[:_PATHS_DRAWN].T, color=_GREY, alpha=0.35, linewidth=0.6)
    paths[0].set_label("one evening")
    axes.plot(rounds, np.median(cash, axis=0), color=_GREEN, linewidth=2, label="median")
    axes.plot(rounds, cash.mean(axis=0), color=_RED, linestyle="--", label="average")
    axes.yaxis.set_major_formatter(StrMethodFormatter("${x:,.0f}"))
    axes.margins(x=0)
    figure.legend(loc="outside right center", frameon=False)
    return figure
