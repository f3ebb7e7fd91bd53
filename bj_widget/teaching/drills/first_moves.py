"""Practice at choosing the first move."""

from ...analysis.charts.cells import LETTERS, Place, code
from ...analysis.charts.grid import Cell, grid_html
from ...core.moves import PLAYS, Action, read_action
from ...core.rules import Rules
from ...core.turn import Turn
from ...game.host import Decision, Move
from ...strategy.strategy import Strategy
from ...text.answers import read_choice
from ..attempts import Attempt
from ..coach.coach import Coach
from ..coach.review import Feedback, Review
from ..desk import Desk
from ..progress import cell_of
from ..quiz.problem import OTHER_NAMES, written
from ..stacking import cards_for, deal_decision
from .flashcards import Flashcards
from .practice import Practice

KINDS = {"all": ("hard", "soft", "pair"), "hard": ("hard",), "soft": ("soft",), "pairs": ("pair",)}


class HandPractice(Practice):
    """Asks for a first decision from a fresh shoe, and finishes the hand by basic strategy."""

    kind = "best move"
    question = "What is the best first move? Basic strategy then finishes the hand."

    def __init__(
        self, rules: Rules, focus: str, seed: int | None, desk: Desk, own: Strategy | None
    ) -> None:
        super().__init__(rules, focus, seed, desk)
        self._rules, self._kinds, self._own = rules, KINDS[focus], own
        self._right_moves: dict[Place, Action] = {}  # The last in each cell.
        if own:
            self.strategy = own
            self.question = "What does your strategy do first? The rest is played for you."
        self._cards = Flashcards(rules, self._kinds, self.table.random)
        if not self._cards.cells:
            raise ValueError("These rules have no splitting, so there are no pairs to practise.")
        self._coach = Coach(self.host, on=True, strategy=own)
        self.host.listen(self._mark)

    def start_from(self, answers: list[Attempt]) -> None:
        self._coach.forget()
        self._cards.right.clear()
        self._cards.missed.clear()
        self._right_moves.clear()
        for answer in answers:
            same_kind = ("chart" in answer.facts) == (self._own is not None)
            if same_kind and (cell := cell_of(answer)) in self._cards.cells:
                turn = Turn.of(answer.facts["hand"], answer.facts["dealer"], self._rules)
                move = read_action(
                    read_choice(answer.typed, [p.title() for p in PLAYS], OTHER_NAMES)
                )
                own_move = read_action(answer.facts["chart"]) if self._own else None
                self._coach.remember(Decision(0, "You", turn, move, "person"), own_move, answer.net)
                self._note(cell, move, answer.right)

    def _note(self, cell: Place, move: Action, right: bool) -> None:
        self._cards.mark(cell, right)
        if right:
            self._right_moves[cell] = move

    def ask(self) -> None:
        hand, up = self._cards.draw()
        deal_decision(self.table, None, cards_for(hand, [up], [], self._rules, self.table.random))

    def _mark(self, move: Move) -> None:
        answered = any(decision.by == "person" for decision in move.decisions())
        if answered and self._cards.current and (verdict := self._coach.verdict()):
            turn, hands = verdict.turn, move.after.seats[0].hands
            facts = {"kind": self.kind, "hand": written(turn.hand), "dealer": written([turn.up])}
            if self._own:
                facts["chart"] = verdict.expected
            right = self.mark(facts, verdict.move, net=sum(hand.net or 0 for hand in hands) / 100)
            self._note(self._cards.current, verdict.move, right)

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
        chart_at = self.strategy.chart_at
        moves = chart_at(self._rules, 0) if chart_at and cards.right else None

        def cell(row: int, up: int) -> Cell:
            if (row, up) in cards.missed:
                return Cell("✗", marked=True, note="Missed: it will come back.")
            if (row, up) not in self._right_moves:
                return Cell("")
            if moves is None:  # A function has no chart.
                return Cell(LETTERS[self._right_moves[row, up]])
            return Cell(code(moves, row, up, self._rules))

        known = sum(cell not in cards.missed and cards.right[cell] > 0 for cell in cards.cells)
        heading = (
            f"You have {known} of the {len(cards.cells)} cells right, "
            f"and {len(cards.missed)} to do again (marked ✗)."
        )
        return f"<p><b>{heading}</b></p>{grid_html(self._rules, cell, self._kinds)}"
