"""What every drill at the table has in common."""

from abc import ABC, abstractmethod

from ...analysis.charts.basic import read_or_basic
from ...analysis.counting.removal import check_countable
from ...core.cards import Cards
from ...core.moves import Action, IllegalMove
from ...core.rules import Rules
from ...core.shuffling import keeps_a_count
from ...core.stakes import FIRST_BET, least_bet
from ...game.betting import Bets
from ...game.host import Change, Host, refuse
from ...game.refusals import why_not_deal
from ...game.snapshot import Snapshot
from ...game.table import Table
from ...text.money import MOST_CASH, to_dollars
from ..coach.review import Feedback, Review
from ..quiz.kinds import problem_from
from ..quiz.problem import Facts
from ..records.answers import Answer, same_student
from ..records.journal import Journal

# Each of these would change the questions.
_REFUSED: dict[Change, Change] = {
    Table.join: refuse("A drill has one seat. For more, use a BlackjackTable with coach=True."),
    Table.leave: refuse("A drill needs its one player. To stop, close it."),
    Table.change_rules: refuse("A drill keeps its rules. For others, make another: Drill(rules)."),
}


def check_keeps_a_count(rules: Rules) -> Rules:
    if not keeps_a_count(check_countable(rules)):
        raise ValueError("These rules shuffle after every round, so there is no count to keep.")
    return rules


class Practice(ABC):
    """One question after another, at a table of its own where the money never runs out."""

    question: str

    def __init__(self, rules: Rules, focus: str, seed: int | None, journal: Journal) -> None:
        self.focus, self.journal = focus, journal
        self.strategy = read_or_basic(None)  # It finishes each hand.
        cash = min(100 * max(FIRST_BET, least_bet(rules)), MOST_CASH)
        self.table = Table(rules, cash=to_dollars(cash), seed=seed)
        self.table.awaiting = "the next hand"
        own: dict[Change, Change] = {
            Table.deal: self._deal,
            Table.play: self._play,
            Table.new_game: self._new_game,
        }
        self.host = Host(self.table, _REFUSED | own)

    @abstractmethod
    def ask(self) -> None:
        """Deal the next question."""

    @abstractmethod
    def feedback(self) -> Feedback | None:
        """On the last answer."""

    @abstractmethod
    def score(self) -> str: ...

    @abstractmethod
    def review(self) -> Review: ...

    def earlier_answers(self, kind: str) -> list[Answer]:
        me = same_student(self.journal.student)
        return [
            answer
            for answer in self.journal.answers
            if answer.is_drill and (answer.facts["kind"], answer.rules) == (kind, self.table.rules)
            if same_student(answer.student) == me
        ]

    def mark(self, facts: Facts, typed: str, **more: object) -> bool:
        """Mark an answer as a quiz would, and as its file will be marked later, and save it."""
        right = problem_from(facts, self.table.rules).mark(typed).right
        if self.journal.path:
            labels = {"student": self.journal.student, "drill": self.focus, **more}
            self.journal.add_answer(facts, self.table.rules, typed, **labels)
        return right

    def why_not_next(self, snapshot: Snapshot) -> str | None:
        return why_not_deal(snapshot)

    def play_out(self) -> None:
        while turn := self.table.turn():
            self.table.play(self.strategy.move(turn), "house")

    def _deal(self, table: Table, bets: Bets, stack: Cards | None) -> None:
        if bets is not None or stack is not None:
            raise IllegalMove("A drill chooses its own bets and cards.")
        self._check_answered()
        self.table.begin()
        for seat in self.table.seats:
            if seat.cash < self.table.first_cash // 2:
                seat.cash, seat.out = self.table.first_cash, False
        self.ask()

    def _play(self, table: Table, action: Action) -> None:
        self.table.play(action)
        self.play_out()

    def _new_game(self, table: Table) -> None:
        self._check_answered()
        self.table.new_game()

    def _check_answered(self) -> None:
        if problem := self.why_not_next(self.table.snapshot()):
            raise IllegalMove(problem)
