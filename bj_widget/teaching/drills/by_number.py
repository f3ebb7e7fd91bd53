"""What the drills that ask for a number, and not for a move, have in common."""

from abc import abstractmethod

from ...core.moves import IllegalMove
from ...game.snapshot import Snapshot
from ...game.table import Table
from ...text.answers import as_typed
from ...text.report import FlatRow
from ..attempts import Attempt
from ..coach.review import Feedback, Review, Score
from ..quiz.kinds import problem_from
from ..quiz.problem import Facts, Problem
from .practice import Practice


class NumberPractice(Practice):
    asked_for: str  # The label of the answer's field.
    scored_as = "counts"
    nothing_to_answer = "There are no new cards to count. Deal the next hand."

    waiting: Facts | None = None  # Of the question that waits for its answer.
    _feedback: Feedback | None = None

    @abstractmethod
    def show_more(self) -> Facts | None:
        """Show the next cards. Returns a question's facts, if it is time to ask one."""

    @abstractmethod
    def verdict(self, problem: Problem, typed: str, right: bool) -> tuple[Feedback, FlatRow]:
        """What the learner is told, and the review's row, with `off_by`, if it is a mistake."""

    def start_from(self, answers: list[Attempt]) -> None:
        self._feedback = None
        self._score = Score(decisions=len(answers), right=sum(each.right for each in answers))
        self._mistakes: list[FlatRow] = []

    def ask(self) -> None:
        self._feedback, self.waiting = None, self.show_more()
        if self.waiting:
            self.table.awaiting = f"the {self.asked_for.lower()}"

    def answer(self, number: object) -> None:
        self.host.move(self._answer, as_typed(number))

    def why_not_answer(self) -> str | None:
        return None if self.waiting else self.nothing_to_answer

    def why_not_next(self, snapshot: Snapshot) -> str | None:
        return f"Give the {self.asked_for.lower()} first." if self.waiting else None

    def feedback(self) -> Feedback | None:
        return self._feedback

    def score(self) -> str:
        return f"{self._score.right} of {self._score.decisions} {self.scored_as} right"

    def review(self) -> Review:
        mistakes = sorted(self._mistakes, key=lambda row: -float(row["off_by"]))
        return Review(self._score, [self.score()], mistakes)

    def _answer(self, table: Table, typed: str) -> None:
        if (facts := self.waiting) is None:
            raise IllegalMove(self.nothing_to_answer)
        self.follow_the_learner()
        right = self.mark(facts, typed)
        self.waiting, table.awaiting = None, "the next hand"
        self._score += Score(decisions=1, right=right)
        self._feedback, row = self.verdict(problem_from(facts, table.rules), typed, right)
        if not right:
            self._mistakes.append({"round": table.number or self._score.decisions, **row})
