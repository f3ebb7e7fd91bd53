"""A class's grades, from the files that it handed in."""

import os
from typing import Any

from ...analysis.charts.chart import Chart
from ...text.console import say
from ...text.report import Section, report_html, report_text
from ...text.slips import checks_keywords
from .grading import Grading
from .key import GATHERED, GradesItself
from .marks import COLUMNS, grades_table


class Gradebook:
    """Each student's score in each quiz. Made by `gradebook`.

    problems   {file: what was wrong with it}; whatever could be read of it is still graded
    absent     those on the roster who handed nothing in
    late       those whose hand-in Canvas marked as late
    unmatched  those whose work could not be matched to the roster; it is not in the upload
    """

    def __init__(self, grading: Grading) -> None:
        self._grading, self.problems = grading, grading.problems
        self.absent, self.late, self.unmatched = grading.absent, grading.late, grading.unmatched

    def rows(self) -> list[dict[str, Any]]:
        """A flat dict for each student and quiz, ready for `pandas.DataFrame`.

        The keys are student, quiz, right, answered, questions and last_answer.
        """
        return [row.copy() for row in self._grading.rows]

    def answers(self) -> list[dict[str, Any]]:
        """A flat dict for each student and question, with what was asked and the last answer.

        The keys are student, quiz, question, asked, answer, right and tries. For an exercise, the
        answer is the code of the best try.
        """
        return self._grading.answers()

    def hardest(self) -> list[dict[str, Any]]:
        """A flat dict for each kind of question, and for each of your own, with the hardest first.

        The keys are quiz, question, right and answered.
        """
        return self._grading.hardest()

    def charts(self, name: str | None = None) -> dict[str, Chart]:
        """Each student's best chart in the strategy exercise of that name, for `tournament`."""
        return self._grading.exercises.charts(name)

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
        text, notes = self._grading.csv(points=points, column=column, replace=replace, quiz=quiz)
        self._grading.save(path, text)
        for note in notes:
            say(note)

    def _sections(self) -> list[Section]:
        grades = Section([], grades_table(self._grading.rows, COLUMNS), (2, 3, 4))
        return [
            grades if self._grading.rows else Section(["No answers were found."]),
            *self._grading.remarks(),
        ]

    def __repr__(self) -> str:
        return report_text(self._sections())

    def _repr_html_(self) -> str:
        return report_html(self._sections())


@checks_keywords
def gradebook(
    folder: str | os.PathLike[str],
    *,
    key: object = None,
    roster: str | os.PathLike[str] | None = None,
) -> Gradebook:
    """Mark again every progress file in a folder or a zip, whatever they are called.

    key     your own `Quiz` or `Exercise`, a list of them, or the path of a notebook, which is then
            run. The marks are by its questions and answers, not by those in the students' files.
    roster  the path of Canvas's or Moodle's gradebook export, for `save` to fill in

    Nothing in a hand-in is ever run. It is for practice, and is no proof against cheating.
    """
    if GATHERED.get() is not None:
        raise GradesItself
    return Gradebook(Grading(folder, key, roster))
