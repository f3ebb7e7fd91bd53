import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj_widget import Game, Rules, odds
from bj_widget.analysis import hand_arrays
from bj_widget.core.hands import plus

from ..support import any_rules, played


def test_the_arrays_of_hands_agree_with_the_engine():
    for index in range(hand_arrays.BUST_ROW):
        hand = hand_arrays.hand_at(index)
        assert (hand_arrays.TOTAL[index], hand_arrays.SOFT[index]) == (hand.total, hand.soft)
        busts = [plus(hand, card).total > 21 for card in hand_arrays.CARDS]
        assert (hand_arrays.NEXT[index] == hand_arrays.BUST_ROW).tolist() == busts


def test_a_turn_has_the_odds_of_its_cards_and_those_seen():
    turn = played("10 5 9 6 5 4", players=2).turn
    assert odds(turn).ev == odds("10 6", "9", seen="5 5").ev


def test_the_chance_of_busting():
    assert odds("10 2", "5", Rules(decks=1)).bust_if_hit == pytest.approx(15 / 49)
    # After a peek under an ace the hole card is no ten, so a ten is likelier to come next.
    assert odds("10 2", "A", Rules(decks=1, peek=True)).bust_if_hit == pytest.approx(15 / 48)


def test_after_a_peek_the_dealer_has_no_blackjack():
    assert odds("10 6", "A").dealer["blackjack"] == pytest.approx(95 / 309)
    peeked = odds("10 6", "A", "vegas").dealer
    assert (peeked["blackjack"], sum(peeked.values())) == (0, pytest.approx(1))


@pytest.mark.parametrize(("others", "best"), [("K K", "decline"), ("2 3", "insure")])
def test_insurance_pays_when_over_a_third_of_the_unseen_cards_are_tens(others, best):
    first, second = others.split()
    advice = odds(played(f"4 {first} A 5 {second} 9", players=2, preset="vegas", decks=1).turn)
    tens = 16 - others.count("K")
    assert (advice.best, advice.insurance) == (best, pytest.approx(3 * tens / 47 - 1))
    assert advice.ev == {"insure": pytest.approx(advice.insurance / 2), "decline": 0}


def test_a_blackjack_is_worth_its_payout_unless_it_is_tied():
    assert odds("A K", "5").ev == {"stand": 1.5}
    assert odds("A K", "A").ev == {"stand": pytest.approx(1.5 * (1 - 95 / 309))}


def test_cash_and_earlier_splits_limit_a_split():
    def split(game):
        advice = odds(game.turn)
        return pytest.approx(advice.ev["split"]), advice.approximate

    two_hands = Rules(max_hands=2, double_after_split=False)
    assert split(played("8 6 8 9", cash=20)) == (odds("8 8", "6", two_hands).ev["split"], False)
    assert split(played("8 6 8 9", cash=40))[1]
    resplit = played("8 6 8 9 10 8", "split stand", max_hands=3)
    assert split(resplit) == (odds("8 8", "6", Rules(max_hands=2), "8 10").ev["split"], False)


def test_the_reason_is_built_from_the_figures():
    assert odds("10 4", "6").reason == (
        "Stand. A hit busts you 46% of the time, and a dealer showing 6 busts 42% of the time."
    )
    assert "lost to a dealer blackjack 8% of the time" in odds("6 5", "10").reason


@settings(max_examples=25)
@given(rules=any_rules(decks=1, reshuffle_below=0), seed=st.integers(0, 999))
def test_every_decision_of_a_shoe_played_to_its_end_gets_sensible_odds(rules, seed):
    game, chooser = Game(rules, players=8, seed=seed), random.Random(seed)
    for _ in range(4):
        game.deal()
        while turn := game.turn:
            advice = odds(turn)
            assert tuple(advice.ev) == turn.legal_actions
            assert all(abs(value) <= 2 * rules.max_hands for value in advice.ev.values())
            assert 0 <= advice.bust_if_hit <= 1 + 1e-12
            assert sum(advice.dealer.values()) == pytest.approx(1)
            assert advice.approximate or sum(turn.unseen.values()) > 1
            assert advice.reason in repr(advice)
            game.play(chooser.choice(turn.legal_actions))


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (("K Q 5", "6"), "bust"),
        (("A A A A", "A", "heads-up"), "5 copies of the Ace"),
        (("A A", "5", "heads-up", "A A A"), "5 copies of the Ace"),
        (("8", "6"), "two cards or more"),
        (("8 8", "6 6"), "one card"),
        (("8 8",), "up card too"),
        ((None,), "no decision"),
    ],
)
def test_impossible_input(arguments, why):
    with pytest.raises((ValueError, TypeError), match=why):
        odds(*arguments)


def test_it_works_where_numpy_is_told_to_raise_on_any_oddity():
    with np.errstate(all="raise"):
        assert odds("2 2", "2", Rules(decks=1), "A A A 3 3 3 3 4 4 4 4 5 5 5 5").best == "split"
