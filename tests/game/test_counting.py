import pytest

from bj_widget import Game, Rules

from ..support import played
from .test_shoe import leave_in_shoe


def test_the_hole_card_counts_only_once_it_is_turned():
    game = played("2 7 3 K 8 8 8 8")
    assert (game.turn.running_count, game.turn.true_count) == (2, pytest.approx(2 * 52 / 309))
    game.stand()
    game.deal()
    assert game.turn.running_count == 1


def test_a_shuffle_between_rounds_restarts_the_count():
    game = played("2 7 3 K 8 8 8 8", "stand", reshuffle_below=1)
    game.deal()
    assert game.turn.running_count == 0


def test_a_shuffle_in_mid_round_restarts_it_from_the_cards_face_up():
    game = Game(Rules(decks=1, reshuffle_below=0), seed=1, stack="2 3 4 K")
    leave_in_shoe(game, 4)
    game.deal()
    game.hit()
    card = game.turn.hand.cards[-1]
    assert game.turn.running_count == 3 + (card.value <= 6) - (card.value >= 10)
    assert sum(game.turn.unseen.values()) == 48
