"""Against figures from an independent analyser, which reference.json credits."""

import json
from pathlib import Path

import pytest

from bj_widget import Rules, basic_strategy, house_edge, odds
from bj_widget.analysis.dealer import ENDINGS, ending_chances
from bj_widget.analysis.hand_arrays import COPIES_IN_A_DECK, ONE

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text("utf-8"))
UP_CARDS = "23456789TA"


@pytest.mark.parametrize("table", REFERENCE["dealer"])
def test_dealer_totals(table):
    rules = Rules(hit_soft_17=table["hit_soft_17"])
    for up, rank in enumerate(UP_CARDS):
        ours = ending_chances(rules, up, COPIES_IN_A_DECK * table["decks"] - ONE[up])
        assert dict(zip(ENDINGS, ours, strict=True)) == pytest.approx(
            table["unconditional"][rank], abs=1e-9
        )


@pytest.mark.parametrize("case", REFERENCE["positions"], ids=lambda c: f"{c['hand']} v {c['up']}")
def test_values(case):
    ours = odds(case["hand"], case["up"], Rules(**case["rules"]), case.get("seen")).ev
    for move, value in ours.items():
        if move == "split":
            low, high = sorted([case["ev"]["split"], case["split_reoptimised"]])
            assert low - 1e-6 <= value <= high + 1e-6
        else:
            assert value == pytest.approx(case["ev"][move], abs=1e-9)


@pytest.mark.parametrize("game", REFERENCE["edges"])
def test_house_edges(game):
    assert house_edge(Rules(**game["rules"])) == pytest.approx(game["edge"], abs=1e-7)
    assert house_edge(Rules(**game["rules"]), "best") == pytest.approx(game["best"], abs=5e-5)


@pytest.mark.parametrize("theirs", REFERENCE["charts"])
def test_charts(theirs):
    sections = repr(basic_strategy(Rules(**theirs["rules"]))).split("\n\n")[1:4]
    for kind, section in zip(("hard", "soft", "pair"), sections, strict=True):
        for label, *cells in map(str.split, section.splitlines()[1:]):
            row = label.split("-")[0].replace("10", "T") if kind == "pair" else label
            for up, ours, cell in zip(UP_CARDS, cells, theirs[kind][row].split(), strict=True):
                # Theirs plays a pair that cannot be split by its total; ours by its own cards.
                same = ours[0] == cell[0] if cell[0] == "P" else ours == cell
                assert same or [kind, row, up] in theirs["close"], (kind, row, up)
