"""Practice at choosing the first move."""

from ..analysis.charts.cells import code
from ..analysis.charts.chart import basic_strategy, moves_of
from ..analysis.charts.grid import Cell, grid_html
from ..core.rules import Rules
from ..game.host import Move
from .coach import Coach
from .decisions import cards_for, deal_decision
from .flashcards import Flashcards
from .practice import Practice
from .review import Feedback, Review

KINDS = {"all": ("hard", "soft", "pair"), "hard": ("hard",), "soft": ("soft",), "pairs": ("pair",)}


class HandPractice(Practice):
    """Asks for a first decision from a fresh shoe, and finishes the hand by basic strategy."""

    question = "What is the best first move? Basic strategy then finishes the hand."

    def __init__(self, rules: Rules, focus: str, seed: int | None) -> None:
        super().__init__(rules, seed)
        self._rules, self._kinds = rules, KINDS[focus]
        self._cards = Flashcards(rules, self._kinds, self.table.random)
        if not self._cards.cells:
            raise ValueError("These rules have no splitting, so there are no pairs to practise.")
        self._coach = Coach(self.host, on=True)
        self.host.listen(self._mark)

    def ask(self) -> None:
        hand, up = self._cards.draw()
        deal_decision(self.table, None, cards_for(hand, [up], [], self._rules, self.table.random))

    def _mark(self, move: Move) -> None:
        answered = any(decision.by == "person" for decision in move.decisions())
        if answered and (verdict := self._coach.verdict()):
            self._cards.mark(verdict.right)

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
        moves = moves_of(basic_strategy(self._rules)) if cards.right else None

        def cell(row: int, up: int) -> Cell:
            if (row, up) in cards.missed:
                return Cell("✗", marked=True, note="Missed: it will come back.")
            if moves is not None and cards.right[row, up]:
                return Cell(code(moves, row, up, self._rules))
            return Cell("")

        known = sum(cell not in cards.missed and cards.right[cell] > 0 for cell in cards.cells)
        heading = f"Right in {known} of {len(cards.cells)} cells; {len(cards.missed)} to redo (✗)."
        return f"<p><b>{heading}</b></p>{grid_html(self._rules, cell, self._kinds)}"
