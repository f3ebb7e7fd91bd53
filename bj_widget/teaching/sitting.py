"""One student working through one quiz."""

import hashlib
import json
from collections.abc import Sequence
from itertools import chain, cycle
from random import Random

from ..core.rules import Rules
from ..text.answers import as_typed
from ..text.inputs import choice, read_text, whole_number
from ..text.words import listed, present
from .coach.review import Feedback
from .quiz.kinds import KINDS_OF_QUESTION, new_problem
from .quiz.own import Question, problem_of
from .quiz.problem import Problem
from .records.answers import Answer, first_answers, read_student, same_student, stored_rules
from .records.journal import Journal

MOST_QUESTIONS, USUAL_QUESTIONS = 1_000, 10


class Sitting:
    def __init__(
        self,
        topics: Sequence[object],
        *,
        questions: object,
        name: object,
        student: object,
        rules: Rules,
        save: object,
    ) -> None:
        self.rules = rules
        self._plan = _plan([_read_topic(topic, rules) for topic in topics], questions)
        self.name = _title(self._plan, rules) if name is None else _read_title(name)
        self.given_name = None if student is None else read_student(student)
        self.journal = Journal(save)
        self.last: tuple[Problem, Feedback] | None = None
        self._extra: list[str | Problem] = []  # Practice that is still to come.
        self._practised = 0
        self._marks: dict[int, bool] = {}
        self._resume()

    @property
    def student(self) -> str:
        return self.journal.student if self.given_name is None else self.given_name

    @property
    def length(self) -> int:
        return len(self._plan)

    @property
    def right(self) -> int:
        return sum(self._marks.values())

    @property
    def answered(self) -> int:
        return len(self._marks)

    @property
    def missed(self) -> list[str | Problem]:
        return [self._plan[number - 1] for number, right in self._marks.items() if not right]

    @property
    def number(self) -> int | None:
        """The first question that has no answer, from 1."""
        return next((n for n in range(1, self.length + 1) if n not in self._marks), None)

    def problem(self) -> Problem | None:
        if number := self.number:
            topic, place = self._plan[number - 1], f"{number}"
        elif self._extra:
            topic, place = self._extra[0], f"extra {self._practised}"
        else:
            return None
        seed = f"{self.name}\n{same_student(self.student)}\n{place}"
        return topic if isinstance(topic, Problem) else new_problem(topic, Random(seed), self.rules)

    def answer(self, answer: object) -> None:
        if (problem := self.problem()) is None:
            raise ValueError("The quiz is finished. For fresh questions, call practise().")
        typed, number = as_typed(answer), self.number
        if not typed:
            raise ValueError("Give an answer first.")
        mark = problem.mark(typed)
        if number:
            place = {"number": number, "of": self.length}
            self._marks[number] = mark.right
        else:
            place = {}
            self._practised += 1
            self._extra.pop(0)
        labels = {"student": self.student, "quiz": self.name, **place}
        self.journal.add_answer(problem.facts, self.rules, typed, **labels)
        if mark.right:
            feedback = Feedback(True, f"✓ {typed} is right.", problem.working())
        else:
            why = " ".join(present(mark.why_not(), problem.working()))
            feedback = Feedback(False, f"✗ The answer is {problem.answer()}, not {typed}.", why)
        self.last = problem, feedback

    def practise(self) -> None:
        if self.number:
            raise ValueError("Finish the quiz first.")
        self._extra, self.last = self.missed or self._plan.copy(), None

    def give_name(self, name: object) -> None:
        if not (student := read_student(name)):
            raise ValueError("Type your name first.")
        someone_else = self.student and same_student(student) != same_student(self.student)
        self.given_name = None
        self.journal.give_name(student)
        if someone_else:
            self.journal = Journal(self.journal.path or False)
            self.journal.student, self.last, self._extra = student, None, []
            self._resume()

    def _resume(self) -> None:
        def is_mine(answer: Answer) -> bool:
            mine = same_student(answer.student) == same_student(self.student)
            return mine and answer.title == self.name and not answer.is_drill

        mine = list(filter(is_mine, self.journal.answers))
        self._marks = {n: a.right for n, a in first_answers(mine).items() if n <= self.length}
        self._practised = sum(answer.number is None for answer in mine)


def _read_topic(topic: object, rules: Rules) -> str | Problem:
    if isinstance(topic, Question):
        return problem_of(topic)
    kind = choice(topic, "kind of question", KINDS_OF_QUESTION)
    new_problem(kind, Random(0), rules)  # So that one these rules cannot have is refused now.
    return kind


def _plan(topics: list[str | Problem], questions: object) -> list[str | Problem]:
    """Each of a teacher's own once, in its place, and the kinds in turn for the rest."""
    kinds = [topic for topic in topics if isinstance(topic, str)]
    own = len(topics) - len(kinds)
    if not topics:
        raise ValueError(
            f"Say what to ask about: {listed(list(map(repr, KINDS_OF_QUESTION)), 'or')}."
        )
    if questions is None:
        questions = max(USUAL_QUESTIONS, len(topics)) if kinds else own
    length = whole_number(questions, "questions", 1, MOST_QUESTIONS)
    if length < own or (length > own and not kinds):
        raise ValueError(
            f"questions is {length}, but there are {own} of your own, each asked once."
        )
    plan: list[str | Problem] = []
    room = length - own
    for topic in chain(topics, cycle(kinds)):
        if len(plan) == length:
            break
        if isinstance(topic, Problem) or room > 0:
            room -= isinstance(topic, str)
            plan.append(topic)
    return plan


def _read_title(name: object) -> str:
    if not (title := read_text(name, "A quiz's name", 200).strip()):
        raise ValueError("A quiz's name cannot be empty.")
    return title


def _title(plan: list[str | Problem], rules: Rules) -> str:
    """Different for different quizzes, since it is what their answers are saved under."""
    kinds = [topic for topic in plan if isinstance(topic, str)]
    own = [topic.facts for topic in plan if isinstance(topic, Problem)]
    title = ", ".join(dict.fromkeys(kinds)) or "questions"
    if not own and rules == Rules() and len(plan) == USUAL_QUESTIONS:
        return title
    details = json.dumps([own, len(plan), stored_rules(rules)])
    return f"{title} #{hashlib.sha256(details.encode()).hexdigest()[:4]}"
