import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from bj_widget import compare, simulate, simulate_bankrolls
from bj_widget.simulation import result_plots
from bj_widget.simulation.plots import Bars, Line

from .test_simulate import like_the_dealer


@pytest.mark.parametrize("strategy", [None, like_the_dealer])
def test_a_short_run_still_draws_a_course(strategy):
    assert len(simulate(strategy, rounds=500, seed=1).plot().axes[0].lines[0].get_xdata()) > 10


def test_a_ramps_bars_do_not_overlap_and_hold_every_round():
    shares = simulate(rounds=200_000, seed=1, bets={0: 1, 1: 2.5, 3: 40}).distribution
    marks = [mark for mark in result_plots.distribution(shares).shapes if isinstance(mark, Bars)]
    places = sorted(x for mark in marks for x in mark.x)
    assert min(b - a for a, b in pairwise(places)) > marks[0].width
    assert sum(y for mark in marks for y in mark.y) == pytest.approx(1)


def test_a_true_count_with_one_round_has_a_wide_interval():
    plot = result_plots.by_true_count(
        {0: (99, 0.01, 0.1), 5: (1, -1.0, float("nan"))}, 1.1, "true count"
    )
    (interval,) = [mark.y for mark in plot.shapes if isinstance(mark, Line) and mark.x[0] == 5]
    assert interval == pytest.approx([-3.156, 1.156], abs=0.001)


@pytest.mark.filterwarnings("error")
def test_a_long_name_leaves_room_for_the_plot_which_has_no_background():
    figure = compare({"a long name " * 30: None, "W" * 300: None}, rounds=1000).plot()
    figure._repr_png_()
    assert figure.axes[0].get_position().width > 0.3
    assert figure.get_facecolor()[3] == figure.axes[0].get_facecolor()[3] == 0


def test_without_matplotlib_every_plot_is_an_svg(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "bj_widget.simulation.figures", None)
    result = simulate(rounds=2000, seed=1, bets={0: 1, 2: 8})
    others = compare({"<b>&": result, "few": None}, rounds=1), simulate_bankrolls(count=3, seed=1)
    kinds = ("convergence", "true count", "distribution")
    for picture in [*map(result.plot, kinds), *(each.plot() for each in others)]:
        picture.savefig(tmp_path / "plot.svg")
        root = ElementTree.parse(tmp_path / "plot.svg").getroot()
        assert repr(picture) == f"<Figure: {root[0].text}>"
        assert any(shape.get("points") for shape in root)
        assert "nan" not in picture._repr_svg_()
    with pytest.raises(ValueError, match=r"saved as \.svg"):
        picture.savefig(tmp_path / "plot.png")
