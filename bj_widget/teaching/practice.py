"""What every drill has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from time import monotonic

from ..analysis.basic import read_or_basic
from ..analysis.index_plays import check_countable
from ..core.cards import Cards
from ..core.counting import Count
from ..core.moves import Action, IllegalMove
from ..core.rules import Rules, first_round_rules
from ..core.stakes import FIRST_BET
from ..core.strategy import Strategy
from ..game.game import move_for_the_people
from ..game.host import Change, Host, refuse
from ..game.seats import Bets
from ..game.snapshot import Snapshot
from ..game.table import Table
from ..text.answers import as_typed
from ..text.money import MOST_CASH, to_dollars
from ..text.reports import FlatRow
from .attempts import Attempt
from .homework import question_from
from .journal import Recorder
from .question import Facts, Question
from .review import Feedback, PlayScore, Review

# Each of these would change the questions.
_REFUSED: dict[Change, Change] = {
    Table.join: refuse("A drill keeps its seats. For more, use a BlackjackTable with coach=True."),
    Table.leave: refuse("A drill needs its players. To stop, close it."),
    move_for_the_people: refuse("A drill is for you to play. To watch, use a BlackjackTable."),
    Table.change_rules: refuse("A drill keeps its rules. For others, make another: Drill(rules)."),
}


@dataclass(frozen=True)
class Setup:
    """A `Drill`'s arguments, once they have been read."""

    rules: Rules
    focus: str
    seed: int | None
    recorder: Recorder
    strategy: Strategy | None
    count: Count
    players: int
    every: int


class Practice(ABC):
    """One question after another, at a table of its own where the money never runs out."""

    question: str
    kind: str  # Of its questions.
    takes: tuple[str, ...] = ()  # Which it uses of strategy, count, players and every.
    next_label = "Next hand"
    needs_a_count = True  # Whether the shoe must last from one round to the next.
    shows_the_count = False
    shows_the_tray = False  # If so, the number of cards left is hidden.
    cards_are_counted = False  # If so, they come slowly, and none until the first press.

    def __init__(self, setup: Setup) -> None:
        rules, players = setup.rules, setup.players if "players" in self.takes else 1
        if self.needs_a_count and not check_countable(rules).keeps_a_count:
            raise ValueError("These rules shuffle after every round, so there is no count to keep.")
        self.focus, self.recorder, self.count = setup.focus, setup.recorder, setup.count
        self._who: object = None
        self.minutes: float | None = None  # How long a period of practice lasts.
        self.is_time_up = False
        self._marks: list[bool] = []  # Of this period, which begins with its first answer.
        self._began = 0.0
        self.strategy = read_or_basic(None)  # It finishes each hand.
        cash = min(100 * max(FIRST_BET, rules._least_bet), MOST_CASH)
        self.table = Table(rules, players=players, cash=to_dollars(cash), seed=setup.seed)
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

    @abstractmethod
    def start_from(self, answers: list[Attempt]) -> None:
        """Forget the score, and take it from these saved answers."""

    def start_the_clock(self) -> None:
        """Begin another period of practice."""
        self.is_time_up, self._marks = False, []

    def carry_on_from(self, other: "Practice") -> None:
        """Keep its clock running, unless its time is up."""
        if not other.is_time_up:
            self._marks, self._began = other._marks, other._began

    def summary(self) -> str:
        """What to say when the time is up."""
        return f"Time is up: {sum(self._marks)} of {len(self._marks)} right."

    def in_place_of_the_table(self) -> str:
        """The text to show in place of the table, or "" if this drill shows the table."""
        return ""

    def follow_the_learner(self) -> bool:
        """Load the score of whoever is working, if that has changed. Returns whether it had."""
        learner = self.recorder.learner()
        who = learner.id, sum(line.says_who_is_working for line in learner.lines)
        if changed := who != self._who:
            self._who = who
            self.start_from(list(filter(self.counts_here, learner.drilled())))
        return changed

    def counts_here(self, saved: Attempt) -> bool:
        """Whether a saved answer is part of this drill's score."""
        is_alike = first_round_rules(saved.rules) == first_round_rules(self.table.rules)
        return saved.facts["kind"] == self.kind and is_alike

    def mark(self, facts: Facts, typed: str, **more: object) -> bool:
        """Mark an answer as a quiz would, and as its file will be marked later, and save it."""
        right = question_from(facts, self.table.rules)._mark(typed).right
        self.recorder.add_answer(facts, self.table.rules, typed, drill=self.focus, **more)
        self._began = self._began if self._marks else monotonic()
        self._marks.append(right)
        self.is_time_up = bool(self.minutes and monotonic() - self._began >= 60 * self.minutes)
        return right

    def why_not_next(self, snapshot: Snapshot) -> str | None:
        return snapshot.why_not_deal()

    def play_out(self) -> None:
        while turn := self.table.turn():
            self.table.play(self.strategy.move(turn), "house")

    def _deal(self, table: Table, bets: Bets, stack: Cards | None) -> None:
        if bets is not None or stack is not None:
            raise IllegalMove("A drill chooses its own bets and cards.")
        self._check_answered()
        self.prepare()
        self.ask()

    def prepare(self) -> None:
        """Get the clock and the cash ready for the next question."""
        if self.is_time_up:
            self.start_the_clock()
        self.table.begin()
        for seat in self.table.seats:
            if seat.cash < self.table.first_cash // 2:
                seat.cash, seat.out = self.table.first_cash, False

    def _play(self, table: Table, action: Action) -> None:
        self.follow_the_learner()
        self.table.play(action)
        self.play_out()

    def _new_game(self, table: Table) -> None:
        self._check_answered()
        self.table.new_game()

    def _check_answered(self) -> None:
        if why := self.why_not_next(self.table.snapshot()):
            raise IllegalMove(why)


# What the drills that ask for a number, and not for a move, have in common.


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
    def verdict(self, question: Question, typed: str, right: bool) -> tuple[Feedback, FlatRow]:
        """What the learner is told, and the review's row, with `off_by`, if it is a mistake."""

    def start_from(self, answers: list[Attempt]) -> None:
        self._feedback = None
        self._score = PlayScore(decisions=len(answers), right=sum(each.right for each in answers))
        self._mistakes: list[FlatRow] = []

    def ask(self) -> None:
        self._feedback, self.waiting = None, self.show_more()
        if self.waiting:
            self.table.awaiting = f"the {self.asked_for.lower()}"

    def answer(self, number: object) -> None:
        self.host.move(self._answer, as_typed(number))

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
        self._score += PlayScore(decisions=1, right=right)
        self._feedback, row = self.verdict(question_from(facts, table.rules), typed, right)
        if not right:
            self._mistakes.append({"round": table.number or self._score.decisions, **row})
