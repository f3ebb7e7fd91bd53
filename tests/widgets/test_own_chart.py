"""Editing a chart, and being held to it."""

import base64

import pytest

from bj_widget import (
    BlackjackTable,
    Chart,
    ChartEditor,
    Drill,
    basic_strategy,
    house_edge,
    progress,
)
from bj_widget.analysis.cells import ROWS

from .user import click, plain, words

ALWAYS_STANDS = Chart.from_function(lambda turn: "stand")
HARD_16_V_6 = "12 4"


def do(editor, command, value=""):
    editor._on_message(editor, {"command": command, "value": value}, [])
    return plain(editor._page["html"])


def test_an_edit_shows_the_edge_and_its_cost_and_can_be_undone():
    editor = ChartEditor()
    shown = do(editor, "cell", f"{HARD_16_V_6} H")
    (cell,) = editor.chart.diff()
    assert editor.chart.action("10 6", "6") == "hit"
    assert f"House edge {house_edge('classic', editor.chart):.3%}" in shown
    assert f"Hard 16 against 6: H in place of S costs {cell.each_time:.1%}" in shown
    assert "do not let you split" in do(editor, "cell", f"{HARD_16_V_6} P")
    do(editor, "undo")
    assert editor.chart == basic_strategy()


@pytest.mark.parametrize("rules", ["classic", "vegas", "heads-up"])
def test_clicks_go_round_every_code_and_come_back(rules):
    editor = ChartEditor(rules=rules)
    for cell in editor._cells[::7]:
        first, seen = editor._code(cell), set()
        for _ in editor._choices(cell):
            editor._step("{} {}".format(*cell))
            seen.add(editor._code(cell))
        assert (len(seen), editor._code(cell)) == (len(editor._choices(cell)), first)


def test_one_click_turns_a_stand_or_a_split_into_a_hit_and_one_goes_back_to_basic(tmp_path):
    editor = ChartEditor(rules="vegas", save=tmp_path / "mine.csv")
    assert "Hard 16 against 6: H in place of S" in do(editor, "cell", HARD_16_V_6)
    eights = [str(row) for row in ROWS].index("8-8")
    assert "8-8 against 6: H in place of P" in do(editor, "cell", f"{eights} 4")
    do(ChartEditor(rules="vegas", save=tmp_path / "mine.csv"), "basic")
    assert ChartEditor(rules="vegas", save=tmp_path / "mine.csv").chart == basic_strategy("vegas")


def test_the_first_click_in_a_test_from_memory_is_always_a_hit():
    editor = ChartEditor(rules="vegas", blank=True)
    for cell in editor._cells[::7]:
        editor._step("{} {}".format(*cell))
        assert editor._code(cell) == "H"


def test_an_upload_is_read_or_refused(tmp_path):
    ALWAYS_STANDS.save(tmp_path / "mine.csv")
    editor = ChartEditor()
    assert "No chart was found" in do(editor, "upload", base64.b64encode(b"hello").decode())
    do(editor, "upload", base64.b64encode((tmp_path / "mine.csv").read_bytes()).decode())
    assert editor.chart == ALWAYS_STANDS


def test_a_test_from_memory_gives_nothing_away_until_it_is_checked():
    editor = ChartEditor(blank=True)
    do(editor, "cell", "12 0 S")
    assert "cost" not in do(editor, "cell", f"{HARD_16_V_6} H")
    shown = do(editor, "check")
    assert "1 of 2 right." in shown
    assert "hard 166HS27." in shown
    with pytest.raises(ValueError, match="not finished"):
        assert editor.chart


def test_the_coach_holds_a_learner_to_their_chart_and_says_where_it_is_not_best():
    table = BlackjackTable(coach=True, strategy=ALWAYS_STANDS, stack="5 9 3 10 2")
    click(table, "Deal", "Hit")
    assert "✗ Your chart says stand with 8 against 9, not hit." in words(table)
    click(table, "Stand")
    assert "✓" in words(table)
    assert "Your chart says stand, but the best play for the cards seen is to hit" in words(table)


def test_so_does_a_drill_and_its_saved_answers(tmp_path):
    drill = Drill(focus="soft", seed=1, strategy=ALWAYS_STANDS, save=tmp_path)
    for _ in range(10):
        drill.stand()
        drill.deal()
    assert drill.review().right == progress(tmp_path).rows()[0]["right"] == 10
    assert Drill(focus="soft", save=tmp_path).review().decisions == 0
