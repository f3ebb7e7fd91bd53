"""Judging one decision."""

from functools import cached_property
from typing import NamedTuple

from ..analysis.basic import basic_move
from ..analysis.odds import Odds, odds
from ..analysis.reasons import DOING
from ..engine.moves import ANSWERS, Action
from ..engine.turn import Turn
from ..engine.words import does, whom
from .review import Row, amount

_TIE = 1e-12


class Feedback(NamedTuple):
    """What a learner is told after an answer."""

    right: bool
    headline: str
    why: str


class Advice:
    """The two moves that are never wrong: basic strategy's, and the best for the cards seen."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.basic = basic_move(turn)

    @cached_property
    def odds(self) -> Odds:
        return odds(self.turn)

    def price(self, move: Action) -> float:
        """What a move gives up against the best, in dollars, or in bets where there are none."""
        return (self.odds.ev[self.odds.best] - self.odds.ev[move]) * float(self.turn.bet)

    def priced(self, move: Action) -> str:
        price = self.price(move)
        if price < 0.005:
            return "less than a cent" if self.turn.rules.betting else "under 0.01 bets"
        return amount(price, self.turn.rules.betting)

    def remark(self) -> str:
        """A sentence for when the two moves differ."""
        if self.price(self.basic) <= _TIE:
            return ""
        return (
            f"Basic strategy says {self.basic}, but the cards seen favour "
            f"{DOING[self.odds.best]}, by {self.priced(self.basic)}. Either counts as right."
        )


class Verdict(Advice):
    def __init__(self, round_number: int, name: str, turn: Turn, move: Action) -> None:
        super().__init__(turn)
        self.round, self.name, self.move = round_number, name, move
        # In this order, so that a long run of good play needs no odds at all.
        self.right = move is self.basic or self.price(move) <= _TIE

    def feedback(self) -> Feedback:
        return Feedback(self.right, self.headline(), self.explanation())

    def headline(self) -> str:
        turn, move = self.turn, self.move
        ranks = "-".join(card.rank for card in turn.hand)
        hand = ranks if turn.pair else f"{'soft ' * turn.soft}{turn.total}"
        where = "" if move in ANSWERS else f" with {hand} against {turn.up.rank}"
        if self.right:
            return f"✓ {does(self.name, 'are')} right to {move}{where}."
        cost = f"{whom(self.name)} {self.priced(move)}"
        return f"✗ {DOING[move].title()}{where} costs {cost} on average."

    def explanation(self) -> str:
        best, why = self.odds.reason.split(". ", 1)
        remark = self.remark()
        if not self.right:
            basic = (
                f"Basic strategy says {self.basic}, which also counts as right." if remark else ""
            )
            lines = [f"{best} instead. {why}", basic]
        else:
            lines = [remark or why]
        return " ".join(filter(None, [*lines, *self.odds._caveats()]))

    def row(self) -> Row:
        return {
            "round": self.round,
            "player": self.name,
            "cards": str(self.turn.hand),
            "up": self.turn.up.rank,
            "move": str(self.move),
            "basic": str(self.basic),
            "best": str(self.odds.best),
            "cost": round(self.price(self.move), 4),
        }
