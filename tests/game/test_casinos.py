"""The rules of real casinos, and of the textbook."""

import math
from dataclasses import replace

import pytest

from bj_widget import (
    BlackjackTable,
    Chart,
    Game,
    IllegalMove,
    Quiz,
    Rules,
    basic_strategy,
    dealer_odds,
    house_edge,
    odds,
)
from bj_widget.teaching.homework import KINDS_OF_QUESTION

from ..support import played


@pytest.mark.parametrize(
    ("stack", "moves", "options", "net", "words"),
    [
        ("6 A 5 9 K", "double", {"hole_card": False}, -20, "second card: K"),
        ("A 9 K 5", "", {"hole_card": False}, 15, "Dealer draws nothing"),
        ("9 A 9 K", "insure stand", {"preset": "european"}, 0, "on insurance"),
        ("10 A 6 K", "surrender", {"surrender": "early"}, -5, "even from a blackjack"),
        ("10 A 6 K", "surrender", {"surrender": "late"}, -10, "blackjack beats 16"),
        ("10 K 6 A", "surrender", {"surrender": "early-except-ace"}, -5, "early surrender"),
        ("10 9 9 K", "stand", {"dealer_wins_ties": True}, -10, "both have 19, and here"),
        ("A A K K", "", {"dealer_wins_ties": True}, -10, "two blackjacks tie, and here"),
        ("10 A 6 K 5", "hit", {"dealer_blackjack_ties_21": True}, 0, "any 21 ties"),
        ("5 9 3 9 A", "double", {"double_on": "8 to 11"}, 20, "19 beats"),
    ],
)
def test_a_round(stack, moves, options, net, words):
    game = played(stack, moves, bet=10, **options)
    assert game.players[0].cash == 1000 + net
    assert words in " ".join(game.log)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"hole_card": False, "peek": True}, "nothing to peek at"),
        ({"hole_card": False, "hole_card_first": True}, "no hole card to deal"),
        ({"surrender": "early", "peek": True}, "needs peek=False"),
        ({"dealer_blackjack_ties_21": True, "peek": True}, "needs peek=False"),
        ({"dealer_blackjack_ties_21": True, "dealer_wins_ties": True}, "would lose anyway"),
        ({"penetration": 0.5, "reshuffle_below": 0.25}, "add up to 1"),
        ({"penetration": 0.5, "decks": "infinite"}, "never shuffled"),
        ({"double_on": "11-9"}, "the lower first"),
    ],
)
def test_nonsense_is_refused(options, reason):
    with pytest.raises(ValueError, match=reason):
        Rules(**options)


def test_other_ways_to_give_an_option():
    assert Rules(penetration="78%") == Rules(reshuffle_below=0.22)
    assert Rules.preset("vegas", penetration=0.5).reshuffle_below == 0.5
    assert replace(Rules(), reshuffle_below=0.22).penetration == 0.78
    assert (Rules(surrender="late").surrender, Rules(double_on=11).double_on) == (True, "11")
    assert eval(repr(Rules(decks=math.inf))) == Rules(decks="infinite")


def test_no_surrender_against_an_ace_in_the_game_the_odds_or_the_chart():
    rules = Rules(surrender="early-except-ace")
    with pytest.raises(IllegalMove, match="against an ace"):
        played("10 A 6 9", "surrender", surrender=rules.surrender)
    assert "surrender" not in odds("10 6", "A", rules).ev
    surrenders = {row["up"] for row in basic_strategy(rules).rows() if row["move"][0] == "R"}
    assert surrenders == {"9", "10"}


def test_published_edges():
    assert house_edge("sutton-barto") == pytest.approx(0.043113105, abs=1e-9)
    none, ten, both = (
        house_edge(Rules(decks=8, surrender=kind)) for kind in (False, "early-except-ace", "early")
    )
    assert (none - ten, ten - both) == pytest.approx((0.0024, 0.0039), abs=0.0002)


def test_an_infinite_deck_never_changes():
    game = Game(Rules(decks="infinite"), seed=1, stack=["5"] * 60)
    game.deal()
    assert (game.turn.true_count, set(game.turn.unseen.values())) == (0, {4})
    assert "infinite decks, no shuffle" in repr(game)
    exact = odds("10 2", "6", game.rules, seen="K K K")
    assert exact.bust_if_hit == pytest.approx(4 / 13, abs=1e-12)
    assert exact.dealer == pytest.approx(dealer_odds("6", game.rules).endings, abs=1e-11)


def test_a_european_scenario_has_no_hole_card():
    table = BlackjackTable.scenario("5 4 3", "A", draws="K", rules="european")
    table.stand()
    assert [card.rank for card in table.game.dealer] == ["A", "K"]
    with pytest.raises(ValueError, match="no hole card"):
        BlackjackTable.scenario("5 4", "A", hole="K", rules="european")


@pytest.mark.parametrize(
    "rules",
    ["european", Rules(decks="infinite"), Rules(dealer_wins_ties=True, double_on="16-18")],
    ids=str,
)
def test_every_quiz_can_be_dealt_and_marked(rules):
    for kind in KINDS_OF_QUESTION:
        quiz = Quiz(kind, questions=6, rules=rules, name="a", student="Ann", save=False)
        while quiz.question:
            quiz.answer((quiz.question.choices or ["0"])[0])
        assert quiz.answered == 6


def test_a_bar_on_surrender_leaves_a_chart_its_other_moves():
    rules = Rules(surrender="early-except-ace", double_after_split=False, max_hands=2)
    boldest = Chart.from_function(lambda turn: turn.legal_actions[-1], rules)
    assert [boldest.action(hand, "A") for hand in ("A A", "8 8", "6 5")] == [
        "split",
        "split",
        "double",
    ]
