"""Ordinary input just works. Bad input names its cause, and changes nothing."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from bj_widget import Card, Game, Hand, Rules

from ..support import PRESETS, everything, played


@pytest.mark.parametrize(
    ("typed", "bet"),
    [
        ("$1,000", "1000"),
        (" 25 ", "25"),
        ("25$", "25"),
        ("1 000", "1000"),
        ("1\u00a0000", "1000"),
        (".5", "0.5"),
        ("\uff12\uff15", "25"),
        (12.5, "12.5"),
        (100 * 1.1, "110"),
        (0.1 + 0.2, "0.3"),
        (np.int64(7), "7"),
        (np.float32(7.1), "7.1"),
        (np.float64(100) * 1.1, "110"),
        (np.array([7]), "7"),
        (Decimal("7.50"), "7.5"),
        (Fraction(15, 2), "7.5"),
    ],
)
def test_bets_as_people_give_them(typed, bet):
    assert played("2 2 2 2", bet=typed).turn.bet == Decimal(bet)


@pytest.mark.parametrize(
    ("bet", "why"),
    [
        (0, "more than \\$0"),
        (-5, "more than \\$0"),
        ("-$5", "more than \\$0"),
        (float("nan"), "finite"),
        (float("inf"), "finite"),
        (True, "must be a number"),
        (np.True_, "must be a number"),
        (0.001, "finer than a cent"),
        ("10.005", "finer than a cent"),
        (1000.01, "you have \\$1,000"),
        ("12,50", "ambiguous"),
        ("1.000", "ambiguous"),
        ("", "empty"),
        ("ten", "must be a number"),
        ([1, 2], "2 bets for 1 player"),
        ({"Yuo": 5}, "Did you mean 'You'"),
    ],
)
def test_bad_bets(bet, why):
    game = Game(seed=1)
    before = everything(game)
    with pytest.raises((ValueError, TypeError), match=why):
        game.deal(bet, stack="A")
    assert everything(game) == before


@pytest.mark.parametrize(("bet", "why"), [(1, "minimum of \\$2"), (501, "maximum of \\$500")])
def test_table_limits(bet, why):
    with pytest.raises(ValueError, match=why):
        Game("bicycle").deal(bet)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"players": 0}, "from 1 to 8"),
        ({"players": 9}, "from 1 to 8"),
        ({"players": []}, "at least one"),
        ({"players": list("ABCDEFGHI")}, "8 players at most"),
        ({"players": [" "]}, "empty"),
        ({"players": ["Ann", "ann"]}, "already seated"),
        ({"players": ["x" * 40]}, "39 characters at most"),
        ({"players": ["a\nb"]}, "one line"),
        ({"players": 2, "rules": "heads-up"}, "1 player at most"),
        ({"players": {"Ann": 500}}, "list of names"),
        ({"player": 2}, "unexpected keyword"),
        ({"rules": "vegsa"}, "Did you mean 'vegas'"),
        ({"cash": 1e9 + 1}, "at most \\$1,000,000,000"),
        ({"cash": 0}, "more than \\$0"),
        ({"cash": 5, "rules": "vegas"}, "below the smallest bet"),
        ({"seed": 1.5}, "seed"),
        ({"stack": "A 1"}, "Unknown card '1'"),
        ({"stack": "As As", "rules": "heads-up"}, "2 copies of the Ace of Spades"),
        ({"stack": "A " * 25}, "25 copies of the Ace"),
    ],
)
def test_bad_games(options, why):
    with pytest.raises((ValueError, TypeError), match=why):
        Game(**options)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"decks": 0}, "from 1 to 9"),
        ({"decks": 10}, "from 1 to 9"),
        ({"decks": True}, "from 1 to 9"),
        ({"peak": True}, "Did you mean 'peek'"),
        ({"peek": "no"}, "True or False"),
        ({"blackjack_pays": "2:3"}, "at least 1"),
        ({"double_on": "9-11s"}, "Did you mean '9-11'"),
        ({"max_hands": 9}, "from 2 to 8"),
        ({"reshuffle_below": 40}, "from 0 to 1"),
        ({"min_bet": 10, "max_bet": 5}, "below min_bet"),
        ({"twenty_one_wins": True}, "needs peek"),
    ],
)
def test_bad_rules(options, why):
    for make in (Rules, lambda **changes: Rules.preset("classic", **changes)):
        with pytest.raises((ValueError, TypeError), match=why):
            make(**options)


def test_a_stack_that_cannot_be_had_changes_nothing():
    game = Game("heads-up", seed=1)
    before = everything(game)
    with pytest.raises(ValueError, match="5 copies"):
        game.deal(stack="2 A A A A A")
    assert everything(game) == before


def test_equal_rules_are_equal_however_they_were_written():
    spellings = [1.2, "6:5", "6 to 5", Fraction(6, 5)]
    assert len({Rules(blackjack_pays=pays, decks=np.int8(2)) for pays in spellings}) == 1


@pytest.mark.parametrize("preset", PRESETS)
def test_the_repr_of_rules_builds_them_again(preset):
    rules = Rules.preset(preset, decks=3, blackjack_pays=1.2, min_bet=2.5)
    assert eval(repr(rules)) == rules


def test_words_in_any_case():
    game = Game("Heads-Up", stack="2 3 4 5 6")
    game.deal()
    game.play(" HIT ")
    assert game.turn.total == 12


@pytest.mark.parametrize("typed", ["10h", "TH", "10♥", "10♥\ufe0f", "ten of hearts", Card("10h")])
def test_ways_to_write_a_card(typed):
    card = Card(typed)
    assert (card.rank, card.suit, card.value, card.name) == ("10", "♥", 10, "10 of Hearts")


@pytest.mark.parametrize("typed", ["8 8", "8, 8", "8-8", [8, "8"], np.array([8, 8]), Hand("8 8")])
def test_ways_to_write_a_hand(typed):
    assert repr(Hand(typed)) == "Hand('8♠ 8♥')"
