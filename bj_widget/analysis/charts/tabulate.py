"""Turning a strategy function into a chart, by asking it about every cell."""

from itertools import cycle, islice
from typing import NamedTuple, cast

import numpy as np

from ...core.cards import VALUES, Card
from ...core.hands import Hand
from ...core.moves import DOUBLE, HIT, PLAYS, SPLIT, STAND, SURRENDER, Action, explain, obstacle
from ...core.rules import Rules
from ...core.turn import Turn
from ...strategy.asking import Function, checked_move
from ...strategy.stand_ins import NotInATable, StandIn, Watch
from ...text.words import listed
from ..exact.hands import CARDS
from .cells import OFFERS, OPENINGS, ROWS, Moves, actions_of, completed, offers, row_of

TIMES_ASKED = 4  # Once for each rank that is worth ten.
_RANKS_WORTH = [[rank for rank in VALUES if VALUES[rank] == card.value] for card in CARDS]
_SOMETIMES_NOT = {
    HIT: "when it is a split ace, which gets one card only",
    DOUBLE: "after a hit, without the cash for it, or where the rules forbid it after a split",
    SPLIT: "once the player has as many hands as the rules allow, or no cash for another",
    SURRENDER: "after a hit or a split",
}


def tabulate(strategy: Function, rules: Rules) -> Moves:
    moves = np.full((len(ROWS), len(CARDS), OFFERS), PLAYS.index(STAND), dtype=np.int8)
    try:
        for row, possible in offers(rules).items():
            for up in range(len(CARDS)):
                for offer in possible:
                    moves[row, up, offer] = _ask(strategy, _Cell(row, up, rules), offer)
    except NotInATable as read:
        advice = (
            "The up card is a Card, and never equals a number or text: use turn.up.value."
            if str(read) == "turn.up"
            else "`simulate` can still run it as it is."
        )
        raise ValueError(
            f"The strategy reads {read}, so it cannot be a chart. A chart depends only on total, "
            f"soft, pair, legal_actions, rules and the up card. {advice}"
        ) from None
    return completed(moves, rules)


class _Cell(NamedTuple):
    row: int
    up: int
    rules: Rules

    def hand(self) -> str:
        return f"{ROWS[self.row]} against {CARDS[self.up].rank}"

    def why_not(self, action: Action) -> str:
        if action in actions_of(offers(self.rules)[self.row][0]):
            return f"This hand can usually {action}, but it cannot {_SOMETIMES_NOT[action]}."
        hands = (hand for hand in OPENINGS if row_of(hand, self.rules) == self.row)
        hand = next(hands, Hand("10 8 2"))  # Hard 20 may need three cards.
        rule = obstacle(action, self.rules, hand, hands=1, can_pay=True) or ""
        return explain(rule, self.rules, "the player", hand, bet=0, cash=0)


def _ask(strategy: Function, place: _Cell, offer: int) -> int:
    row, up = ROWS[place.row], place.up
    aces, legal = row == ("pair", 22), actions_of(offer)
    facts = {"total": 12 if aces else row.total, "soft": aces or row.kind == "soft"}
    facts |= {"pair": row.kind == "pair"}
    ranks, watch, answers = cycle(_RANKS_WORTH[up]), Watch(), set()
    with watch.asking():
        for rank in islice(ranks, TIMES_ASKED):
            card = StandIn(watch, "turn.up", Card, value=CARDS[up].value, rank=rank)
            turn = StandIn(
                watch, "turn", Turn, up=card, legal_actions=legal, rules=place.rules, **facts
            )
            answers.add(checked_move(strategy, cast(Turn, turn), place))
    if len(answers) > 1:
        raise ValueError(
            f"The strategy's answers vary: for {place.hand()} it said {listed(sorted(answers))}. "
            "A chart has one move for each hand. `simulate` can still run it as it is."
        )
    return PLAYS.index(answers.pop())
