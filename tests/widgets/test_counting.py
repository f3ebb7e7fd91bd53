"""Coaching and drilling a counter, and setting every rule."""

from random import Random

import pytest

from bj_widget import (
    BlackjackTable,
    Drill,
    Hand,
    IndexPlays,
    Rules,
    Turn,
    basic_strategy,
    house_edge,
    progress,
)
from bj_widget.analysis.plays import curves
from bj_widget.core.counting import HI_LO
from bj_widget.core.rules import OPTIONS
from bj_widget.game.host import Decision
from bj_widget.game.scenario import part_dealt_shoe
from bj_widget.teaching.verdicts import MoveVerdict
from bj_widget.widgets.options import _LABELS

from ..analysis.test_index_plays import BOOK, RULES
from .user import click, control, shown, words


def test_with_the_count_shown_no_published_play_is_marked_wrong():
    book, random, wrong_without = IndexPlays(basic_strategy(RULES), BOOK), Random(1), 0
    for row in book.rows() * 4:
        total = row["hand"]
        hand = (
            "10 10"
            if "-" in total
            else f"10 {int(total) - 10}"
            if int(total) > 11
            else f"7 {int(total) - 7}"
        )
        cards, aim = Hand(f"{hand} {row['up']}").cards, row["index"] + random.uniform(-1, 1)
        shoe = part_dealt_shoe(RULES, random, HI_LO, aim, coming=cards)
        turn = Turn.of(hand, row["up"], RULES, seen={r: 24 - n for r, n in shoe.unseen.items()})
        decision = Decision(1, "You", turn, book(turn), "person")
        assert MoveVerdict(decision, None, None, True).right, (row, turn.true_count)
        wrong_without += not MoveVerdict(decision, None, None, False).right
    assert wrong_without > 0


def test_the_coach_says_the_index_and_derives_one_column_for_it():
    curves.cache_clear()
    table = BlackjackTable(7, coach=True, show_count=True, stack="5 2 4 10 9 9")
    click(table, "Deal", "Double")
    assert "The index is “9 v 2: double at +1”, and the true count is +0.4." in words(table)
    assert curves.cache_info().currsize == 1


def test_a_table_shows_the_count_that_the_plays_use():
    plays = IndexPlays(basic_strategy(RULES), ["insure at 0"], "halves")
    table = BlackjackTable(coach=True, show_count=True, strategy=plays, stack="5 A 4 9")
    click(table, "Deal", "Decline")
    assert "Running count +1.5" in repr(table)
    assert "✗ Your index plays say insure, not decline." in words(table)


def test_the_index_drill_deals_counts_on_both_sides_and_saves(tmp_path):
    plays = IndexPlays(basic_strategy(RULES), ["15 v 10: stand at 4", "insure at 3"])
    drill, moves = Drill(focus="index plays", strategy=plays, seed=1, save=tmp_path), set()
    for _ in range(30):
        turn = drill.game.turn
        assert -1 < turn.true_count < 8.5
        moves.add(plays(turn))
        drill.play(plays(turn))
        drill.deal()
    assert moves == {"hit", "stand", "insure", "decline"}
    assert progress(tmp_path).rows()[0]["right"] == 30
    assert "30 of 30" in repr(Drill(focus="index plays", strategy=plays, save=tmp_path))


def test_the_true_count_drill_allows_for_the_eye(tmp_path):
    drill = Drill(focus="true count", seed=1, save=tmp_path)
    for wrong_by in (0, 3) * 10:
        drill.deal()
        unseen = drill._practice.table.snapshot().unseen
        running = -sum(HI_LO.tag(rank) * n for rank, n in unseen.items())
        with pytest.raises(ValueError, match="cannot be read"):
            drill.answer("lots")
        drill.answer(round(running / (round(sum(unseen.values()) / 26) / 2)) + wrong_by)
        assert ("✓" in repr(drill)) == (not wrong_by)
    assert progress(tmp_path).rows()[0]["right"] == 10


def test_options_set_every_rule_and_show_the_edge():
    table = BlackjackTable()
    control(table, "Options").value = control(table, "Every rule").value = True
    assert {*_LABELS, "decks", "reshuffle_below"} == {*OPTIONS, "penetration"}
    row = next(each for each in shown(table.ui) if "bj-rules" in each._dom_classes)
    labelled = {each.description: each for each in row.children}
    widgets = {option: labelled[label] for option, label in _LABELS.items()}
    widgets["hole_card"].value = True
    widgets["blackjack_pays"].value = "6:5"
    widgets["surrender"].value = "early"
    widgets["peek"].value = True
    assert "Early surrender needs “Dealer peeks” off" in words(table)
    assert table.rules == Rules(blackjack_pays="6:5", surrender="early")
    assert f"House edge {house_edge(table.rules):.2%}" in words(table)
