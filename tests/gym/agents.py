"""What the tests of the environments share."""

import gymnasium
import numpy as np

import bj_widget.gym  # noqa: F401
from bj_widget import Rules
from bj_widget.core.cards import read_cards
from bj_widget.game.shoe import new_shoe
from bj_widget.gym import single

ID = "bj_widget/Blackjack-v0"
MOVES = ["stand", "hit", "double", "split", "surrender"]
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
# One deck and every option, so that the rare paths are common.
LAVISH = Rules.preset("vegas", decks=1, resplit_aces=True, max_hands=3)


def make(rules, **options):
    return gymnasium.make(ID, rules=rules, **options)


def stacked(monkeypatch, cards, rules="vegas", **options):
    """An environment that has been reset on these cards, and what the reset returned."""

    def shoe_for(start, rules, random):
        shoe = new_shoe(rules.decks, random)
        shoe.stack(read_cards(cards))
        return shoe

    monkeypatch.setattr(single, "shoe_for", shoe_for)
    env = make(rules, **options)
    return env, *env.reset(seed=1)


def any_actions(masks, random):
    """An allowed action for each mask, and a split more often than not."""
    liking = np.where(np.arange(masks.shape[-1]) == SPLIT, 3, 1)
    return (random.random(masks.shape) * liking * masks).argmax(axis=-1)
