"""Judging one decision."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from ..analysis.basic import basic_column, basic_move
from ..analysis.cells import offer_of, row_of
from ..analysis.hand_arrays import column
from ..analysis.odds import DOING, Odds, odds, odds_html, why_best
from ..analysis.plays import Play, move_at, plays_against, serving
from ..core.cards import INFINITE
from ..core.counting import HI_LO
from ..core.moves import ANSWERS, INSURE, Action
from ..core.stakes import stakes_of
from ..core.strategy import Strategy
from ..core.turn import Turn
from ..game.host import Decision
from ..text.reports import FlatRow
from ..text.words import does, listed, present, whom
from .review import Feedback

# Books round their indices in different ways, and assume different depths.
_LEEWAY = 1
_TIE = 1e-12

odds_of = lru_cache(maxsize=5000)(odds)  # A gradebook meets the same hands again and again.


def is_right(turn: Turn, move: Action, own_move: Action | None) -> bool:
    """The one marking of a move, for the coach, the drills and the quizzes."""
    if own_move:
        return move is own_move
    # In this order, so that a long run of good play needs no odds at all.
    return move is basic_move(turn) or odds_of(turn)._cost_of(move) <= _TIE


class Advice:
    """The two moves that are never wrong: basic strategy's, and the best for the cards seen.

    If `counting`, an index play is right too. A learner who has a strategy of their own is
    held to that alone. `own_move` is what it said at the time, which may not be what it says now.
    """

    def __init__(
        self, turn: Turn, own: Strategy | None, own_move: Action | None, counting: bool
    ) -> None:
        self.turn, self.own = turn, own
        self.counting = counting and not own and turn.rules.decks != INFINITE
        self.basic = basic_move(turn)
        self.expected = own_move or self.basic
        self._system = own.system if own else HI_LO

    @cached_property
    def plays(self) -> list[Play]:
        """The index plays that bear on this decision."""
        turn, up = self.turn, column(self.turn.up)
        plays: Iterable[Play] = self.own.plays if self.own else ()
        if self.counting:
            plays = plays_against(turn.rules, HI_LO, up)
        if INSURE not in turn.legal_actions:
            plays = serving(plays, row_of(turn.hand, turn.rules), up)
        return [play for play in plays if play.move in turn.legal_actions]

    @cached_property
    def odds(self) -> Odds:
        return odds_of(self.turn)

    def price(self, move: Action) -> float:
        """What a move gives up against the best, in dollars, or in bets where there are none."""
        return self.odds._cost_of(move) * float(self.turn.bet)

    def priced(self, move: Action) -> str:
        price, stakes = self.price(move), stakes_of(self.turn.rules)
        return stakes.tiny_amount_text if price < 0.005 else stakes.worth(price)

    def html(self) -> str:
        return odds_html(
            self.odds, present(*self.odds._explanation(), self.remark(), self.indices())
        )

    def indices(self) -> str:
        if not self.plays:
            return ""
        plays, system = listed([f"“{play}”" for play in self.plays]), self._system
        are = "index is" if len(self.plays) == 1 else "indices are"
        count = system._shown(system.level(self.turn.unseen))
        return f"The {are} {plays}, and the {system.level_name} is {count}."

    def remark(self) -> str:
        """A sentence for when the two moves differ."""
        if self.price(self.expected) <= _TIE:
            return ""
        if self.own:
            return (
                f"{self.own.says} {self.expected}, but the best play for the cards seen is to "
                f"{self.odds.best}, by {self.priced(self.expected)}."
            )
        return (
            f"Basic strategy says {self.basic}, but the cards seen favour "
            f"{DOING[self.odds.best]}, by {self.priced(self.basic)}. Either counts as right."
        )


class MoveVerdict(Advice):
    def __init__(
        self, decision: Decision, own: Strategy | None, own_move: Action | None, counting: bool
    ) -> None:
        super().__init__(decision.turn, own, own_move, counting)
        self.round, self.name, self.move = decision.round, decision.name, decision.action
        self.right = is_right(self.turn, self.move, own_move)
        if self.counting and not self.right:
            self.right = self.move in self._moves_near()

    def _moves_near(self) -> set[Action]:
        """The moves of basic strategy with the index plays, at the count and ± `_LEEWAY`."""
        turn = self.turn
        counts = [self._system.level(turn.unseen) + step for step in (-_LEEWAY, 0, _LEEWAY)]
        if INSURE in turn.legal_actions:
            return {play.move for play in self.plays if any(map(play.applies, counts))}
        chart = basic_column(turn.rules, column(turn.up))
        cell = row_of(turn.hand, turn.rules), 0, offer_of(turn.legal_actions)
        return {move_at(chart, self.plays, cell, count) for count in counts}

    def feedback(self) -> Feedback:
        return Feedback(self.right, self.headline(), self.explanation())

    def headline(self) -> str:
        turn, move = self.turn, self.move
        ranks = "-".join(card.rank for card in turn.hand)
        hand = ranks if turn.pair else f"{'soft ' if turn.soft else ''}{turn.total}"
        where = "" if move in ANSWERS else f" with {hand} against {turn.up.rank}"
        if self.own and not self.right:
            return f"✗ {self.own.says} {self.expected}{where}, not {move}."
        if self.right:
            return f"✓ {does(self.name, 'are')} right to {move}{where}."
        cost = f"{whom(self.name)} {self.priced(move)}"
        return f"✗ {DOING[move].title()}{where} costs {cost} on average."

    def explanation(self) -> str:
        best, remark = self.odds.best, self.remark()
        why = why_best(self.odds, None if self.move is best else self.move)
        lines = [remark or why]
        if not (self.own or self.right):
            basic = f"Basic strategy says {self.basic}, which also counts as right."
            lines = [f"{best.title()} instead. {why}", basic if remark else ""]
        if self.right and self.move not in (best, self.expected) and self.counting:
            lines = [f"It is an index play, though the exact cards favour {DOING[best]}."]
        return " ".join(present(*lines, self.indices(), *self.odds._caveats()))

    def row(self) -> FlatRow:
        return {
            "round": self.round or "earlier",  # A saved drill remembers the hand, but no round.
            "player": self.name,
            "cards": str(self.turn.hand),
            "up": self.turn.up.rank,
            "move": str(self.move),
            **({"yours": str(self.expected)} if self.own else {}),
            "basic": str(self.basic),
            "best": str(self.odds.best),
            "cost": round(self.price(self.move), 4),
            "unit": stakes_of(self.turn.rules).unit,
        }
