"""Counting down a deck, judging the tray, a full table, and graded bets."""

import re

import pytest

from bj_widget import BlackjackTable, Bot, Count, Drill


def total(count, ranks):
    tags = dict(zip(["A", *map(str, range(2, 11))], Count(count).tags, strict=True))
    return sum(tags.get(rank, tags["10"]) for rank in ranks)


@pytest.mark.parametrize("count", ["hi-lo", "ko", "halves"])
def test_counting_down_a_deck(count):
    drill, ranks = Drill(focus="countdown", count=count, seed=1), []
    while "What is the count?" not in repr(drill):
        drill.deal()
        ranks += re.findall(r"(\w+)[♠♥♦♣]", repr(drill))
    assert len(ranks) == 48
    drill.answer(total(count, ranks))
    assert "1 of 1 decks right · best time" in repr(drill)


def test_judging_the_tray():
    drill = Drill(focus="decks", seed=1)
    drill.answer(6 - float(re.search(r"about ([\d.]+) of", repr(drill))[1]))
    drill.deal()
    drill.answer(0)
    assert "1 of 2 trays right" in repr(drill)


def test_ko_at_a_full_table_every_second_round():
    drill, ranks = Drill("vegas", "count", count="ko", players=4, every=2, seed=1), []
    for _ in range(2):
        with pytest.raises(ValueError, match="no new cards"):
            drill.answer(0)
        drill.deal()
        hands = [hand for player in drill.game.players for hand in player.hands]
        ranks += [card.rank for hand in (*hands, drill.game.dealer) for card in hand]
    with pytest.raises(ValueError, match="number"):
        drill.answer("two")
    drill.answer(-20 + total("ko", ranks))
    assert "1 of 1 counts right" in repr(drill)


@pytest.mark.parametrize(("bet", "score"), [(10, "2 of 2"), (1000, "1 of 2")])
def test_a_coach_with_a_ramp_grades_the_bet(bet, score):
    table = BlackjackTable(coach=True, strategy=Bot("Ada", bets={0: 10, 2: 50}), stack="10 7 10 10")
    table.deal(bet)
    table.stand()
    assert score in repr(table.review())
