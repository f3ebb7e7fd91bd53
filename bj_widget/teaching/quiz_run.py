"""Working through one quiz. Its marks come from the saved answers, as the gradebook's do."""

from typing import NamedTuple

from ..text.answers import as_typed
from ..text.inputs import whole_number
from ..text.words import counted, listed, present
from .homework import Homework, QuestionId, question_from
from .journal import Recorder
from .learners import Learner
from .marks import Marked, Score
from .question import Question, as_read
from .review import Feedback

_NOT_REPEATED = 50  # A question differs from this many before it. Some kinds have few in all.
_MORE = "The quiz is finished. For fresh questions, call practise()."


class Asking(NamedTuple):
    """The question that is open."""

    question: Question
    question_id: QuestionId
    seed: str | None
    number: int | None  # From 1. None for extra practice.
    so_far: Marked | None = None

    @property
    def tries_used(self) -> int:
        return len(self.so_far.attempts) if self.so_far else 0


class Standing(NamedTuple):
    learner: Learner
    score: Score
    asking: Asking | None  # None once the quiz is finished.

    def is_same_as(self, other: "Standing") -> bool:
        """Whether the same learner is at the same question in both."""
        mine, theirs = self.asking, other.asking
        if not (mine and theirs and self.learner.name == other.learner.name):
            return False
        same_try = (mine.question_id, mine.tries_used) == (theirs.question_id, theirs.tries_used)
        return same_try and mine.question._facts == theirs.question._facts


class QuizRun:
    def __init__(self, homework: Homework, recorder: Recorder) -> None:
        self.homework, self.recorder = homework, recorder
        self._last: tuple[Question, Feedback] | None = None
        self._extra: list[QuestionId] = []  # Practice that is still to come.
        self._turned_to: QuestionId | None = None  # In a sealed quiz, any question can be opened.
        self._learner_id = ""
        self._score: Score | None = None
        self._scored_at = ("", 0)  # The learner's id, and the journal's revision.
        self._cached: tuple[object, Standing] | None = None
        self.standing()

    def standing(self) -> Standing:
        learner = self.recorder.learner()
        if learner.id != self._learner_id:
            self._learner_id, self._last, self._extra, self._turned_to = learner.id, None, [], None
            self.note_corrections()
        now = learner.id, self.recorder.journal.revision
        if self._score is None or self._scored_at != now:
            self._score = Score(learner, self.homework.name, self.homework)
            self._scored_at = now
        state = self._scored_at, len(self._extra), self._turned_to
        if self._cached is None or self._cached[0] != state:
            asking = self._ask(learner, self._score)
            self._cached = state, Standing(learner, self._score, asking)
        return self._cached[1]

    def last(self) -> tuple[Question, Feedback] | None:
        """What was last answered here, unless that was someone else."""
        self.standing()
        return self._last

    def so_far(self) -> Feedback | None:
        """What to say if the open question has had an answer, today or before."""
        asking = self.standing().asking
        if not (asking and asking.so_far):
            return None
        typed = asking.so_far.attempts[-1].typed
        if self.homework.is_sealed:
            change = "It is final." if asking.so_far.is_final else "You may change it."
            return Feedback(None, f"Your answer is {as_read(typed, asking.question)}.", change)
        return _not_yet(asking.question, typed, self.homework.tries - asking.tries_used)

    def news(self) -> str:
        """How the quiz has changed under the learner's answers."""
        score = self.standing().score
        numbers = sorted(self.homework.number_of[each] for each in score.changed)
        are = "Question {} has" if len(numbers) == 1 else "Questions {} have"
        then = "Look again." if self.homework.is_sealed else "Your answers were marked again."
        lost = len({each.question_id for each in score.set_aside})
        news = []
        if numbers:
            news.append(f"{are.format(listed(numbers))} changed since you answered. {then}")
        if lost:
            news.append(
                f"Your teacher has replaced or removed {counted(lost, 'question')} that you had "
                "answered. Such an answer no longer counts."
            )
        return " ".join(news)

    def results(self) -> list[tuple[Question, Feedback]]:
        """For work that was done sealed: each mark, with its working, once the key is published."""
        score, found = self.standing().score, []
        if not score.has_sealed_answers:
            return []
        for marked in filter(None, map(score.questions.get, self.homework.question_ids)):
            if (attempt := marked.attempts[-1]).is_sealed and marked.right is not None:
                question = question_from(marked.facts, attempt.rules)
                found.append((question, _verdict(question, attempt.typed, marked.right)))
        return found

    def missed(self) -> list[QuestionId]:
        return [id for id, each in self.standing().score.questions.items() if not each.right]

    def turn_to(self, number: object) -> None:
        if not self.homework.is_sealed:
            raise ValueError("Only a sealed quiz lets you choose the question.")
        ids = self.homework.question_ids
        self._turned_to = ids[whole_number(number, "The question", 1, len(ids)) - 1]
        self._last = None

    def answer(self, answer: object) -> None:
        homework = self.homework
        if (asking := self.standing().asking) is None:
            then = "To change one, call go_to()." if homework.is_sealed else _MORE
            raise ValueError(f"Every question has been answered. {then}")
        if not (typed := as_typed(answer)):
            raise ValueError("Give an answer first.")
        if asking.so_far and asking.so_far.is_final:
            raise ValueError("That answer is final, because the answers have been in view since.")
        question, tries_left = asking.question, 0
        right = question._mark(typed).right
        labels: dict[str, object] = {"quiz": homework.name}
        if asking.number:
            self.note_corrections()
            labels |= self._terms() | {"nth": asking.question_id.nth}
            labels |= {} if asking.seed is None else {"seed": asking.seed}
            tries_left = homework.tries - asking.tries_used - 1
        else:
            self._extra.pop(0)
        learner, score, _ = self.standing()
        lines_before = len(learner.lines)
        self.recorder.add_answer(question._facts, homework.rules, typed, **labels)
        # Marking everything again would slow a long quiz, so a plain first answer is just added.
        is_only_news = self.recorder.learner() is learner and len(learner.lines) == lines_before + 1
        is_first_try = asking.number and not asking.so_far
        if is_only_news and is_first_try and score.saved_terms == score.terms:
            score.add(learner.attempts[-1])
            self._scored_at = learner.id, self.recorder.journal.revision
        if homework.is_sealed:
            saved = f"Your answer to question {asking.number} is saved"
            feedback = Feedback(None, f"{saved}, as {as_read(typed, question)}.", "")
        elif tries_left and not right:
            feedback = _not_yet(question, typed, tries_left)
        else:
            feedback = _verdict(question, typed, right)
        self._last, self._turned_to = (question, feedback), None

    def practise(self) -> None:
        asking = self.standing().asking
        if self.homework.is_sealed:
            raise ValueError("There is no practice until your teacher publishes the answers.")
        if asking and asking.number:
            raise ValueError("Finish the quiz first.")
        self._extra, self._last = self.missed() or self.homework.question_ids.copy(), None

    def note_corrections(self) -> None:
        """Save how the quiz has changed since it was answered, so that the file can be marked."""
        score = self.standing().score
        if score.saved_terms.length and score.saved_terms != score.terms:
            changes = {
                id: placed and {"nth": placed[0].nth, "question": placed[1]}
                for id, placed in score.terms.changes.items()
            }
            self.recorder.add(quiz=self.homework.name, **self._terms(), changes=changes)

    def _terms(self) -> dict[str, object]:
        sealed = {"sealed": True} if self.homework.is_sealed else {}
        return {"of": len(self.homework.question_ids), "tries": self.homework.tries, **sealed}

    def _ask(self, learner: Learner, score: Score) -> Asking | None:
        homework = self.homework
        attempts = learner.attempts_at(homework.name)
        asked = [each.facts for each in attempts[-_NOT_REPEATED:] if not each.is_an_exercise]
        if question_id := self._turned_to or score.first_unanswered(homework.question_ids):
            number = homework.number_of[question_id]
            if so_far := score.questions.get(question_id):
                question = question_from(so_far.facts, homework.rules)
                return Asking(question, question_id, so_far.attempts[0].seed, number, so_far)
            question, seed = homework.deal(question_id, learner.seed, asked)
            return Asking(question, question_id, seed, number)
        if not self._extra:
            return None
        practised = sum(each.question_id is None and not each.is_an_exercise for each in attempts)
        question, seed = homework.deal(self._extra[0], learner.seed, asked, extra=practised)
        return Asking(question, self._extra[0], seed, None)


def _verdict(question: Question, typed: str, right: bool) -> Feedback:
    if right:
        return Feedback(True, f"✓ {typed} is right.", question._working())
    try:
        why_not = question._mark(typed).why_not()
    except ValueError as unclear:  # Only a sealed answer is saved without being marked.
        why_not = str(unclear)
    why = " ".join(present(why_not, question._working()))
    return Feedback(False, f"✗ The answer is {question._answer()}, not {typed}.", why)


def _not_yet(question: Question, typed: str, tries_left: int) -> Feedback:
    left = counted(tries_left, "try", "tries")
    return Feedback(False, f"✗ It is not {typed}. You have {left} left.", question.hint)
