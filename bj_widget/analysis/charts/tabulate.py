"""Turning a strategy function into a chart, by asking it about every cell."""

from typing import Any, NoReturn, cast

import numpy as np

from ...core.moves import PLAYS, STAND
from ...core.rules import Rules
from ...core.turn import Turn
from ...game.bots.strategies import Strategy, checked_move
from ..exact.hands import CARDS
from .cells import OFFERS, ROWS, Moves, Row, actions_of, completed, offers

_TIMES_ASKED = 4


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

    def _used_whole(self, *_: object) -> NoReturn:
        raise _NotInAChart(self._prefix.rstrip("."))

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __repr__ = _used_whole


def tabulate(strategy: Strategy, rules: Rules) -> Moves:
    moves = np.full((len(ROWS), len(CARDS), OFFERS), PLAYS.index(STAND), dtype=np.int8)
    try:
        for row, possible in offers(rules).items():
            for up in range(len(CARDS)):
                for offer in possible:
                    moves[row, up, offer] = _ask(strategy, ROWS[row], up, offer)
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


def _ask(strategy: Strategy, row: Row, up: int, offer: int) -> int:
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

    def where() -> str:
        return f"{row} against {CARDS[up].rank}"

    answers = {checked_move(strategy, cast(Turn, turn), where) for _ in range(_TIMES_ASKED)}
    if len(answers) > 1:
        raise ValueError(
            f"The strategy's answers vary: for {where()} it said {' and '.join(sorted(answers))}. "
            "A chart has one move for each hand. `simulate` can still run it as it is."
        )
    return PLAYS.index(answers.pop())
