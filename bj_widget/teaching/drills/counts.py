"""Practice at keeping the running count, and at turning it into a true one."""

from ...core.cards import Card
from ...core.counting import HI_LO, running_count, true_count
from ...core.house_rules import decks_in_words
from ...core.moves import IllegalMove
from ...core.rules import Rules
from ...game.events import Shuffled
from ...game.host import Move
from ...game.snapshot import Snapshot
from ...game.table import Table
from ...text.answers import as_typed, read_number
from ...text.inputs import whole_number
from ...text.report import FlatRow
from ...text.words import signed
from ..coach.review import Feedback, Review, Score
from ..quiz.kinds import problem_from
from ..quiz.problem import Facts, written
from ..records.desk import Desk
from ..records.lines import Answer
from ..stacking import part_dealt_shoe
from .practice import Practice, check_keeps_a_count

_LOWEST, _HIGHEST = -4, 7  # The true counts that are aimed for.


class CountPractice(Practice):
    """Plays a round by itself, and asks for the running count."""

    kind, asked_for = "count", "Running count"
    question = (
        "Watch each hand, then give the running count. It starts at 0; "
        "each 2 to 6 adds 1, and each ten or ace takes 1 away."
    )

    def __init__(self, rules: Rules, seed: int | None, desk: Desk) -> None:
        super().__init__(check_keeps_a_count(rules), self.kind, seed, desk)
        self._answered = 0  # The last round whose count was given.
        self._refilled = False
        self.host.listen(self._hear)

    def start_from(self, answers: list[Answer]) -> None:
        self._feedback: Feedback | None = None
        self._score = Score(decisions=len(answers), right=sum(each.right for each in answers))
        self._mistakes: list[FlatRow] = []

    def answer(self, count: object) -> None:
        self.host.move(self._answer, self._read(count))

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
        self._feedback = None
        self.table.deal()
        self.play_out()
        self.table.awaiting = f"the {self.asked_for.lower()}"

    def _is_asking(self, snapshot: Snapshot) -> bool:
        return bool(snapshot.dealer) and snapshot.round != self._answered

    def _hear(self, move: Move) -> None:
        if move.moments:
            shuffles = (each.snapshot for each in move.moments if isinstance(each.event, Shuffled))
            self._refilled = any(snapshot.in_round for snapshot in shuffles)

    def _answer(self, table: Table, typed: str) -> None:
        snapshot = table.snapshot()
        if problem := self.why_not_answer(snapshot):
            raise IllegalMove(problem)
        self.ready_for_an_answer()
        right = self.mark(self._facts(snapshot), typed)
        self._answered, table.awaiting = table.number, "the next hand"
        self._score += Score(decisions=1, right=right)
        self._feedback, row = self._verdict(snapshot, typed, right)
        if not right:
            self._mistakes.append({"round": snapshot.round, **row})

    # The rest is what differs for the true count.

    def _read(self, count: object) -> str:
        return str(whole_number(count, "The running count", -999, 999))

    def _facts(self, snapshot: Snapshot) -> Facts:
        cards = _face_up(snapshot)
        before = running_count(snapshot.unseen) - sum(HI_LO[card.rank] for card in cards)
        return {"kind": self.kind, "cards": written(cards), "before": before}

    def _verdict(self, snapshot: Snapshot, typed: str, right: bool) -> tuple[Feedback, FlatRow]:
        """What the learner is told, and the review's row if it is a mistake."""
        problem = problem_from(self._facts(snapshot), snapshot.rules)
        said, count, working = int(typed), running_count(snapshot.unseen), problem.working()
        if self._refilled:
            working = "The shoe ran out, and a shuffle restarts the count from the cards face up."
        elif snapshot.shuffle_due:
            working += " Now the shoe is shuffled, so start again from 0."
        headline = f"✓ The count is {problem.answer()}."
        if not right:
            headline = f"✗ The count is {problem.answer()}, not {signed(said)}."
        row: FlatRow = {"cards": str(problem.hand), "said": said, "count": count}
        return Feedback(right, headline, working), row | {"off_by": abs(said - count)}


class TrueCountPractice(CountPractice):
    """Plays a round from somewhere in a shoe. The decks left are judged from the discard tray."""

    kind, asked_for = "true count", "True count"
    question = "Deal a hand. Then divide the running count by the decks that are still in the shoe."

    def ask(self) -> None:
        rules, random = self.table.rules, self.table.random
        aim = _LOWEST + (_HIGHEST - _LOWEST) * random.random()
        self.table.shoe = part_dealt_shoe(rules, random, HI_LO, aim)
        super().ask()
        self.question = problem_from(self._facts(self.table.snapshot()), rules).text

    def _read(self, count: object) -> str:
        return as_typed(count)

    def _facts(self, snapshot: Snapshot) -> Facts:
        running, left = running_count(snapshot.unseen), max(snapshot.cards_left, 1)
        return {"kind": self.kind, "running": running, "left": left}

    def _verdict(self, snapshot: Snapshot, typed: str, right: bool) -> tuple[Feedback, FlatRow]:
        problem = problem_from(self._facts(snapshot), snapshot.rules)
        said, count = float(read_number(typed, "").value), true_count(snapshot.unseen)
        headline = f"{'✓' if right else '✗'} The true count is {problem.answer()}."
        row: FlatRow = {"running": problem.facts["running"], "said": said, "count": count}
        return Feedback(right, headline, problem.working()), row | {"off_by": abs(said - count)}


def _face_up(snapshot: Snapshot) -> list[Card]:
    hands = [view.hand for view in snapshot.seats[0].hands]
    return [card for hand in (*hands, snapshot.dealer) for card in hand]


def tray_html(snapshot: Snapshot) -> str:
    """The cards that have been dealt, beside one deck for scale."""
    decks, shoe = snapshot.rules.decks, decks_in_words(snapshot.rules)
    gone, pixels = decks - snapshot.cards_left / 52, 72 / max(decks, 2)

    def pile(cards: float, room: float, label: str) -> str:
        stack = f'<i style="height:{cards * pixels:.1f}px"></i>'
        return f'<figure><div style="height:{room * pixels:.1f}px">{stack}</div>{label}</figure>'

    told = f"The discard tray holds about {round(2 * gone) / 2:g} of {shoe}."
    piles = pile(gone, decks, f"Discards, from {shoe}") + pile(1, 1, "One deck")
    return f'<div class="bj-piles" role="img" aria-label="{told}">{piles}</div>'
