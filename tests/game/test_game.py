"""The table from round to round: bets, seats, the record and the events."""

import copy
import dataclasses

import pytest

from bj_widget import Game, IllegalMove, Rules
from bj_widget.game.table import History

from ..support import finish_round, played, table_of

LOSING = "10 10 9 10"


def bets(game):
    return [player.hands[0].bet for player in game.players if player.hands]


@pytest.mark.parametrize(
    ("given", "placed"),
    [
        (None, [10, 10]),
        (25, [25, 25]),
        ([5, 6], [5, 6]),
        ([None, 6], [10, 6]),
        ({"bo": 7}, [10, 7]),
    ],
)
def test_ways_to_give_bets(given, placed):
    assert bets(played("2 2 2 2 2 2", bet=given, players=["Ann", "Bo"])) == placed


def test_the_last_bet_is_repeated_and_fitted():
    game = played(LOSING, "stand", bet=400)
    for expected in (400, 200):
        game.deal(stack=LOSING)
        game.stand()
        assert bets(game) == [expected]
    assert bets(played(LOSING, min_bet=25)) == [25]
    assert bets(played(LOSING, max_bet=5)) == [5]


def test_a_player_who_cannot_bet_is_out_and_is_dealt_no_cards():
    game = played("10 10 10 9 10 10", "stand stand", bet=[995, 10], players=2, preset="vegas")
    assert [player.out for player in game.players] == [True, False]
    assert "Player 1 is out: $5 is below the smallest bet, $10." in game.log
    with pytest.raises(IllegalMove, match="Player 1 is out"):
        game.deal({"Player 1": 5})
    game.deal([20])
    assert bets(game) == [20]


def test_the_game_is_over_when_nobody_is_left_and_can_start_again():
    game = played(LOSING, "stand", bet=1000)
    assert game.phase == "over"
    with pytest.raises(IllegalMove, match="game is over"):
        game.deal()
    game.new_game()
    assert (game.phase, game.players[0].cash) == ("betting", 1000)
    game.leave("You")
    assert game.phase == "over"
    game.join("Ann")
    assert game.phase == "betting"


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.join("Bo"),
        lambda game: game.leave("You"),
        lambda game: game.deal(),
        lambda game: game.new_game(),
        lambda game: setattr(game, "rules", "vegas"),
    ],
)
def test_in_mid_round_the_table_says_what_it_waits_for(change):
    with pytest.raises(IllegalMove, match="waiting for you to hit or stand"):
        change(played(LOSING))


def test_new_rules_bring_a_new_shoe_and_keep_the_cash():
    game = played(LOSING, "stand")
    game.rules = Rules.preset("vegas", decks=2)
    assert (game.players[0].cash, len(table_of(game).shoe), len(game.dealer)) == (990, 104, 0)


def test_rules_that_cannot_seat_everyone_are_refused():
    with pytest.raises(IllegalMove, match="1 must leave first"):
        Game(players=2).rules = "heads-up"


def test_the_turn_is_frozen_and_holds_what_the_player_knows():
    turn = played("8 9 8 7 A", "split").turn
    assert (turn.total, turn.soft, turn.pair, turn.from_split) == (19, True, False, True)
    assert (turn.up.rank, turn.bet, turn.cash) == ("9", 10, 980)
    assert (turn.unseen["8"], turn.unseen["7"], sum(turn.unseen.values())) == (22, 24, 308)
    with pytest.raises(dataclasses.FrozenInstanceError):
        turn.hand = None


def test_history_has_a_flat_row_for_each_hand():
    first, second = played("8 9 8 10 3 K 10", "split double stand").history()
    assert first == {
        "round": 1,
        "player": "You",
        "cards": "8♠ 3♠ K♥",
        "total": 21,
        "up": "9",
        "dealer_total": 19,
        "moves": "split double",
        "bet": 20.0,
        "outcome": "win",
        "net": 20.0,
        "cash": 1010.0,
        "dealer_cards": "9♥ 10♣",
        "true_count": 0.0,
    }
    assert {type(value) for value in second.values()} == {str, int, float}


def test_the_log_and_history_are_bounded():
    game = Game("heads-up", seed=1)
    table_of(game).history = History(keep=5)
    for _ in range(150):
        game.deal()
        finish_round(game)
    assert len(game.log) == 1000
    with pytest.warns(UserWarning, match="last 5 of 150 hands"):
        assert [row["round"] for row in game.history()] == [146, 147, 148, 149, 150]


def test_subscribers_hear_the_log_until_they_unsubscribe():
    game, heard = Game(stack=LOSING), []
    unsubscribe = game.subscribe(heard.append)
    game.deal()
    assert [event.kind for event in heard] == ["round", "card", "card", "card", "card", "turn"]
    assert [event.text for event in heard] == game.log
    unsubscribe()
    game.stand()
    assert len(heard) == 6


@pytest.mark.parametrize(("meddle", "error"), [(Game.stand, IllegalMove), (int, TypeError)])
def test_a_failing_subscriber_does_not_leave_a_round_half_played(meddle, error):
    game = Game(stack=LOSING)
    game.subscribe(lambda event: meddle(game))
    with pytest.raises(error):
        game.deal()
    assert game.turn.total == 19


def test_an_interrupted_round_gives_the_bets_back():
    def interrupt(event):
        if event.kind == "reveal":
            raise KeyboardInterrupt

    game = played(LOSING)
    game.subscribe(interrupt)
    with pytest.raises(KeyboardInterrupt):
        game.stand()
    assert (game.phase, game.players[0].cash) == ("betting", 1000)


@pytest.mark.parametrize("make_copy", [copy.copy, copy.deepcopy])
def test_a_copy_plays_on_alone(make_copy):
    game = played(LOSING)
    twin = make_copy(game)
    twin.stand()
    assert (game.phase, twin.phase) == ("playing", "betting")
    assert len(twin.log) > len(game.log)


def test_the_text_board():
    board = repr(played("A 8 9 4 8 K 3", "stand split", players=["Ann", "Bo"]))
    assert board.splitlines()[:7] == [
        "Blackjack, classic rules, round 1",
        "Shoe: 305 of 312 cards, shuffle at 124",
        "",
        "   Dealer        9♦ ??  9",
        "   Ann     $990  A♠ 4♣  15  bet $10",
        ">  Bo      $980  8♥ 3♦  11  bet $10",
        "                 8♠     8   bet $10",
    ]


def test_a_broke_player_can_visit_heads_up_and_come_back_to_a_new_game():
    game = played(LOSING, "stand", bet=1000)
    game.rules = "heads-up"
    game.rules = "classic"
    assert game.phase == "over"
    game.new_game()
    assert game.players[0].cash == 1000


def test_stacked_cards_move_to_a_new_shoe():
    game = Game(stack="As 9 Kd 8")
    game.rules = Rules(decks=2)
    game.deal()
    assert str(game.players[0].hands[0]) == "A♠ K♦"


def test_an_events_amounts_are_dollars():
    game, events = Game(stack="6 10 5 7 10"), []
    game.subscribe(events.append)
    game.deal(7.5)
    game.double()
    by_kind = {event.kind: event for event in events}
    assert by_kind["round"].bets == {"You": 7.5}
    assert (by_kind["move"].cost, by_kind["result"].net) == (7.5, 15)
