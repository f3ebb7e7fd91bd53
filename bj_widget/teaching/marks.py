"""Working out a learner's marks. The screen, `progress` and the gradebook all do it here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

from ..analysis.chart import Chart, house_edge
from ..core.rules import Rules
from ..text.reports import FlatRow
from ..text.words import isolated
from .assignment import Assignment
from .attempts import Attempt, Terms, same_student
from .checking import reaches
from .homework import Homework, QuestionId, question_from
from .learners import NO_QUIZ, Learner
from .question import Facts, has_its_key, without_its_key

COLUMNS = ("student", "quiz", "right", "answered", "questions", "last_answer")


class Marked(NamedTuple):
    """One question or exercise, and the attempts at it that count. The last gives the mark."""

    facts: Facts  # As it is set now.
    attempts: list[Attempt]
    right: bool | None  # None while it is sealed.
    is_answered: bool = True  # It is not while a wrong answer has a try left.
    is_final: bool = True  # It is not while another answer would count.
    is_unclear: bool = False  # A sealed answer that is ambiguous or unreadable, given the key.


class Score:
    """All that a learner has done under one name: a quiz's questions, and any exercises.

    It is marked by the teacher's `quiz` and `exercises` if they are given, or else by those that
    the learner last had open. `check_cards` sets aside an answer to cards that were not dealt.
    """

    def __init__(
        self,
        learner: Learner,
        title: str,
        quiz: Homework | None = None,
        exercises: Sequence[Assignment] | None = None,
        *,
        check_cards: bool = False,
    ) -> None:
        self.title, self._learner, self._check_cards = title, learner, check_cards
        attempts = learner.attempts_at(title)
        self._answers = [each for each in attempts if each.question_id and not each.is_an_exercise]
        self.has_sealed_answers = any(each.is_sealed for each in self._answers)
        self._leading_answers = 0  # This many of the first questions are known to be answered.
        by_their_own = quiz is None and exercises is None
        self.saved_terms = learner.terms_of(title)
        self.terms = self._terms_of(quiz) if quiz else self.saved_terms if by_their_own else NO_QUIZ
        self.set_aside: list[Attempt] = []  # Answers to questions that are no longer asked.
        self.questions = self._mark_the_quiz() if quiz or by_their_own else {}
        tries = [each for each in attempts if each.is_an_exercise]
        self.exercises = _mark_exercises(tries, None if by_their_own else exercises or ())
        self.right = sum(bool(each.right) for each in self.marked)
        self.answered = sum(each.is_answered for each in self.marked)
        self.length = max(self.terms.length, len(self.questions)) + len(self.exercises)

    def add(self, answer: Attempt) -> None:
        """Mark a first answer to a question as it is set now, without marking the rest again."""
        assert answer.question_id
        if marked := self._mark([(answer, answer.facts)]):
            self.questions[answer.question_id] = marked
            self.has_sealed_answers |= answer.is_sealed
            self.right += bool(marked.right)
            self.answered += marked.is_answered

    def first_unanswered(self, in_order: Sequence[QuestionId]) -> QuestionId | None:
        for each in in_order[self._leading_answers :]:
            if not (each in self.questions and self.questions[each].is_answered):
                return each
            self._leading_answers += 1
        return None

    @property
    def marked(self) -> list[Marked]:
        return [*self.questions.values(), *self.exercises.values()]

    @property
    def is_sealed(self) -> bool:
        """Whether only the teacher's key can mark it."""
        return any(each.right is None for each in self.marked)

    @property
    def had_answers_in_view(self) -> bool:
        """Whether an answer that counts was given after the learner could have seen the key."""
        since = self._learner.saw_answers(self.title)
        return any(each.attempts[-1].order >= since for each in self.questions.values())

    @cached_property
    def changed(self) -> list[QuestionId]:
        """The questions whose wording or answer key has changed since they were answered."""
        return [
            question_id
            for question_id, (now, attempts, *_) in self.questions.items()
            if _shown(now) != _shown(attempts[-1].facts)
            or (has_its_key(now) and self._first_key(attempts[-1]) not in (None, now))
        ]

    def lowered(self) -> list[QuestionId]:
        """The questions that were right by the key first seen, and are not now."""
        return [
            question_id
            for question_id, marked in self.questions.items()
            if marked.right is False
            and any(_is_right(each, self._first_key(each)) for each in marked.attempts)
        ]

    def row(self, student: str) -> FlatRow:
        attempts = [attempt for each in self.marked for attempt in each.attempts]
        right = "sealed" if self.is_sealed else self.right
        return _row(student, self.title, right, self.answered, self.length, attempts)

    def _terms_of(self, quiz: Homework) -> Terms:
        changes = {}
        for each in self._answers:
            assert each.question_id
            placed = quiz.as_set_now(each.question_id, each.facts, each.rules, each.seed)
            # Dealing a question again is slow, so only the first of each kind is checked.
            is_first = each.question_id.nth == 1 and not each.question_id.own
            if self._check_cards and is_first and each.seed:
                placed = placed if quiz.dealt(each.facts, each.rules, each.seed) else None
            if placed != (each.question_id, each.facts):
                changes[each.id] = placed
        return Terms(len(quiz.question_ids), quiz.tries, quiz.is_sealed, changes)

    def _mark_the_quiz(self) -> dict[QuestionId, Marked]:
        answers: dict[QuestionId, list[tuple[Attempt, Facts]]] = defaultdict(list)
        for each in self._answers:
            placed = self.terms.changes.get(each.id, (each.question_id, each.facts))
            if placed and placed[0]:
                answers[placed[0]].append((each, placed[1]))
            else:
                self.set_aside.append(each)
        return {id: marked for id in answers if (marked := self._mark(answers[id]))}

    def _mark(self, answers: list[tuple[Attempt, Facts]]) -> Marked | None:
        """The last sealed answer counts, unless the key had been in view by then."""
        since = self._learner.saw_answers(self.title)
        in_the_open = [pair for pair in answers if not pair[0].is_sealed]
        unaided = [pair for pair in answers if pair[0].is_sealed and pair[0].order < since]
        if unaided or not in_the_open:
            attempt, facts = (unaided or answers)[-1]
            if self.terms.sealed:
                return Marked(facts, [attempt], None, is_final=bool(unaided) and since < inf)
            right = _is_right(attempt, facts)
            return Marked(facts, [attempt], bool(right), is_unclear=right is None)
        if self.terms.sealed:
            return Marked(in_the_open[-1][1], [each for each, _ in in_the_open], None)
        marked: Marked | None = None
        for attempt, facts in in_the_open:
            if marked and marked.is_final:
                break
            if (right := _is_right(attempt, facts)) is None:
                self.set_aside.append(attempt)  # The corrected question is asked again.
                continue
            attempts = [*(marked.attempts if marked else []), attempt]
            is_over = right or len(attempts) >= self.terms.tries
            marked = Marked(facts, attempts, right, is_over, is_over)
        return marked

    def _first_key(self, attempt: Attempt) -> Facts | None:
        if has_its_key(attempt.facts):
            return attempt.facts
        seen = (terms.changes.get(attempt.id) for terms in self._learner.every_terms(self.title))
        return next((placed[1] for placed in seen if placed and has_its_key(placed[1])), None)


def _is_right(attempt: Attempt, facts: Facts | None) -> bool | None:
    """None if there is no key, or the answer cannot be read as one to this question."""
    if facts is None or not has_its_key(facts):
        return None
    if facts == attempt.facts:
        return attempt.right
    try:
        return question_from(facts, attempt.rules)._mark(attempt.typed).right
    except ValueError:
        return None


def _shown(facts: Facts) -> Facts:
    public = without_its_key(facts)
    return {name: fact for name, fact in public.items() if name not in ("id", "hint", "form")}


def _mark_exercises(
    tries: list[Attempt], exercises: Sequence[Assignment] | None
) -> dict[str, Marked]:
    """The best try at each task, and of equals the latest. A correction sets earlier ones aside."""
    if exercises is None:
        set_as = {
            each.task: (each.rules, each.facts.get("edge"), each.facts.get("results", {}))
            for each in tries
        }
    else:
        set_as = {each.task: (each.rules, each.target, each.results) for each in exercises}
    marked = {}
    for task, (rules, target, results) in set_as.items():
        alike = [
            each
            for each in tries
            if (each.task, each.rules, "chart" in each.facts) == (task, rules, target is not None)
            and all(
                results.get(case, old) == old for case, old in each.facts.get("results", {}).items()
            )
        ]
        if alike:
            *others, best = sorted(alike, key=lambda each: merit(each, target))
            marked[task] = Marked(best.facts, [*others, best], merit(best, target)[0])
    return marked


def merit(attempt: Attempt, target: float | None) -> tuple[bool, float]:
    """Whether a try at an exercise passed, and how near it came. Higher is better."""
    if (edge := edge_in(attempt)) is None or target is None:
        return attempt.facts["passed"], attempt.facts["right"]
    return reaches(edge, target), -edge


def edge_in(attempt: Attempt) -> float | None:
    """A strategy's house edge, worked out again from its chart."""
    return _edge(attempt.facts["chart"], attempt.rules) if "chart" in attempt.facts else None


@lru_cache(maxsize=2000)
def _edge(chart: Chart, rules: Rules) -> float:
    return house_edge(rules, chart)


def result_in_words(exercise: Marked) -> str:
    verdict, edge = "passed" if exercise.right else "not passed", edge_in(exercise.attempts[-1])
    return verdict if edge is None else f"{verdict}, with a house edge of {edge:.3%}"


def saved_scores(learner: Learner) -> list[Score]:
    """Of every quiz and exercise, as the learner last had it open."""
    return [score for title in learner.titles() if (score := Score(learner, title)).marked]


def drills_of(learner: Learner) -> Mapping[str, list[Attempt]]:
    drills = defaultdict(list)
    for attempt in learner.drilled():
        drills[f"drill: {attempt.title}"].append(attempt)
    return drills


def drill_rows(student: str, learner: Learner) -> list[FlatRow]:
    return [
        _row(student, title, sum(bool(a.right) for a in every), len(every), len(every), every)
        for title, every in drills_of(learner).items()
    ]


def _row(
    student: str, title: str, right: int | str, answered: int, length: int, attempts: list[Attempt]
) -> FlatRow:
    last = max(each.time for each in attempts).isoformat(timespec="seconds")
    return dict(zip(COLUMNS, (student, title, right, answered, length, last), strict=True))


def in_order(rows: Iterable[FlatRow]) -> list[FlatRow]:
    return sorted(rows, key=lambda row: (same_student(str(row["student"])), row["quiz"]))


def grades_table(rows: Iterable[FlatRow], keys: Sequence[str]) -> list[list[str]]:
    heading = [key.replace("_", " ") for key in keys]
    return [heading, *([isolated(str(row[key])) for key in keys] for row in rows)]
