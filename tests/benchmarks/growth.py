"""How much longer ten times the work takes: a long quiz, a large class, and a year's practice."""

import json
import tempfile
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from bj_widget import Hand, Quiz

from .timing import in_a_new_process

CARDS = [rank + suit for rank in [*"A23456789JQK", "10"] for suit in "shdc"]
VEGAS = {"hit_soft_17": True, "peek": True, "double_on": "any", "split_on": "value"}
VEGAS |= {"surrender": True, "insurance": True, "reshuffle_below": "0.25"}
VEGAS |= {"min_bet": "10", "max_bet": "5000"}


def lines_of(student, answers):
    """A drill's answers over a year, in version 2, so that older commits can read them too."""
    random, start = Random(student), datetime.now(UTC) - timedelta(365)
    for number in range(answers + 1):
        when = start + timedelta(365 * number / answers)
        line = {"bj_progress": 2, "id": f"{student} {number}", "time": when.isoformat()}
        line |= {"order": when.timestamp(), "learner": student, "student": student}
        while (hand := Hand(cards := " ".join(random.sample(CARDS, 2)))).total == 21:
            pass
        if number:  # The first line says who is working.
            question = {"kind": "best move", "hand": cards, "dealer": random.choice(CARDS)}
            line |= {"drill": "all", "net": 0, "rules": VEGAS, "question": question}
            line["answer"] = "hit" if hand.total < 17 else "stand"
        yield json.dumps(line) + "\n"


@contextmanager
def a_years_practice(answers):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "progress.txt").write_text("".join(lines_of("Ann", answers)))
        yield file


def quiz(questions):
    quiz, start = Quiz("totals", questions=questions, save=False), time.perf_counter()
    while quiz.question:
        quiz.answer(quiz.question.hand.total)
    return time.perf_counter() - start


def grading(students):
    with tempfile.TemporaryDirectory() as folder:
        for student in map(str, range(students)):
            Path(folder, f"{student}.txt").write_text("".join(lines_of(student, 10)))
        return in_a_new_process(f"{WARM_UP}; repr(bj_widget.gradebook({folder!r}))", runs=3)


def own_progress(answers):
    with a_years_practice(answers) as file:
        return in_a_new_process(f"{WARM_UP}; repr(bj_widget.progress({str(file)!r}))", runs=3)


WARM_UP = "bj_widget.gradebook, bj_widget.progress; start = time.perf_counter()"

if __name__ == "__main__":
    for work, size in [(quiz, 1000), (grading, 6000), (own_progress, 30_000)]:
        tenth, whole = work(size // 10), work(size)
        print(f"{work.__name__} of {size:,}: {whole:.1f} s, {whole / tenth:.1f} times a tenth's")
