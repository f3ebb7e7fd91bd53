"""The plots of each kind of result."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from ..analysis.hand_arrays import Floats
from ..text.reports import Z_95, percent, share_error
from ..text.words import counted
from .plots import (
    GREEN,
    INK,
    RED,
    SERIES,
    Axis,
    Band,
    Bars,
    Dots,
    Line,
    Picture,
    Plot,
    Shape,
    short_name,
)
from .tally import Sums

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Drawing: TypeAlias = "Figure | Picture"

_PATHS_DRAWN = 25
_WORTH_DRAWING = 0.001  # A rarer true count is left out: its wide interval would hide the rest.
_FEW_ROUNDS = 30  # Too few to measure their own spread.
_MOST_BARS = 80
_EDGE = Axis("house edge", "percent")


def convergence(course: Sequence[Sums]) -> Plot:
    steps = [(s.rounds, s.house_edge, Z_95 * s.stderr) for s in course if s.rounds > 1]
    rounds, edge, margin = np.array(steps).T
    shapes: list[Shape] = [
        Band(rounds, edge - margin, edge + margin, GREEN, "95% interval"),
        Line(rounds, edge, GREEN, "estimate so far"),
        Dots(rounds[-1:], edge[-1:], GREEN),
        Line([rounds[0], rounds[-1]], [0, 0], INK, width=0.8),
    ]
    return Plot("The house edge, as the rounds add up", Axis("rounds played", "log"), _EDGE, shapes)


def by_true_count(
    results: Mapping[int, tuple[int, float, float]], unit_sd: float, name: str
) -> Plot:
    """`unit_sd` is the spread of one round for each unit bet, over all the counts."""
    rows = np.array([(count, *rest) for count, rest in results.items()])
    counts, rounds, edge, error = rows[rows[:, 1] >= _WORTH_DRAWING * rows[:, 1].sum()].T
    margin = Z_95 * np.where(rounds < _FEW_ROUNDS, unit_sd / np.sqrt(rounds), error)
    sides = [(edge >= 0, RED, "house ahead"), (edge < 0, GREEN, "player ahead")]
    shapes: list[Shape] = [
        Bars(counts[side], edge[side], colour, label) for side, colour, label in sides if side.any()
    ]
    for count, low, high in zip(counts, edge - margin, edge + margin, strict=True):
        shapes.append(Line([count, count], [low, high], INK, width=1.4))
    title = f"The house edge at each {name}, with 95% intervals"
    return Plot(title, Axis(f"{name} before the deal, rounded down"), _EDGE, shapes)


def distribution(shares: Mapping[float, float]) -> Plot:
    nets = np.array(list(shares))
    step = float(np.diff(nets).min()) if len(nets) > 1 else 1.0
    label = "betting units"
    if (widest := float(np.ptp(nets)) / _MOST_BARS) > step:  # The bars would be slivers.
        power = 10.0 ** math.floor(math.log10(widest))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= widest)
        label += f", rounded away from 0 to a multiple of {step:g}"
        nets = np.sign(nets) * np.ceil(np.abs(nets) / step - 1e-9) * step
    places, bar = np.unique(nets, return_inverse=True)
    heights = np.bincount(bar, weights=list(shares.values())).astype(float)
    sides = [(places < 0, RED), (places == 0, INK), (places > 0, GREEN)]
    shapes = [Bars(places[side], heights[side], colour, width=0.8 * step) for side, colour in sides]
    return Plot("The net of one round", Axis(label), Axis("share of rounds", "percent"), shapes)


def intervals(edges: Mapping[str, tuple[float, float]]) -> Plot:
    shapes: list[Shape] = [Line([0, 0], [-0.5, len(edges) - 0.5], INK, width=0.8)]
    for place, (edge, error) in enumerate(edges.values()):
        ends = [edge - Z_95 * error, edge + Z_95 * error]
        shapes += [Line(ends, [place, place], GREEN), Dots([edge], [place], GREEN)]
    names = Axis("", names=[short_name(name) for name in edges])
    return Plot("House edges, with 95% intervals", _EDGE, names, shapes, 130 + 45 * len(edges))


def race(rounds: Sequence[int], nets: Mapping[str, Floats]) -> Plot:
    """The leaders come first, and have names and colours."""
    named = zip(nets, SERIES, strict=False)
    shapes: list[Shape] = [
        Line(rounds, net, INK, width=0.5) for net in list(nets.values())[len(SERIES) :]
    ]
    shapes += [
        Line(rounds, nets[name], colour, textwrap.shorten(name, 24, placeholder="…"))
        for name, colour in named
    ]
    return Plot("The race", Axis("rounds played"), Axis("net, in betting units"), shapes)


def fan(rounds: Sequence[int], cash: Floats, ruin: float) -> Plot:
    shapes: list[Shape] = []
    for edges, opacity, label in [((5, 95), 0.15, "middle 90%"), ((25, 75), 0.3, "middle 50%")]:
        low, high = np.percentile(cash, edges, axis=0)
        shapes.append(Band(rounds, low, high, GREEN, label, opacity))
    for number, path in enumerate(cash[:_PATHS_DRAWN]):
        shapes.append(Line(rounds, path, INK, "" if number else "one evening", width=0.4))
    shapes.append(Line(rounds, np.median(cash, axis=0), GREEN, "median", width=2.4))
    shapes.append(Line(rounds, cash.mean(axis=0), RED, "average", dashed=True))
    broke = percent(ruin, share_error(ruin, len(cash)))
    title = f"{counted(len(cash), 'evening')}, of which {broke} went broke"
    return Plot(title, Axis("round"), Axis("cash", "dollars"), shapes)


def drawn(plot: Plot) -> Drawing:
    try:
        from .figures import figure_of
    except ImportError:
        return Picture(plot)
    return figure_of(plot)
