"""Grading 600 hand-ins of 100 answers, of every kind."""

import tempfile
from pathlib import Path

from bj_widget import Rules
from bj_widget.teaching.quiz.kinds import KINDS_OF_QUESTION
from bj_widget.teaching.sitting import Sitting

from .timing import in_a_new_process, report

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for student in range(600):
            save = Path(folder) / f"{student}.txt"
            options = {"questions": 100, "name": "all", "student": f"{student}", "save": save}
            sitting = Sitting(list(KINDS_OF_QUESTION), rules=Rules(), **options)
            while problem := sitting.problem():
                sitting.answer(problem.choices[0] if problem.choices else "1")
        report("grading", in_a_new_process(f"bj_widget.gradebook({folder!r})", runs=1))
