"""Grading a zip of 600 hand-ins of 100 answers, and opening 20 quizzes on 5,000 answers."""

import shutil
import tempfile
from pathlib import Path

from bj_widget import Rules
from bj_widget.teaching.homework import KINDS_OF_QUESTION, Homework
from bj_widget.teaching.journal import Recorder

from .timing import in_a_new_process, report

KINDS = list(KINDS_OF_QUESTION)


def hand_in(student):
    homework = Homework(KINDS, 100, "all", Rules(), 1)
    recorder, asked = Recorder(False, student), []
    for question_id in homework.question_ids:
        question, seed = homework.deal(question_id, student, asked)
        asked.append(question._facts)
        answer = question.choices[0] if question.choices else "1"
        recorder.add_answer(
            question._facts, Rules(), answer, quiz="all", of=100, nth=question_id.nth, seed=seed
        )
    return recorder.download()[1]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch) / "class").mkdir()
        for student in range(600):
            (folder / f"{student}.txt").write_text(hand_in(f"{student}"))
        zipped = shutil.make_archive(folder, "zip", folder)
        key = f"bj_widget.Quiz(*{KINDS}, questions=100, name='all', save=False)"
        report("grading", in_a_new_process(f"bj_widget.gradebook({zipped!r})", runs=1))
        report("by a key", in_a_new_process(f"bj_widget.gradebook({zipped!r}, key={key})", runs=1))

        long = Path(scratch) / "long.txt"
        long.write_bytes(b"".join((folder / f"{n}.txt").read_bytes() for n in range(50)))
        opening = f"[bj_widget.Quiz('totals', name=str(n), save={str(long)!r}) for n in range(20)]"
        report("twenty quizzes", in_a_new_process(opening, runs=3))
