"""Progress files as each release saved them. hand-ins/ has every kind of question and of drill."""

import shutil
from pathlib import Path

from bj_widget import Question, Quiz, gradebook, progress

from .learner import scores

HAND_INS = Path(__file__).with_name("hand-ins")


def test_version_1_opens_with_the_same_scores():
    assert scores(progress(HAND_INS / "progress-fd99448.txt").rows()) == [
        ("Bo", "every kind", 1, 3),
        ("Zoë", "chances", 2, 3),
        ("Zoë", "drill: all", 1, 3),
        ("Zoë", "drill: count", 0, 3),
        ("Zoë", "drill: hard", 0, 3),
        ("Zoë", "drill: index plays", 3, 3),
        ("Zoë", "drill: pairs", 1, 3),
        ("Zoë", "drill: soft", 2, 6),
        ("Zoë", "drill: true count", 0, 3),
        ("Zoë", "every kind", 10, 14),  # It was 9, when "draw" was wrong for "push".
        ("Zoë", "half done", 2, 4),
    ]


def test_a_quiz_begun_in_version_1_carries_on_in_the_same_file(tmp_path):
    file = shutil.copy(HAND_INS / "progress-fd99448.txt", tmp_path)
    tens = Question("How many tens are in a deck?", 16, why="Four each.")
    quiz = Quiz(tens, "totals", "dealer", questions=6, name="half done", student="Zoë", save=file)
    assert (quiz.right, quiz.answered, quiz.question.kind) == (2, 4, "dealer")
    quiz.answer("Stand" if quiz.question.dealer.total >= 17 else "Hit")
    quiz.answer(quiz.question.hand.total)
    book = gradebook(tmp_path, key=quiz)
    assert (scores(book.rows()), book.problems) == ([("Zoë", "half done", 4, 6)], {})
