"""Marking a class's work, and all that a teacher must be told about it."""

import os
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mode

from ...text.files import write_whole
from ...text.inputs import flag
from ...text.quoting import quoted
from ...text.report import FlatRow, Section, csv_text
from ...text.words import counted, isolated, listed
from ..quiz.homework import Homework
from ..quiz.kinds import problem_from
from ..quiz.own import question_of
from .class_exercises import ClassExercises
from .hand_ins import HandIn, read_hand_ins
from .key import read_key
from .marks import (
    COLUMNS,
    Marks,
    Score,
    drill_scores,
    drills_of,
    grades_table,
    in_order,
    paper_set_by,
    quiz_answers,
    saved_marks,
    saved_papers,
    score_rows,
    scores_of,
)
from .matching import Matching, Work
from .roster import Roster, sender_of
from .upload import Upload, columns_for

_HARDEST_SHOWN = 10


class Grading:
    """All that a `Gradebook` shows, which the command `bj-teacher grade` needs too."""

    def __init__(
        self, place: str | os.PathLike[str], key: object, roster: str | os.PathLike[str] | None
    ) -> None:
        self._key = None if key is None else read_key(key)
        self._roster = None if roster is None else Roster(roster)
        hand_ins = read_hand_ins(place)
        matching = Matching(hand_ins, self._roster)
        self._problems = matching.problems
        self.marked = [(work, self._mark(work)) for work in matching.works]
        self.exercises = ClassExercises(matching.works, self._key, self._problems)
        self._scores = [
            (work, scores_of(marks, self.exercises.of(work))) for work, marks in self.marked
        ]
        self._out_of = self._key.lengths() if self._key else self._usual_lengths()
        self.rows = in_order(
            row for work, scores in self._scores for row in self._rows_of(work, scores)
        )
        self.problems = self._every_problem(hand_ins)

        works, students = matching.works, self._roster.students if self._roster else []
        sent = {s for each in hand_ins if self._roster for s in self._roster.senders_of(each.name)}
        present = sent | {work.student for work in works}
        self.absent = [s.name for s in students if not (s in present or s.is_a_test_account)]
        self.late = [
            work.name for work in works if any(sender_of(file).late for file in work.files)
        ]
        self.unmatched = [work.name for work in works if self._roster and not work.student]

    def _mark(self, work: Work) -> dict[str, Marks]:
        if self._key is None:
            return saved_marks(work.learner)
        found = {name: self._mark_by(quiz, work) for name, quiz in self._key.quizzes.items()}
        return {name: marks for name, marks in found.items() if marks.tried}

    def _mark_by(self, homework: Homework, work: Work) -> Marks:
        answers = quiz_answers(work.learner, homework.name)
        paper = paper_set_by(homework, answers)
        changes = dict(paper.changes)
        for each in answers:
            # Dealing a question again is slow, so only the first of each kind is checked.
            is_first = each.slot is not None and not each.slot.own and each.slot.nth == 1
            if is_first and each.seed and not homework.dealt(each.facts, each.rules, each.seed):
                changes[each.id] = None
        marks = Marks(answers, paper._replace(changes=changes))

        # A student who has opened the corrected quiz has had the same answers set aside.
        theirs = saved_papers(work.learner).get(homework.name, paper)
        lost = {each.id for each in marks.set_aside} - {
            each.id for each in Marks(answers, theirs).set_aside
        }
        never_asked = marks.answered < paper.length and theirs.length != paper.length
        if lost or never_asked:
            why = (
                f"{counted(len(lost), 'answer')} did not count"
                if lost
                else f"it had {theirs.length}, and the key has {paper.length}"
            )
            self._problems[work.files[0]].append(
                f"its questions for {quoted(homework.name)} are not the ones set: {why}"
            )
        return marks

    def _usual_lengths(self) -> dict[str, int]:
        """With no key: a quiz's length in most hand-ins, and every exercise that anyone tried."""
        quizzes = defaultdict(list)
        for _, marks in self.marked:
            for title, each in marks.items():
                quizzes[title].append(each.paper.length)
        lengths = Counter({title: mode(each) for title, each in quizzes.items()})
        return lengths + Counter(title for title, _ in self.exercises.tasks)

    def _rows_of(self, work: Work, scores: dict[str, Score]) -> list[FlatRow]:
        # A student's own file does not know of the exercises that they never tried.
        for title in scores.keys() & {title for title, _ in self.exercises.tasks}:
            scores[title] = scores[title]._replace(questions=self._out_of[title])
        drills = {} if self._key else drill_scores(work.learner)
        return score_rows(work.name, scores) + score_rows(work.name, drills)

    def _every_problem(self, hand_ins: list[HandIn]) -> dict[str, str]:
        found = {}
        for name, learners, problem in hand_ins:
            problems = [problem] if problem else []
            titles = {
                answer.title
                for each in learners.everyone()
                for answer in each.answers
                if not (self._key and answer.is_drill)
            }
            titles |= {tried.title for each in learners.everyone() for tried in each.solutions}
            if not problem and not (titles & self._out_of.keys() if self._key else titles):
                to = f" to {listed(list(map(quoted, self._out_of)), 'or')}" if self._key else ""
                problems.append(f"not graded, because it has no answers{to}")
            if problems := problems + self._problems.get(name, []):
                found[name] = "; ".join(problems)
        return found

    def hardest(self) -> list[FlatRow]:
        results: dict[tuple[str, str], list[bool]] = defaultdict(list)
        for work, marks in self.marked:
            for title, each in marks.items():
                for slot, tried in each.tried.items():
                    results[title, slot.topic].append(tried.right)
            for title, answers in {} if self._key else drills_of(work.learner).items():
                for answer in answers:
                    results[title, answer.facts["kind"]].append(answer.right)
            for title, tasks in self.exercises.of(work).items():
                for task, best in tasks.items():
                    results[title, task].append(best.passed)
        ranked = sorted(results.items(), key=lambda item: sum(item[1]) / len(item[1]))
        return [
            {"quiz": quiz, "question": question, "right": sum(each), "answered": len(each)}
            for (quiz, question), each in ranked
        ]

    def answers(self) -> list[FlatRow]:
        rows: list[FlatRow] = []
        for work, marks in self.marked:
            for title, each in marks.items():
                for slot in self._key.quizzes[title].slots if self._key else each.tried:
                    row: FlatRow = {"student": work.name, "quiz": title, "question": slot.topic}
                    row |= {"asked": "", "answer": "", "right": False, "tries": 0}
                    if tried := each.tried.get(slot):
                        last = tried.answers[-1]
                        row["asked"] = " ".join(
                            repr(question_of(problem_from(tried.facts, last.rules))).split()
                        )
                        row |= {
                            "answer": last.typed,
                            "right": tried.right,
                            "tries": len(tried.answers),
                        }
                    rows.append(row)
        return in_order(rows + self.exercises.answers())

    def csv(
        self, *, points: object = None, column: object = None, replace: object, quiz: object = None
    ) -> tuple[str, list[str]]:
        """The file's text, and what to tell the teacher about it."""
        if self._roster is None:
            if (points, column, quiz) != (None, None, None) or replace:
                raise ValueError(
                    "points, column, quiz and replace are for an upload. Give a roster."
                )
            return csv_text([COLUMNS, *(list(row.values()) for row in self.rows)]), []
        upload, titles = Upload(self._roster, flag(replace, "replace")), self._to_upload(quiz)
        if len(titles) > 1 and (column is not None or self._roster.is_a_worksheet):
            raise ValueError(
                f"One column cannot take {listed(list(map(quoted, titles)))}. "
                "Choose one with --quiz, or quiz= in Python."
            )
        for title in titles:
            right = {
                work.student: scores[title].right
                for work, scores in self._scores
                if work.student and title in scores
            }
            upload.add(title, right, self._out_of[title], column, points)
        return upload.text(), upload.notes

    def save(self, path: str | os.PathLike[str], text: str) -> None:
        if (file := Path(path).expanduser()).suffix.lower() != ".csv":
            raise ValueError(f"The grades are CSV, so give a name that ends in .csv, not {path}.")
        if self._roster and file.exists() and file.samefile(self._roster.path):
            raise ValueError(f"{path} is your export. Save the upload under another name.")
        write_whole(file, text, self.encoding)

    @property
    def encoding(self) -> str:
        """A roster's own, so that its names go back as they came. Excel needs UTF-8 marked."""
        return self._roster.encoding if self._roster else "utf-8-sig"

    def _to_upload(self, quiz: object) -> list[str]:
        """With no key, a hand-in may also have lessons, which were not set."""
        titles = list(self._out_of)
        if quiz is not None:
            if quiz not in titles:
                known = listed(list(map(quoted, titles))) if titles else "none"
                raise ValueError(f"There is no quiz called {quoted(quiz)}. There are: {known}.")
            return [str(quiz)]
        if self._key or not self._roster:
            return titles
        return [title for title in titles if columns_for(title, self._roster)] or sorted(titles)

    def remarks(self) -> list[Section]:
        sections, lines = self.exercises.remarks(), []
        if hardest := self.hardest()[:_HARDEST_SHOWN]:
            sections.append(
                Section(["The hardest questions:"], grades_table(hardest, list(hardest[0])))
            )
        groups = {"Absent": self.absent, "Late": self.late, "Not matched": self.unmatched}
        lines += [
            f"{what}: {'; '.join(map(isolated, names))}." for what, names in groups.items() if names
        ]
        if self.unmatched and self._roster and not self._roster.is_unicode:
            lines.append(
                f"{self._roster.path.name} is not in Unicode, so its names may have been misread. "
                'That may be why work is not matched. Save it as "CSV UTF-8", and grade again.'
            )
        problems = [f"{isolated(name)}: {why}." for name, why in self.problems.items()]
        return sections + [Section(each) for each in (lines, problems) if each]
