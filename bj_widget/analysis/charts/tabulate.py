"""Turning a strategy function into a chart, by asking it about every cell."""

import dis
import inspect
from typing import Any, NamedTuple, NoReturn, cast

import numpy as np

from ...core.hands import Hand
from ...core.moves import DOUBLE, HIT, PLAYS, SPLIT, STAND, SURRENDER, Action, explain, obstacle
from ...core.rules import Rules
from ...core.turn import Turn
from ...strategy.asking import Strategy, checked_move
from ...text.words import listed
from ..exact.hands import CARDS
from .cells import OFFERS, OPENINGS, ROWS, Moves, actions_of, completed, offers, row_of

TIMES_ASKED = 4
_IN_A_CHART = {"total", "soft", "pair", "up", "value", "legal_actions"}
_SOMETIMES_NOT = {
    HIT: "when it is a split ace, which gets one card only",
    DOUBLE: "after a hit, without the cash for it, or where the rules forbid it after a split",
    SPLIT: "once the player has as many hands as the rules allow, or no cash for another",
    SURRENDER: "after a hit or a split",
}


class _NotInAChart(BaseException):
    """Not an Exception, so that a strategy's own `except` cannot hide it."""


class _Facts:
    """Stands in for a `Turn` or its up card, with only what a chart can depend on."""

    def __init__(self, prefix: str, real: type, **facts: object) -> None:
        self._prefix, self._real = prefix, real
        vars(self).update(facts)

    def __getattr__(self, name: str) -> Any:
        if hasattr(self._real, name):
            raise _NotInAChart(self._prefix + name)
        raise AttributeError(f"{self._real.__name__!r} object has no attribute {name!r}")

    def __getitem__(self, index: object) -> NoReturn:
        advice = "For a policy that takes an observation, use bj_widget.gym.chart_of."
        raise TypeError(f"{self._real.__name__!r} object is not subscriptable. {advice}")

    def _used_whole(self, *_: object) -> NoReturn:
        raise _NotInAChart(self._prefix.rstrip("."))

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __repr__ = _used_whole


def tabulate(strategy: Strategy, rules: Rules) -> Moves:
    moves = np.full((len(ROWS), len(CARDS), OFFERS), PLAYS.index(STAND), dtype=np.int8)
    try:
        for row, possible in offers(rules).items():
            for up in range(len(CARDS)):
                for offer in possible:
                    moves[row, up, offer] = _ask(strategy, _Place(row, up, rules), offer)
    except _NotInAChart as read:
        advice = (
            "The up card is a Card, and never equals a number or text: use turn.up.value."
            if str(read) == "turn.up"
            else "`simulate` can still run it as it is."
        )
        raise ValueError(
            f"The strategy reads {read}, so it cannot be a chart. A chart depends only on total, "
            f"soft, pair, up.value and legal_actions. {advice}"
        ) from None
    return completed(moves, rules)


class _Place(NamedTuple):
    row: int
    up: int
    rules: Rules

    def hand(self) -> str:
        return f"{ROWS[self.row]} against {CARDS[self.up].rank}"

    def why_not(self, action: Action) -> str:
        if action in actions_of(offers(self.rules)[self.row][0]):
            return f"This hand may often {action}, but not {_SOMETIMES_NOT[action]}."
        hands = (hand for hand in OPENINGS if row_of(hand, self.rules) == self.row)
        hand = next(hands, Hand("10 8 2"))  # Hard 20 may need three cards.
        rule = obstacle(action, self.rules, hand, hands=1, can_pay=True) or ""
        return explain(rule, self.rules, "the player", hand, bet=0, cash=0)


def _ask(strategy: Strategy, place: _Place, offer: int) -> int:
    row, up = ROWS[place.row], place.up
    aces, legal = row == ("pair", 22), actions_of(offer)
    turn = _Facts(
        "turn.",
        Turn,
        total=12 if aces else row.total,
        soft=aces or row.kind == "soft",
        pair=row.kind == "pair",
        up=_Facts("turn.up.", type(CARDS[up]), value=CARDS[up].value),
        legal_actions=legal,
    )

    answers = {checked_move(strategy, cast(Turn, turn), place) for _ in range(TIMES_ASKED)}
    if len(answers) > 1:
        raise ValueError(
            f"The strategy's answers vary: for {place.hand()} it said {listed(sorted(answers))}. "
            "A chart has one move for each hand. `simulate` can still run it as it is."
        )
    return PLAYS.index(answers.pop())


def could_be_a_chart(strategy: Strategy, rules: Rules) -> bool:
    """It is tried only if its code names nothing that could keep a record of being called."""
    try:
        return _is_plain(strategy, depth=5) and tabulate(strategy, rules) is not None
    except (ValueError, RuntimeError):
        return False


def _is_plain(thing: object, depth: int) -> bool:
    if not (inspect.isfunction(thing) and depth):
        return isinstance(thing, int | float | str | tuple | frozenset | range)
    names = inspect.getclosurevars(thing)
    steps = {step.opname for step in dis.get_instructions(thing)}
    used = [*names.nonlocals.values(), *names.globals.values(), *(thing.__defaults__ or ())]
    return (
        names.unbound <= _IN_A_CHART
        and names.builtins.keys() <= {"range", "min", "max", "abs"}
        and not steps & {"STORE_DEREF", "STORE_GLOBAL", "MAKE_FUNCTION"}
        and all(_is_plain(each, depth - 1) for each in used)
    )
