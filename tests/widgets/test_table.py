import asyncio
import copy
import gc
import json
import threading
from xml.etree import ElementTree

import pytest
from ipywidgets.widgets import widget

from bj_widget import BlackjackTable, Game
from bj_widget.widgets import publisher

from ..support import finish_round
from .user import batches, click, shown


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"decks": 0}, "decks must be a whole number from 1 to 9"),
        ({"speed": -1}, "from 0 to 9,999"),
        ({"speed": 10_000}, "from 0 to 9,999"),
        ({"speed": "fast"}, "from 0 to 9,999"),
        ({"sped": 5}, "unexpected keyword"),
        ({"players": 9}, "from 1 to 8"),
    ],
)
def test_bad_arguments_leave_no_widget_behind(options, why):
    with pytest.raises((ValueError, TypeError), match=why):
        BlackjackTable(**options)
    assert not widget._instances


def test_settings_are_live_and_checked():
    table = BlackjackTable(rules="heads-up", stack="10 6 6 9")
    assert table.decks == 1
    with pytest.raises(ValueError, match="0 to 9,999"):
        table.speed = 1e6
    table.speed = "50"
    assert (table.speed, table.decks) == (50, 1)


def test_the_table_shows_as_its_controls_and_as_the_games_board():
    table, game = BlackjackTable(seed=3), Game(seed=3)
    table.deal()
    game.deal()
    bundle, _ = table._repr_mimebundle_()
    assert bundle["text/plain"] == repr(table) == repr(game)
    assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"] == table.ui.model_id


def test_a_move_is_one_batch_with_a_frame_for_each_event():
    table = BlackjackTable(stack="8 9 8 10")
    sent = batches(table)
    table.game.deal()
    assert [change["text"] for change in sent[0]["changes"]] == [*table.game.log, ""]
    assert len(sent) == 1


def test_nothing_sent_depends_on_the_hole_card():
    traffic = []
    for hole in ("2c", "Ad"):
        table = BlackjackTable(seed=1, stack=f"8 9 8 {hole} 3 4 5")
        sent = batches(table)
        click(table, "Deal", "Split", "Hit", "Stand")
        values = [(w.tooltip, getattr(w, "value", None)) for w in shown(table.ui)]
        traffic.append(json.dumps([sent, values]))
    assert traffic[0] == traffic[1]


def test_a_loop_is_coalesced_and_its_end_arrives(monkeypatch):
    now = publisher.time.monotonic()
    monkeypatch.setattr(publisher.time, "monotonic", lambda: now)
    table = BlackjackTable(seed=1, cash=1e6)
    sent, ended = batches(table), threading.Event()
    with table._publisher._lock:  # Holds the timers back, so that the clock plays no part.
        for _ in range(300):
            table.deal()
            finish_round(table.game)
        table.observe(lambda change: ended.set(), "_batch")
    assert ended.wait(60)
    *one_by_one, the_rest = sent[: publisher.BURST + 1]
    assert not any(batch["skipped"] for batch in one_by_one)
    assert the_rest["skipped"]
    assert the_rest["log"][-1]["text"] == table.game.log[-1]


def test_without_threads_a_loop_is_coalesced_and_its_end_arrives(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    async def cell():
        for _ in range(300):
            table.deal()
            finish_round(table.game)
        ended = asyncio.Event()
        table.observe(lambda change: ended.set(), "_batch")
        await asyncio.wait_for(ended.wait(), 60)

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(publisher, "PER_SECOND", 1)  # So that no token is earned between moves.
    table = BlackjackTable(seed=1, cash=1e6, coach=True)
    sent = batches(table)
    asyncio.run(cell())
    assert len(sent) < 2 * publisher.BURST
    assert sent[-1]["skipped"]
    assert sent[-1]["log"][-1]["text"] == table.game.log[-1]


def test_a_copy_of_a_tables_game_does_not_draw_on_the_table():
    table = BlackjackTable(stack="10 9 6 8", coach=True)
    table.deal()
    sent = batches(table)
    copy.copy(table.game).stand()
    assert (sent, table.review().decisions, table.game.phase) == ([], 0, "playing")


def test_closing_frees_every_widget_and_leaves_the_game():
    table = BlackjackTable(players=3)
    table.leave("Player 2")
    table.close()
    assert not widget._instances
    table.deal()
    assert "round 1" in repr(table)


def test_the_saved_output_has_a_picture_with_no_hole_card():
    table = BlackjackTable(stack="10s 6h 9d Qc", players="<Ann>", question="What now?")
    table.deal(25)
    picture = ElementTree.fromstring(table._repr_mimebundle_()[0]["image/svg+xml"])
    texts = list(picture.itertext())
    assert {"What now?", "<Ann>", "10", "♠", "Dealer 6", "19, bet $25", "$975"} <= set(texts)
    assert "Q" not in texts


def test_collecting_a_closed_table_does_not_wait_for_a_lock():
    """The collector can start on any line, such as one that holds the throttle's lock."""
    table, collector = BlackjackTable(), threading.Thread(target=gc.collect)
    table.close()
    with publisher.THROTTLE._lock:
        del table
        collector.start()
        collector.join(20)
        assert not collector.is_alive()
