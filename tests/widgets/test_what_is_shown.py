"""The felt, the controls and the words agree with each other, and with the game."""

import gc
import subprocess
import sys
import weakref
from types import SimpleNamespace

from bj_widget import BlackjackTable, Chart, Rules, basic_strategy

from .user import batches, click, control, words


def test_during_a_replay_the_controls_do_not_act_on_the_present():
    table = BlackjackTable(stack="10 6 6 9")
    click(table, "Deal", "Hint", "Step back")
    assert control(table, "Stand").disabled
    assert "Average result" not in words(table)
    assert "Doubling needs" not in words(table)
    table._on_message(table, {"press": "stand"}, [])
    assert (table.game.phase, "This is a replay" in words(table)) == ("playing", True)
    click(table, "Back to now", "Stand")
    assert table.game.phase == "betting"


def test_a_shuffle_is_shown_once_the_cards_have_left_the_felt():
    table = BlackjackTable(rules=Rules(decks=1, reshuffle_below=0.95), show_count=True)
    sent = batches(table)
    table.deal(stack="10 K 9 K")
    table.stand()
    assert "48 of 52 cards, shuffle next\nRunning count −3" in repr(table)
    table.deal(stack="2 2 2 2")
    kinds = [[change["kind"] for change in batch["changes"]] for batch in sent]
    assert ("shuffle" in kinds[1], kinds[2][:2]) == (False, ["round", "shuffle"])
    assert "48 of 52 cards, shuffle at 49\nRunning count +3" in repr(table)


def test_a_bet_error_goes_when_the_bet_is_changed():
    table = BlackjackTable()
    control(table, "Your bet").value = "5000"
    click(table, "Deal")
    assert "too much" in words(table)
    click(table, "$25")
    assert "too much" not in words(table)


def test_a_preset_keeps_a_number_of_decks_that_was_chosen():
    table = BlackjackTable()
    control(table, "Options").value = True
    control(table, "Rules").value = "heads-up"
    assert table.decks == 1
    control(table, "Decks").value = 2
    control(table, "Rules").value = "vegas"
    assert table.rules == Rules.preset("vegas", decks=2)


def test_a_right_to_left_name_cannot_turn_the_sentence_round():
    table = BlackjackTable(players=["\u2069\u202eAnn", "שרה"], stack="2 2 2 2 2 2")
    table.deal()
    assert "\u2068\u202eAnn\u2069 bets $10 and \u2068שרה\u2069 bets $10." in table.game.log[0]
    assert table.game.players[1].name == "שרה"


def test_the_rows_of_a_diff_add_up_to_its_total():
    best = basic_strategy()
    for strategy in (lambda t: "stand" if t.total == 13 else best(t), lambda t: "stand"):
        diff = Chart.from_function(strategy).diff()
        shown = [float(line.split()[-1].rstrip("%")) for line in repr(diff).splitlines()[2:]]
        assert abs(sum(shown) - 100 * diff.cost) < 0.006


def test_the_review_gives_units_and_ranks_dollars_apart_from_bets():
    table = BlackjackTable(coach=True)
    for rules, bet in [("heads-up", None), ("classic", 0.1)]:
        table.rules = rules
        table.deal(bet, stack="10 9 10 8 K")
        table.hit()
    assert [row["unit"] for row in table.review()] == ["dollars", "bets"]


def test_a_closed_table_is_freed():
    table = BlackjackTable()
    table.deal()
    table.close()
    table = weakref.ref(table)
    gc.collect()
    assert table() is None


def test_a_table_whose_controls_were_closed_still_shows():
    table = BlackjackTable()
    table.ui.close()
    bundle, _ = table._repr_mimebundle_()
    assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"] == table.model_id


def test_colabs_metadata_is_passed_on(monkeypatch):
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="here")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    metadata = BlackjackTable()._repr_mimebundle_()[1]["application/vnd.jupyter.widget-view+json"]
    assert metadata == {"colab": {"custom_widget_manager": {"url": "here"}}}


def test_a_first_table_needs_no_numpy():
    code = "import sys, bj_widget; bj_widget.BlackjackTable().deal(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
