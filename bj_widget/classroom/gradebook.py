"""A class's marks, from the files that it handed in, and all that a teacher must be told."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mode
from typing import Any

from ..analysis.chart import Chart
from ..teaching.homework import question_from
from ..teaching.marks import (
    COLUMNS,
    Marked,
    Score,
    drill_rows,
    drills_of,
    edge_in,
    grades_table,
    in_order,
    saved_scores,
)
from ..text.files import write_whole
from ..text.inputs import flag
from ..text.notices import say
from ..text.reports import FlatRow, Report, Section, csv_text
from ..text.words import counted, did_you_mean, isolated, listed, quoted
from .hand_ins import HandIn, HandIns
from .key import GATHERED, GradesItself, Key
from .roster import Roster, Upload, sender_of

_HARDEST_SHOWN = 10
_THEIR_WORD = (
    "Grading runs no code, so each pass in a programming exercise is as the student's own computer "
    "reported it. You can read their code in answers(). Only a strategy is marked again here."
)


class Gradebook(Report):
    """Each student's score in each quiz. Made by `gradebook`.

    problems   {file: what was wrong with it}; whatever could be read of it is still graded
    absent     those on the roster who handed nothing in
    late       those whose hand-in Canvas marked as late
    unmatched  those whose work could not be matched to the roster; it is not in the upload
    lowered    those who had an answer right until the key was corrected
    answers_in_view  those who answered a question in a copy that was not sealed
    """

    def __init__(
        self, place: str | os.PathLike[str], key: Key | None, roster: Roster | None
    ) -> None:
        self._key, self._roster, found = key, roster, HandIns(place, roster)
        self._problems = found.problems
        self._scores = {hand_in: self._mark(hand_in) for hand_in in found.hand_ins}
        if key:
            self._name_the_files_with_no_marks(key)
        self._tasks = self._tasks_set()
        self._lengths = key.lengths if key else self._usual_lengths()
        self._rows = in_order(row for each in found.hand_ins for row in self._rows_of(each))
        self.problems = {
            file: "; ".join(why) for file, why in sorted(self._problems.items()) if why
        }
        self.absent = [student.name for student in found.absent]
        self.late = [h.name for h in found.hand_ins if any(sender_of(f).late for f in h.files)]
        self.unmatched = [each.name for each in found.hand_ins if roster and not each.student]
        self.lowered = _names(h for h, score in self._each() if score.lowered())
        self.answers_in_view = _names(h for h, s in self._each() if key and s.had_answers_in_view)

    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for each student and quiz, ready for `pandas.DataFrame`.

        The keys are student, quiz, right, answered, questions and last_answer.
        """
        return [row.copy() for row in self._rows]

    def answers(self) -> list[dict[str, Any]]:
        """A flat dict for each student and question, with what was asked and the last answer.

        The keys are student, quiz, question, asked, answer, right and tries. For an exercise, the
        answer is the code of the best try.
        """
        rows = []
        for hand_in, score in self._each():
            quiz = self._key and self._key.quizzes.get(score.title)
            for question_id in quiz.question_ids if quiz and score.questions else score.questions:
                marked = score.questions.get(question_id)
                rows.append(_answer_row(hand_in, score.title, question_id.topic, marked))
        for hand_in, scores in self._scores.items():
            for title, task in self._tasks:
                marked = scores[title].exercises.get(task) if title in scores else None
                rows.append(_answer_row(hand_in, title, task, marked))
        return in_order(rows)

    def hardest(self) -> list[dict[str, Any]]:
        """A flat dict for each kind of question, and for each of your own, with the hardest first.

        The keys are quiz, question, right and answered.
        """
        results: dict[tuple[str, str], list[bool]] = defaultdict(list)
        for _, score in self._each():
            for question_id, marked in score.questions.items():
                results[score.title, question_id.topic].append(bool(marked.right))
            for task, marked in score.exercises.items():
                results[score.title, task].append(bool(marked.right))
        for hand_in in () if self._key else self._scores:
            for title, attempts in drills_of(hand_in.learner).items():
                for each in attempts:
                    results[title, each.facts["kind"]].append(each.right)
        ranked = sorted(results.items(), key=lambda item: sum(item[1]) / len(item[1]))
        return [
            {"quiz": quiz, "question": question, "right": sum(each), "answered": len(each)}
            for (quiz, question), each in ranked
        ]

    def charts(self, name: str | None = None) -> dict[str, Chart]:
        """Each student's best chart in the strategy exercise of that name, for `tournament`."""
        by_title: dict[str, dict[str, Chart]] = defaultdict(dict)
        for hand_in, title, marked in self._strategies():
            # A roster may have two students of one name.
            who = hand_in.name + f" ({hand_in.files[0]})" * (hand_in.name in by_title[title])
            by_title[title][who] = marked.facts["chart"]
        if not by_title:
            raise ValueError('No hand-in has a chart. They come from Exercise("strategy").')
        if name is None and len(by_title) == 1:
            (name,) = by_title
        if name not in by_title:
            raise ValueError(
                f"Give the name of a strategy exercise, not {quoted(name)}."
                f"{did_you_mean(str(name), by_title)} "
                f"The hand-ins have {listed(list(map(quoted, by_title)))}."
            )
        return by_title[str(name)]

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        points: float | None = None,
        column: str | None = None,
        replace: bool = False,
        quiz: str | None = None,
    ) -> None:
        """Write the rows as CSV. With a roster, write a file to import, and print what is in it.

        points   what the column is out of, if the roster does not say
        column   the column to fill, if none has exactly the quiz's name
        replace  overwrite marks that are already there, but for EX
        quiz     upload only the quiz of this name
        """
        if (file := Path(path).expanduser()).suffix.lower() != ".csv":
            raise ValueError(f"The grades are CSV, so give a name that ends in .csv, not {path}.")
        if self._roster and file.exists() and file.samefile(self._roster.path):
            raise ValueError(f"{path} is your export. Save the upload under another name.")
        text, notes = self._csv(points=points, column=column, replace=replace, quiz=quiz)
        # Keep a roster's own encoding. Otherwise use UTF-8 with a BOM, which Excel needs.
        write_whole(file, text, self._roster.encoding if self._roster else "utf-8-sig")
        for note in notes:
            say(note)

    # Marking

    def _mark(self, hand_in: HandIn) -> dict[str, Score]:
        learner, key, problems = hand_in.learner, self._key, self._problems[hand_in.files[0]]
        if key is None:
            scores = saved_scores(learner)
            for score in scores:
                if score.is_sealed:
                    problems.append(f"{quoted(score.title)} is sealed, so marking it needs --key")
            return {score.title: score for score in scores if not score.is_sealed}
        found: dict[str, Score] = {}
        for title in key.lengths:
            quiz, exercises = key.quizzes.get(title), key.exercises.get(title, ())
            score = Score(learner, title, quiz, exercises, check_cards=True)
            problems += _doubts_about(score, Score(learner, title))
            found |= {title: score} if score.marked else {}
        return found

    def _name_the_files_with_no_marks(self, key: Key) -> None:
        titles = listed(list(map(quoted, key.lengths)), "or")
        marked = {file for hand_in, _ in self._each() for file in hand_in.files}
        for file in {hand_in.files[0] for hand_in in self._scores} - marked:
            if not self._problems[file]:
                self._problems[file].append(f"not graded, because it has no answers to {titles}")

    def _each(self) -> Iterator[tuple[HandIn, Score]]:
        return ((h, score) for h, scores in self._scores.items() for score in scores.values())

    def _tasks_set(self) -> list[tuple[str, str]]:
        """Each exercise's name and task. With no key, they are those that anyone tried."""
        if self._key:
            return [(name, e.task) for name, tasks in self._key.exercises.items() for e in tasks]
        return list(dict.fromkeys((s.title, task) for _, s in self._each() for task in s.exercises))

    def _usual_lengths(self) -> Counter[str]:
        """With no key, a quiz is as long as it is in most hand-ins."""
        lengths: dict[str, list[int]] = defaultdict(list)
        for _, score in self._each():
            lengths[score.title] += [score.terms.length] if score.terms.length else []
        usual = Counter({title: mode(each) for title, each in lengths.items() if each})
        return usual + Counter(title for title, _ in self._tasks)

    def _rows_of(self, hand_in: HandIn) -> list[FlatRow]:
        rows = [score.row(hand_in.name) for score in self._scores[hand_in].values()]
        # A student's own file does not know of the exercises that they never tried.
        for row in rows:
            if any(title == row["quiz"] for title, _ in self._tasks):
                row["questions"] = self._lengths[str(row["quiz"])]
        return rows + ([] if self._key else drill_rows(hand_in.name, hand_in.learner))

    def _strategies(self) -> list[tuple[HandIn, str, Marked]]:
        every = ((h, s.title, marked) for h, s in self._each() for marked in s.exercises.values())
        return [each for each in every if "chart" in each[2].facts]

    # Telling the teacher

    def _csv(
        self, *, points: object, column: object, replace: object, quiz: object
    ) -> tuple[str, list[str]]:
        """The file's text, and what to say about it."""
        if self._roster is None:
            if (points, column, quiz) != (None, None, None) or replace:
                raise ValueError("points, column, quiz and replace need a roster.")
            return csv_text([COLUMNS, *(list(row.values()) for row in self._rows)]), []
        upload, titles = Upload(self._roster, flag(replace, "replace")), list(self._lengths)
        if quiz is not None:
            if quiz not in titles:
                known = listed(list(map(quoted, titles))) if titles else "none"
                raise ValueError(f"There is no quiz called {quoted(quiz)}. There are: {known}.")
            titles = [str(quiz)]
        elif not self._key:  # A hand-in may also have lessons, which were not set.
            in_the_roster = [title for title in titles if self._roster.columns_for(title)]
            titles = in_the_roster or sorted(titles)
        if len(titles) > 1 and (column is not None or self._roster.is_a_worksheet):
            raise ValueError(
                f"One column cannot take {listed(list(map(quoted, titles)))}. "
                "Choose one with --quiz, or quiz= in Python."
            )
        for title in titles:
            right = {h.student: s.right for h, s in self._each() if h.student and s.title == title}
            upload.add(title, right, self._lengths[title], column, points)
        return upload.text(), upload.notes

    def _sections(self) -> list[Section]:
        grades = Section([], grades_table(self._rows, COLUMNS), (2, 3, 4))
        return [grades if self._rows else Section(["No answers were marked."]), *self._remarks()]

    def _remarks(self) -> list[Section]:
        sections = []
        strategies = sorted(
            (title, edge_in(marked.attempts[-1]) or 0, hand_in.name, marked.right)
            for hand_in, title, marked in self._strategies()
        )
        if strategies:
            rows = [
                [isolated(who), title, f"{edge:.3%}", "yes" if passed else "no"]
                for title, edge, who, passed in strategies
            ]
            heading = ["student", "exercise", "house edge", "passed"]
            sections.append(Section(["The strategies, best first:"], [heading, *rows], (2,)))
        if len(strategies) < sum(len(score.exercises) for _, score in self._each()):
            sections.append(Section([_THEIR_WORD]))
        if hardest := self.hardest()[:_HARDEST_SHOWN]:
            table = grades_table(hardest, list(hardest[0]))
            sections.append(Section(["The hardest questions:"], table))
        groups = {
            "Absent": self.absent,
            "Late": self.late,
            "Not matched": self.unmatched,
            "Lowered by a correction to the key": self.lowered,
            "Worked with the answers in view": self.answers_in_view,
        }
        lines = [f"{what}: {'; '.join(map(isolated, who))}." for what, who in groups.items() if who]
        if self.unmatched and self._roster and not self._roster.is_unicode:
            lines.append(
                f"{self._roster.path.name} is not in Unicode, so its names may have been misread. "
                'That may be why work is not matched. Save it as "CSV UTF-8", and grade again.'
            )
        problems = [f"{isolated(name)}: {why}." for name, why in self.problems.items()]
        return sections + [Section(each) for each in (lines, problems) if each]


def _doubts_about(score: Score, their_own: Score) -> Iterator[str]:
    """Warnings where the key's questions or exercises differ from those in the student's copy."""
    title, theirs, length = quoted(score.title), their_own.terms.length, score.terms.length
    differs = f"its questions for {title} are not the ones set"
    answered = sum(marked.is_answered for marked in score.questions.values())
    # A student who has opened the corrected quiz has had the same answers set aside.
    if lost := {each.id for each in score.set_aside} - {each.id for each in their_own.set_aside}:
        yield f"{differs}: {counted(len(lost), 'answer')} did not count"
    elif theirs not in (0, length) and answered < length:
        yield f"{differs}: it had {theirs}, and the key has {length}"
    for question_id, marked in score.questions.items():
        if marked.is_unclear:
            yield (
                f"its answer {quoted(marked.attempts[-1].typed)} to {quoted(question_id.topic)} "
                "is marked wrong, but the key cannot tell what was meant"
            )
    for task in their_own.exercises.keys() - score.exercises.keys():
        yield (
            f"its exercise {quoted(task)} for {title} did not count, because the key has another "
            "task, other rules or a corrected solution"
        )


def _answer_row(hand_in: HandIn, title: str, question: str, marked: Marked | None) -> FlatRow:
    row: FlatRow = {"student": hand_in.name, "quiz": title, "question": question}
    if marked is None:
        return row | {"asked": "", "answer": "", "right": False, "tries": 0}
    last, asked = marked.attempts[-1], question
    if not last.is_an_exercise:
        asked = " ".join(repr(question_from(marked.facts, last.rules)).split())
    tries = len(marked.attempts)
    return row | {"asked": asked, "answer": last.typed, "right": bool(marked.right), "tries": tries}


def _names(hand_ins: Iterator[HandIn]) -> list[str]:
    """One for each hand-in, since a roster may have two students of one name."""
    return [each.name for each in dict.fromkeys(hand_ins)]


def gradebook(
    folder: str | os.PathLike[str],
    *,
    key: object = None,
    roster: str | os.PathLike[str] | None = None,
) -> Gradebook:
    """Mark every progress file in a folder or a zip, whatever they are called.

    key     your own `Quiz` or `Exercise`, a list of them, or the path of a notebook, which is then
            run. The marks are by its questions and answers. Sealed work needs one.
    roster  the path of your gradebook's export, for `save` to make an upload from

    Nothing in a hand-in is ever run.
    """
    if GATHERED.get() is not None:
        raise GradesItself
    return Gradebook(folder, None if key is None else Key(key), Roster(roster) if roster else None)
