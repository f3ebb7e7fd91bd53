"""Scripted rounds. Most are faults that other blackjack programs have shipped."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from bj_widget import Game, IllegalMove, Rules

from ..support import everything

ROUNDS = json.loads(Path(__file__).with_name("rounds.json").read_text("utf-8"))["rounds"]


@pytest.mark.parametrize("case", ROUNDS, ids=lambda case: case["name"])
def test_round(case):
    rules = case["rules"] if isinstance(case["rules"], str) else Rules(**case["rules"])
    cash = case.get("cash", 1000)
    game = Game(rules, players=len(case["outcomes"]), cash=cash, stack=case["stack"])
    game.deal(case.get("bets"))
    if "up" in case:
        assert game.turn.up.rank == case["up"]
    for move in case["moves"]:
        if move.startswith("!"):
            before = everything(game)
            with pytest.raises(IllegalMove):
                game.play(move[1:])
            assert everything(game) == before
        else:
            game.play(move)
    assert game.phase == "betting"
    assert [[hand.outcome for hand in p.hands] for p in game.players] == case["outcomes"]
    assert len(game.dealer.cards) == case["dealer_cards"]
    if "net" in case:
        assert [p.cash - cash for p in game.players] == [Decimal(str(n)) for n in case["net"]]
