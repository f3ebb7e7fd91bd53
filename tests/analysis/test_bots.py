from types import SimpleNamespace

import pytest

from bj_widget import Bot, Game, IllegalMove

from ..support import played

LOSING = "10 10 9 10"


def moves(game):
    return [row["moves"] for row in game.history()]


def test_a_bot_plays_basic_strategy_for_the_rules_in_force():
    game = played("6 K 5 9 9", players=Bot("Ada"))
    game.rules = "vegas"
    game.deal(stack="6 K 5 9 9")
    assert moves(game) == ["hit stand", "double"]


def test_bots_move_in_their_turn_and_people_alone_are_given_bets():
    game = played("10 10 10 7 9 9 9 10", bet=[25], players=[Bot("A"), "Ann", Bot("B", bets=7)])
    assert game.turn.bet == 25
    game.stand()
    assert [row["bet"] for row in game.history()] == [10, 25, 7]
    with pytest.raises(IllegalMove, match="makes its own bets"):
        game.deal({"A": 5})


def test_anything_with_a_name_a_strategy_and_a_bet_can_sit():
    seat = SimpleNamespace(name="Min", strategy=lambda turn: "STAND", bets=1)
    assert moves(played("2 6 2 10", players=[seat])) == ["stand"]


def test_a_bots_bet_is_fitted_until_it_goes_bankrupt():
    seen = []

    def martingale(before):
        seen.append((before.cash, before.last_bet, before.last_net))
        return 2 * before.last_bet if before.last_net < 0 else 1

    game = Game("bicycle", players=Bot("Max", bets=martingale), cash=10)
    while game.phase != "over":
        game.deal(stack=LOSING)
    assert [row["bet"] for row in game.history()] == [2, 4, 4]
    assert seen == [(10, 10, 0), (8, 2, -2), (4, 4, -4)]


@pytest.mark.parametrize(
    ("first", "bet"), [("K K K K", 1), ("9 K K K", 1), ("7 8 8 9", 5), ("6 6 6 2 3", 20)]
)
def test_a_ramp_follows_the_true_count_before_the_deal(first, bet):
    bot = Bot("Ada", lambda turn: "stand", bets={-1: 1, 0: 5, 2: 20})
    game = played(first + " 6", players=bot, decks=1)
    game.deal()
    assert game.history()[-1]["bet"] == bet


@pytest.mark.parametrize(
    ("insure", "move"),
    [(None, "decline"), (lambda turn: True, "insure"), (lambda turn: "decline", "decline")],
)
def test_insurance_is_a_separate_question(insure, move):
    game = played("10 A 9 K", players=Bot("Ada", insure=insure), preset="vegas")
    assert moves(game) == [move]


@pytest.mark.parametrize("strategy", [lambda turn: "split", lambda turn: 1 / 0])
def test_a_failing_strategy_calls_the_round_off_and_loses_nobody_anything(strategy):
    game = played("10 10 6 9 8 10", bet=100, players=["Ann", Bot("Bad", strategy)])
    with pytest.raises(
        (IllegalMove, RuntimeError), match=r"10♥ 8♠ \(18\) against 6♦.*hit and stand"
    ):
        game.stand()
    assert (game.phase, [player.cash for player in game.players]) == ("betting", [1000, 1000])


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"strategy": "basic"}, "must be a function"),
        ({"insure": True}, "must be a function"),
        ({"bets": 0}, "more than 0"),
        ({"bets": {}}, "at least one step"),
        ({"bets": {1.5: 10}}, "whole number"),
        ({"bet": 5}, "unexpected keyword"),
    ],
)
def test_bad_bots(options, why):
    with pytest.raises((ValueError, TypeError), match=why):
        Bot("Ada", **options)


def test_a_subclass_may_have_attributes_of_its_own():
    class Keeper(Bot):
        def __init__(self):
            super().__init__("Kim")
            self.best = 0

    assert Keeper().best == 0
