"""A test for each rule of play, and for the sentence that explains it."""

from decimal import Decimal

import pytest

from bj_widget import Game, Hand, IllegalMove, Rules

from ..support import played


def outcomes(game):
    return [hand.outcome for hand in game.players[0].hands]


def ranks(hand):
    return " ".join(card.rank for card in hand.cards)


@pytest.mark.parametrize(
    ("cards", "total", "soft", "label"),
    [
        ("A 4", 15, True, "5/15"),
        ("A 4 K", 15, False, "15"),
        ("A A", 12, True, "2/12"),
        ("A A 9", 21, True, "21"),
        ("K Q J", 30, False, "30"),
        ("A 6 A 9 A", 18, False, "18"),
    ],
)
def test_totals(cards, total, soft, label):
    hand = Hand(cards)
    assert (hand.total, hand.soft, hand.label) == (total, soft, label)


def test_the_deal_goes_round_the_table_and_the_hole_card_comes_last():
    game = played("2 3 4 5 6 7", players=2)
    assert [ranks(player.hands[0]) for player in game.players] == ["2 5", "3 6"]
    assert ranks(game.dealer) == "4"
    assert game.turn.unseen["7"] == 24
    assert [player.cash for player in game.players] == [990, 990]


def test_21_stands_by_itself():
    game = played("5 10 6 9 K", "hit")
    assert outcomes(game) == ["win"]
    assert "You stand on 21: no card could improve it." in game.log


def test_a_bust_loses_though_the_dealer_busts_too():
    game = played("10 10 6 6 9 10 K K", "hit stand", players=2)
    assert game.dealer.total == 26
    assert [player.hands[0].outcome for player in game.players] == ["bust", "win"]
    assert "Dealer has 16 and must hit." in game.log


@pytest.mark.parametrize(
    ("double_on", "allowed"),
    [
        ("any", ["4 4", "4 5", "A 8", "4 6", "5 6", "6 6", "A 2"]),
        ("9-11", ["4 5", "A 8", "4 6", "5 6"]),
        ("10-11", ["4 6", "5 6"]),
        ("none", []),
    ],
)
def test_which_hands_may_double(double_on, allowed):
    hands = ["4 4", "4 5", "A 8", "4 6", "5 6", "6 6", "A 2"]
    games = {h: played(h.replace(" ", " 6 ") + " 10", double_on=double_on) for h in hands}
    assert [h for h, game in games.items() if "double" in game.legal_actions] == allowed


@pytest.mark.parametrize(
    ("stack", "moves", "options", "move", "why"),
    [
        (
            "10 6 3 9",
            "",
            {},
            "double",
            "Doubling needs two cards totalling 9, 10 or 11; Ann has 13.",
        ),
        ("2 6 3 9 4", "hit", {}, "double", "Doubling needs a hand of two cards; Ann has 3 cards."),
        ("5 6 6 9", "", {"cash": 15}, "double", "needs a second bet of $10; Ann has $5 left."),
        ("8 6 8 9 3", "split", {"double_after_split": False}, "double", "doubling after a split"),
        ("K 6 Q 9", "", {}, "split", "the same rank; Ann has K and Q."),
        ("K 6 9 9", "", {"split_on": "value"}, "split", "the same value; Ann has K and 9."),
        ("8 6 8 9", "", {"split_on": "none"}, "split", "These rules have no splitting."),
        ("8 6 8 9", "", {"cash": 19.99}, "split", "Ann has $9.99 left."),
        ("8 6 8 9 8", "split", {"max_hands": 2}, "split", "Splitting stops at 2 hands"),
        ("A 6 A 9 A", "split", {"resplit_aces": True}, "hit", "A split ace gets one card only"),
        ("A 6 A 9 A", "split", {"hit_split_aces": True}, "split", "aces to be split again"),
        ("10 6 6 9", "", {}, "surrender", "These rules have no surrender."),
        ("2 6 6 9 2", "hit", {"surrender": True}, "surrender", "Ann has already hit."),
        ("8 6 8 9 2", "split", {"surrender": True}, "surrender", "Ann has already split."),
        ("10 6 6 9", "", {"insurance": True}, "insure", "only when the dealer shows an ace"),
        ("10 A 6 9", "", {"insurance": True}, "hit", "waiting for Ann to insure or decline"),
        ("10 6 9 K 5", "stand", {}, "hit", "waiting for bets and a deal"),
    ],
)
def test_a_refusal_gives_the_rule(stack, moves, options, move, why):
    game = played(stack, moves, players=["Ann"], **options)
    assert move not in game.legal_actions
    assert why in game.why_not(move)
    with pytest.raises(IllegalMove) as refusal:
        game.play(move)
    assert str(refusal.value) == game.why_not(move)


def test_tens_of_different_ranks_split_by_value():
    assert outcomes(played("K 7 Q 10 9 9", "split stand stand", split_on="value")) == ["win"] * 2


def test_a_resplit_hand_sits_right_after_its_twin_and_waits_for_its_card():
    game = played("8s 6 8h 10 8d 2", "split split")
    assert [str(hand)[:2] for hand in game.players[0].hands] == ["8♠", "8♦", "8♥"]
    assert [len(hand) for hand in game.players[0].hands] == [2, 1, 1]


def test_eight_hands():
    game = played("8 6 8 10" + " 8" * 7, "split " * 7, max_hands=8)
    assert len(game.players[0].hands) == 8
    assert game.legal_actions == ("hit", "stand")


def test_a_split_ace_that_draws_an_ace_may_only_split_or_stand():
    game = played("A 7 A 10 A 9 9 9", "split", resplit_aces=True, double_on="any")
    assert game.legal_actions == ("stand", "split")
    game.split()
    assert outcomes(game) == ["win"] * 3


def test_split_aces_that_may_be_hit_play_like_any_split_hand():
    game = played("A 7 A 10 8", "split", hit_split_aces=True)
    assert game.legal_actions == ("hit", "stand", "double")


@pytest.mark.parametrize(
    ("pays", "bet", "net"),
    [
        ("3:2", 0.01, "0.01"),
        ("3:2", 5, "7.50"),
        ("6:5", 10, "12"),
        ("6:5", 0.09, "0.10"),
        (1, 7, "7"),
    ],
)
def test_blackjack_pays_whole_cents(pays, bet, net):
    assert played("A 6 K 9", bet=bet, blackjack_pays=pays).players[0].cash == 1000 + Decimal(net)


def test_surrender_leaves_the_odd_cent_with_the_house():
    game = played("10 6 6 9", "surrender", bet=0.05, surrender=True)
    assert game.players[0].cash == Decimal("999.97")
    assert "Dealer draws nothing: no hand is waiting on the result." in game.log


def test_without_a_peek_a_surrender_loses_to_a_blackjack():
    game = played("10 K 6 A", "surrender", surrender=True)
    assert (outcomes(game), game.players[0].cash) == (["lose"], 990)


def test_insurance_is_offered_in_seat_order_to_those_who_can_pay():
    game = played("9 9 9 A 9 9 9 7", bet=[10.05, 1000, 20], players=3, preset="vegas")
    assert (game.phase, game.legal_actions) == ("insurance", ("insure", "decline"))
    game.insure()
    assert game.turn.bet == 20
    game.decline()
    assert game.phase == "playing"
    assert [player.cash for player in game.players] == [Decimal("984.93"), 0, 980]


def test_without_a_peek_insurance_waits_for_the_hole_card():
    game = played("10 A 9 K", "insure", insurance=True)
    assert (game.phase, game.players[0].cash) == ("playing", 985)
    game.stand()
    assert game.players[0].cash == 1000
    assert game.history()[0]["net"] == 0


@pytest.mark.parametrize(
    ("stack", "moves", "result", "net"),
    [
        ("5 10 6 10 K", "double", ["win"], 20),
        ("A 6 A 5 K K", "split", ["win", "win"], 20),
        ("A 10 K 10", "", ["blackjack"], 15),
    ],
)
def test_any_21_wins_where_the_rules_say_so(stack, moves, result, net):
    game = played(stack, moves, peek=True, twenty_one_wins=True)
    assert (outcomes(game), game.players[0].cash, len(game.dealer)) == (result, 1000 + net, 2)


def test_heads_up_keeps_a_tally_and_no_money():
    game = Game("heads-up", seed=1)
    for stack in ["A 5 K 5", "10 A 9 K", "A A K K", "A 9 Q 9"]:
        game.deal(stack=stack)
    assert "won 2, lost 1, drawn 1" in repr(game)
    assert "$" not in repr(game) + "".join(game.log)
    assert [(row["bet"], row["net"]) for row in game.history()] == [(1, 1), (1, -1), (1, 0), (1, 1)]
    with pytest.raises(IllegalMove, match="no betting"):
        game.deal(10)


def test_without_betting_cash_limits_nothing():
    assert "split" in played("8 6 8 9", cash=0.01, betting=False).legal_actions


def test_the_presets():
    shared = {"peek": True, "insurance": True}
    assert Rules.preset("classic") == Rules()
    assert Rules.preset("bicycle") == Rules(
        double_after_split=False,
        max_hands=2,
        reshuffle_below=0.22,
        min_bet=2,
        max_bet=500,
        **shared,
    )
    assert Rules.preset("vegas") == Rules(
        hit_soft_17=True,
        double_on="any",
        split_on="value",
        surrender=True,
        reshuffle_below=0.25,
        min_bet=10,
        max_bet=5000,
        **shared,
    )
