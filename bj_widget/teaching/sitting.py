"""Working through one quiz. Its marks come from the saved answers, as the gradebook's do."""

from typing import NamedTuple

from ..text.answers import as_typed
from ..text.words import counted, present
from .coach.review import Feedback
from .quiz.homework import Homework, Slot
from .quiz.kinds import problem_from
from .quiz.problem import Problem
from .records.desk import Desk
from .records.learners import Learner
from .records.lines import Answer
from .records.marks import Marks, paper_set_by, quiz_answers, saved_papers


class Asking(NamedTuple):
    """The question that is open."""

    problem: Problem
    slot: Slot
    seed: str | None
    tries_used: int
    number: int | None  # From 1. None for extra practice.


class Standing(NamedTuple):
    learner: Learner
    marks: Marks
    asking: Asking | None  # None once the quiz is finished.

    def is_same_as(self, other: "Standing") -> bool:
        """Whether an answer that was meant for one will do for the other."""
        mine, theirs = self.asking, other.asking
        if not (mine and theirs and self.learner.name == other.learner.name):
            return False
        same_try = (mine.slot, mine.tries_used) == (theirs.slot, theirs.tries_used)
        return same_try and mine.problem.facts == theirs.problem.facts


class Answered(NamedTuple):
    problem: Problem
    feedback: Feedback


class Sitting:
    def __init__(self, homework: Homework, desk: Desk) -> None:
        self.homework, self.desk = homework, desk
        self._last: Answered | None = None
        self._extra: list[Slot] = []  # Practice that is still to come.
        self._learner_id = ""
        self._worked_out: tuple[object, Standing] | None = None
        self.standing()

    def standing(self) -> Standing:
        learner = self.desk.learner()
        if learner.id != self._learner_id:
            self._learner_id, self._last, self._extra = learner.id, None, []
            self.note_corrections()
        revision = learner.id, self.desk.journal.revision, len(self._extra)
        if self._worked_out is None or self._worked_out[0] != revision:
            answers = quiz_answers(learner, self.homework.name)
            marks = Marks(answers, paper_set_by(self.homework, answers))
            self._worked_out = (
                revision,
                Standing(learner, marks, self._ask(learner, answers, marks)),
            )
        return self._worked_out[1]

    def last(self) -> Answered | None:
        """What was last answered here, unless that was someone else."""
        self.standing()
        return self._last

    def another_try(self) -> Feedback | None:
        """What to say if the open question has had a wrong answer, today or before."""
        _, marks, asking = self.standing()
        if not (asking and asking.tries_used):
            return None
        typed = marks.tried[asking.slot].answers[-1].typed
        return _not_yet(asking.problem, typed, self.homework.tries - asking.tries_used)

    def missed(self) -> list[Slot]:
        return [slot for slot, tried in self.standing().marks.tried.items() if not tried.right]

    def answer(self, answer: object) -> None:
        if (asking := self.standing().asking) is None:
            raise ValueError("The quiz is finished. For fresh questions, call practise().")
        if not (typed := as_typed(answer)):
            raise ValueError("Give an answer first.")
        problem, homework = asking.problem, self.homework
        mark, tries_left = problem.mark(typed), 0
        labels: dict[str, object] = {"quiz": homework.name}
        if asking.number:
            self.note_corrections()
            labels |= self._paper_fields() | {"nth": asking.slot.nth}
            labels |= {} if asking.seed is None else {"seed": asking.seed}
            tries_left = homework.tries - asking.tries_used - 1
        else:
            self._extra.pop(0)
        self.desk.add_answer(problem.facts, homework.rules, typed, **labels)
        if mark.right:
            feedback = Feedback(True, f"✓ {typed} is right.", problem.working())
        elif tries_left:
            feedback = _not_yet(problem, typed, tries_left)
        else:
            why = " ".join(present(mark.why_not(), problem.working()))
            feedback = Feedback(False, f"✗ The answer is {problem.answer()}, not {typed}.", why)
        self._last = Answered(problem, feedback)

    def practise(self) -> None:
        asking = self.standing().asking
        if asking and asking.number:
            raise ValueError("Finish the quiz first.")
        self._extra, self._last = self.missed() or self.homework.slots.copy(), None

    def note_corrections(self) -> None:
        """Save how the quiz has changed since it was answered, so that its file marks alike."""
        learner, marks, _ = self.standing()
        if saved_papers(learner).get(self.homework.name, marks.paper) != marks.paper:
            changes = {
                id: placed and {"nth": placed[0].nth, "question": placed[1]}
                for id, placed in marks.paper.changes.items()
            }
            self.desk.add(quiz=self.homework.name, **self._paper_fields(), changes=changes)

    def _paper_fields(self) -> dict[str, object]:
        return {"of": len(self.homework.slots), "tries": self.homework.tries}

    def _ask(self, learner: Learner, answers: list[Answer], marks: Marks) -> Asking | None:
        homework, asked = self.homework, [answer.facts for answer in answers]
        for number, slot in enumerate(homework.slots, 1):
            if (tried := marks.tried.get(slot)) is None:
                problem, seed = homework.deal(slot, learner.seed, asked)
                return Asking(problem, slot, seed, 0, number)
            if not tried.finished:
                problem = problem_from(tried.facts, homework.rules)
                return Asking(problem, slot, tried.answers[0].seed, len(tried.answers), number)
        if not self._extra:
            return None
        practised = sum(answer.slot is None for answer in answers)
        problem, seed = homework.deal(self._extra[0], learner.seed, asked, extra=practised)
        return Asking(problem, self._extra[0], seed, 0, None)


def _not_yet(problem: Problem, typed: str, tries_left: int) -> Feedback:
    left = counted(tries_left, "try", "tries")
    return Feedback(False, f"✗ It is not {typed}. You have {left} left.", problem.hint)
