"""Working out a learner's marks. The screen, `progress` and the gradebook all do it here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from ...text.report import FlatRow
from ...text.words import isolated
from ..quiz.homework import Homework, Slot
from ..quiz.kinds import problem_from
from ..quiz.problem import Facts
from .learners import Learner
from .lines import Answer, Placed, same_student
from .solutions import Marked

COLUMNS = ("student", "quiz", "right", "answered", "questions", "last_answer")


class Paper(NamedTuple):
    """What a learner's answers to one quiz are marked against."""

    length: int
    tries: int
    # For each answer whose question has been corrected or removed since it was given.
    changes: Mapping[str, Placed]


class Tried(NamedTuple):
    """One question, and the tries at it that count."""

    facts: Facts
    answers: list[Answer]
    right: bool
    finished: bool


class Marks:
    def __init__(self, answers: Iterable[Answer], paper: Paper) -> None:
        self.paper = paper
        self.tried: dict[Slot, Tried] = {}
        self.set_aside: list[Answer] = []  # Those to questions that are no longer asked.
        for answer in answers:
            if answer.slot:
                self._mark(answer, paper.changes.get(answer.id, (answer.slot, answer.facts)))
        self.right = sum(each.right for each in self.tried.values())
        self.answered = sum(each.finished for each in self.tried.values())

    def _mark(self, answer: Answer, placed: Placed) -> None:
        if placed is None:
            self.set_aside.append(answer)
            return
        slot, facts = placed
        so_far = self.tried.get(slot, Tried(facts, [], False, False))
        if so_far.finished:
            return
        right = answer.right
        if facts != answer.facts:
            try:
                right = problem_from(facts, answer.rules).mark(answer.typed).right
            except ValueError:  # It is no answer to the corrected question, which is asked again.
                self.set_aside.append(answer)
                return
        answers = [*so_far.answers, answer]
        self.tried[slot] = Tried(facts, answers, right, right or len(answers) >= self.paper.tries)


def quiz_answers(learner: Learner, title: str) -> list[Answer]:
    return [each for each in learner.answers if each.title == title and not each.is_drill]


def paper_set_by(homework: Homework, answers: Iterable[Answer]) -> Paper:
    changes = {}
    for answer in answers:
        if answer.slot:
            placed = homework.as_set_now(answer.slot, answer.facts, answer.rules, answer.seed)
            if placed != (answer.slot, answer.facts):
                changes[answer.id] = placed
    return Paper(len(homework.slots), homework.tries, changes)


def saved_papers(learner: Learner) -> dict[str, Paper]:
    """Each quiz as it stood when this learner last had it open."""
    papers: dict[str, Paper] = {}
    for line in learner.lines:
        if line.quiz is not None:
            earlier = papers[line.quiz].changes if line.quiz in papers else {}
            changes = earlier if line.changes is None else line.changes
            papers[line.quiz] = Paper(line.length, line.tries, changes)
    return papers


def saved_marks(learner: Learner) -> dict[str, Marks]:
    by_title = defaultdict(list)
    for answer in learner.answers:
        by_title[answer.title].append(answer)
    return {title: Marks(by_title[title], paper) for title, paper in saved_papers(learner).items()}


class Score(NamedTuple):
    """All that is saved under one name: a quiz's questions, and any exercises."""

    right: int
    answered: int
    questions: int
    last_answer: datetime


def scores_of(
    marks: Mapping[str, Marks], exercises: Mapping[str, Mapping[str, Marked]]
) -> dict[str, Score]:
    """An exercise counts as one question."""
    scores = {}
    for title in dict.fromkeys([*marks, *exercises]):
        quiz = marks.get(title) or Marks([], Paper(0, 1, {}))
        solved = list(exercises.get(title, {}).values())
        times = [answer.time for tried in quiz.tried.values() for answer in tried.answers]
        if times := times + [each.solution.time for each in solved]:
            scores[title] = Score(
                right=quiz.right + sum(each.passed for each in solved),
                answered=quiz.answered + len(solved),
                questions=max(quiz.paper.length, quiz.answered) + len(solved),
                last_answer=max(times),
            )
    return scores


def drills_of(learner: Learner) -> dict[str, list[Answer]]:
    drills = defaultdict(list)
    for answer in learner.answers:
        if answer.is_drill:
            drills[f"drill: {answer.title}"].append(answer)
    return drills


def drill_scores(learner: Learner) -> dict[str, Score]:
    return {
        title: Score(
            right=sum(each.right for each in answers),
            answered=len(answers),
            questions=len(answers),
            last_answer=max(each.time for each in answers),
        )
        for title, answers in drills_of(learner).items()
    }


def score_rows(student: str, scores: Mapping[str, Score]) -> list[FlatRow]:
    return [
        {"student": student, "quiz": title}
        | score._asdict()
        | {"last_answer": score.last_answer.isoformat(timespec="seconds")}
        for title, score in scores.items()
    ]


def in_order(rows: Iterable[FlatRow]) -> list[FlatRow]:
    return sorted(rows, key=lambda row: (same_student(str(row["student"])), row["quiz"]))


def grades_table(rows: Iterable[FlatRow], keys: Sequence[str]) -> list[list[str]]:
    heading = [key.replace("_", " ") for key in keys]
    return [heading, *([isolated(str(row[key])) for key in keys] for row in rows)]
