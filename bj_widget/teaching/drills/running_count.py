"""Practice at keeping the count."""

from ...core.cards import Card
from ...core.counting import HI_LO, running_count
from ...core.moves import IllegalMove
from ...core.rules import Rules
from ...game.events import Shuffled
from ...game.host import Move
from ...game.snapshot import Snapshot
from ...game.table import Table
from ...text.inputs import whole_number
from ...text.report import FlatRow
from ...text.words import signed
from ..coach.review import Feedback, Review, Score
from ..quiz.problem import written
from ..records.journal import Journal
from .practice import Practice, check_keeps_a_count


class CountPractice(Practice):
    """Plays a round by itself, and asks for the running count."""

    kind, asked_for = "count", "Running count"
    question = (
        "Watch each hand, then give the running count. It starts at 0; "
        "each 2 to 6 adds 1, and each ten or ace takes 1 away."
    )

    def __init__(self, rules: Rules, seed: int | None, journal: Journal) -> None:
        super().__init__(check_keeps_a_count(rules), self.kind, seed, journal)
        self._before = 0
        self._answered = 0  # The last round whose count was given.
        self._refilled = False
        self._feedback: Feedback | None = None
        self._score = Score()
        self._mistakes: list[FlatRow] = []
        for answer in self.earlier_answers(self.kind):
            self._score += Score(decisions=1, right=answer.right)
        self.host.listen(self._hear)

    def answer(self, count: object) -> None:
        self.host.move(self._answer, whole_number(count, "The running count", -999, 999))

    def why_not_answer(self, snapshot: Snapshot) -> str | None:
        if self._is_asking(snapshot):
            return None
        return "There are no new cards to count. Deal the next hand."

    def why_not_next(self, snapshot: Snapshot) -> str | None:
        return f"Give the {self.asked_for.lower()} first." if self._is_asking(snapshot) else None

    def feedback(self) -> Feedback | None:
        return self._feedback

    def score(self) -> str:
        return f"{self._score.right} of {self._score.decisions} counts right"

    def review(self) -> Review:
        mistakes = sorted(self._mistakes, key=lambda row: -float(row["off_by"]))
        return Review(self._score, [self.score()], mistakes)

    def ask(self) -> None:
        self._before, self._feedback = running_count(self.table.shoe.unseen), None
        self.table.deal()
        self.play_out()
        self.table.awaiting = f"the {self.asked_for.lower()}"

    def _is_asking(self, snapshot: Snapshot) -> bool:
        return bool(snapshot.dealer) and snapshot.round != self._answered

    def _hear(self, move: Move) -> None:
        if move.moments:
            shuffles = (snapshot for event, snapshot in move.moments if isinstance(event, Shuffled))
            self._refilled = any(snapshot.in_round for snapshot in shuffles)

    def open_question(self) -> Snapshot:
        """The table that is being asked about."""
        snapshot = self.table.snapshot()
        if problem := self.why_not_answer(snapshot):
            raise IllegalMove(problem)
        return snapshot

    def record(self, feedback: Feedback, if_wrong: FlatRow) -> None:
        self._answered, self.table.awaiting = self.table.number, "the next hand"
        self._feedback = feedback
        self._score += Score(decisions=1, right=feedback.right)
        if not feedback.right:
            self._mistakes.append(if_wrong)

    def _answer(self, table: Table, said: int) -> None:
        snapshot = self.open_question()
        count = running_count(snapshot.unseen)
        hands = [view.hand for view in snapshot.seats[0].hands]
        cards = [card for hand in (*hands, snapshot.dealer) for card in hand]
        before = count - sum(HI_LO[card.rank] for card in cards)
        self.save({"kind": "count", "cards": written(cards), "before": before}, str(said))
        right = said == count
        row: FlatRow = {"round": snapshot.round, "cards": " ".join(map(str, cards)), "said": said}
        row |= {"count": count, "off_by": abs(said - count)}
        headline = f"{'✓' if right else '✗'} The count is {signed(count)}"
        headline += "." if right else f", not {signed(said)}."
        self.record(Feedback(right, headline, self._working(cards, snapshot)), row)

    def _working(self, cards: list[Card], snapshot: Snapshot) -> str:
        if self._refilled:
            return "The shoe ran out, and a shuffle restarts the count from the cards face up."
        steps = ", ".join(f"{card} {signed(HI_LO[card.rank])}" for card in cards)
        then = " Now the shoe is shuffled, so start again from 0." if snapshot.shuffle_due else ""
        return f"It was {signed(self._before)}, and then came {steps}.{then}"
