import random

import pytest

from bj_widget import Game, Rules

from ..support import finish_round, played, table_of


def leave_in_shoe(game, cards):
    shoe = table_of(game).shoe
    while len(shoe) > cards:
        shoe.show(shoe._loose.pop())


def on_table(game):
    hands = [hand for player in game.players for hand in player.hands]
    return [card for hand in (*hands, game.dealer) for card in hand.cards]


@pytest.mark.parametrize(("left", "shuffled"), [(125, False), (124, True)])
def test_the_shoe_is_shuffled_below_40_percent(left, shuffled):
    game = Game(stack="10 10 10 10")
    leave_in_shoe(game, left + 4)
    game.deal()
    game.stand()
    assert len(table_of(game).shoe) == (312 if shuffled else left)
    assert ("shuffled" in game.log[-1]) == shuffled


def test_exactly_the_share_is_not_less_than_it():
    assert Rules(decks=1, reshuffle_below=0.25).cut_card == 12


def test_a_share_of_one_shuffles_every_round():
    assert len(table_of(played("A 6 K 9", reshuffle_below=1)).shoe) == 312


def test_an_empty_shoe_takes_back_the_discards_alone():
    game = Game(Rules(decks=1, reshuffle_below=0), players=8, seed=3)
    leave_in_shoe(game, 3)
    game.deal()
    finish_round(game)
    assert any("the discards are shuffled" in line for line in game.log)
    assert len(set(on_table(game))) == len(on_table(game)) == 52 - len(table_of(game).shoe)


def test_with_no_discards_a_new_deck_is_opened_for_one_round():
    rules = Rules(decks=1, split_on="value", max_hands=8, reshuffle_below=0)
    for seed in range(500):
        game = Game(rules, players=8, seed=seed)
        game.deal()
        while game.turn:
            game.play(next(m for m in ("split", "hit", "stand") if m in game.legal_actions))
        if len(on_table(game)) > 52:
            break
    assert any("a new deck is opened" in line for line in game.log)
    assert len(table_of(game).shoe) == 52


def test_stacked_cards_come_out_of_the_shoe_and_outlast_a_shuffle():
    game = played("A 6 K 9 2h 3h 4h 5h", decks=1, reshuffle_below=1)
    assert (
        len(set(table_of(game).shoe._loose + table_of(game).shoe._stacked))
        == len(table_of(game).shoe)
        == 52
    )
    game.deal()
    assert (str(game.turn.hand), str(game.turn.up)) == ("2♥ 4♥", "3♥")


def test_a_missing_suit_does_not_depend_on_the_seed():
    hands = set()
    for seed in (None, 1, 2):
        game = Game(seed=seed, stack="8 9 8 7")
        game.deal()
        hands.add(str(game.turn.hand))
    assert hands == {"8♠ 8♦"}


def test_a_seed_deals_the_same_cards_for_ever():
    game = Game(seed=7, players=2)
    dealt = []
    for _ in range(60):
        game.deal()
        finish_round(game)
        dealt.append(" ".join(map(str, on_table(game))))
    assert dealt[0] == "J♣ 10♥ 8♣ 10♠ 7♣ 9♠ 5♥"
    assert dealt[-1] == "10♥ Q♣ Q♠ 4♥ A♥ 9♠"


def test_the_global_random_state_is_left_alone():
    before = random.getstate()
    Game().deal()
    assert random.getstate() == before
