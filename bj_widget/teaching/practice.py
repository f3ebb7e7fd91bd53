"""The games behind a drill."""

from ..analysis.basic import basic_move
from ..analysis.cells import code
from ..analysis.chart import basic_strategy
from ..analysis.grid import Cell, grid_html
from ..engine.betting import Bets
from ..engine.cards import Cards
from ..engine.game import Game
from ..engine.money import MOST_CASH, to_dollars
from ..engine.moves import Action, IllegalMove, read_action
from ..engine.players import FIRST_BET
from ..engine.rules import Rules
from ..engine.scenario import cards_for
from .coach import Coach
from .flashcards import Flashcards
from .review import Review
from .verdicts import Feedback

KINDS = {"all": ("hard", "soft", "pair"), "hard": ("hard",), "soft": ("soft",), "pairs": ("pair",)}


class Practice(Game):
    """One question after another, at a table where the money never runs out."""

    question = "What is the best first move? Basic strategy then finishes the hand."

    def __init__(self, rules: Rules, seed: int | None) -> None:
        cash = min(100 * max(FIRST_BET, rules._least_bet), MOST_CASH)
        super().__init__(rules, cash=to_dollars(cash), seed=seed)

    def deal(self, bets: Bets = None, *, stack: Cards | None = None) -> None:
        """Go on to the next hand."""
        if bets is not None or stack is not None:
            raise IllegalMove("A drill chooses its own bets and cards.")
        self._move(self._next_hand)

    def why_not_next(self) -> str | None:
        return self._why_not_deal()

    def feedback(self) -> Feedback | None:
        """On the last answer."""
        raise NotImplementedError

    def score(self) -> str:
        raise NotImplementedError

    def review(self) -> Review:
        raise NotImplementedError

    def _awaited(self) -> str:
        return "the next hand"

    def _ask(self) -> None:
        raise NotImplementedError

    def _next_hand(self) -> None:
        if problem := self.why_not_next():
            raise IllegalMove(problem)
        for seat in self._seats:
            if seat.cash < self._first_cash // 2:
                seat.cash = self._first_cash
        self._ask()

    def _play_out(self) -> None:
        while turn := self.turn:
            self._play_unasked(basic_move(turn))


class HandPractice(Practice):
    """Asks for a first decision from a fresh shoe, and finishes the hand by basic strategy."""

    def __init__(self, rules: Rules, focus: str, seed: int | None) -> None:
        super().__init__(rules, seed)
        self._kinds = KINDS[focus]
        self._cards = Flashcards(rules, self._kinds, self._random)
        if not self._cards.cells:
            raise ValueError("These rules have no splitting, so there are no pairs to practise.")
        self._coach = Coach(self)
        self._coach.switch(True)

    def play(self, action: Action | str) -> None:
        self._move(self._answer, read_action(action))

    def _ask(self) -> None:
        hand, up = self._cards.draw()
        self._deal_decision(None, cards_for(hand, [up], [], self._rules, self._random))

    def _answer(self, action: Action) -> None:
        self._play(action)
        if verdict := self._coach.verdict():
            self._cards.mark(verdict.right)
        self._play_out()

    def feedback(self) -> Feedback | None:
        verdict = self._coach.verdict()
        return verdict.feedback() if verdict else None

    def score(self) -> str:
        return self._coach.sentence()

    def review(self) -> Review:
        return self._coach.review()

    def progress_html(self) -> str:
        """The chart, filled in only where it has been practised."""
        cards = self._cards
        # Until then there is nothing to show, so the drill opens without deriving it.
        moves = basic_strategy(self._rules)._moves if cards.right else None

        def cell(row: int, up: int) -> Cell:
            if (row, up) in cards.missed:
                return Cell("✗", marked=True, note="Missed: it will come back.")
            if moves is not None and cards.right[row, up]:
                return Cell(code(moves, row, up, self._rules))
            return Cell("")

        known = sum(cell not in cards.missed and cards.right[cell] > 0 for cell in cards.cells)
        heading = f"Right in {known} of {len(cards.cells)} cells; {len(cards.missed)} to redo (✗)."
        return f"<p><b>{heading}</b></p>{grid_html(self._rules, cell, self._kinds)}"
