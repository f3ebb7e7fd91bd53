"""Whose answers are whose."""

import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from bj_widget import Drill, Quiz, gradebook, progress

from .learner import FILE, download, press, scores, sit

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def begun_by(name, marks="+", **options):
    sit("", **options).student = name
    return sit(marks, **options)


def click(sheet, label, **typed):
    """Press the button whose words start so."""
    pattern = rf'data-command="([^"]*)" value="([^"]*)"[^>]*>{re.escape(label)}'
    return press(sheet, *re.search(pattern, sheet._page["html"]).groups(), **typed)


def someone_new(quiz, name):
    click(quiz, "Someone new")
    return press(quiz, "name", name)


def test_a_second_student_chooses_from_a_list_and_hands_in_only_their_own():
    quiz, other, drill = begun_by("Ann", "++"), Quiz("count"), Drill(save=True)
    drill.stand()
    assert "Ann (3 answers" in someone_new(quiz, "Bo")
    assert (quiz.answered, other.student, drill.review().decisions) == (0, "Bo", 0)
    assert "Working as <b>Bo" in other._page["html"]
    quiz.answer(1)
    assert "Ann" not in download(quiz, "in/bo.txt").read_text()
    assert scores(gradebook("in").rows()) == [("Bo", "week 1", 0, 1)]
    assert "Ann" not in repr(progress())
    assert {row["student"] for row in progress().rows()} == {"Ann", "Bo"}
    click(quiz, "Ann")
    assert (quiz.right, drill.review().decisions) == (2, 1)


def test_mending_a_name_after_someone_else_has_worked_here_keeps_ones_own_answers():
    quiz = begun_by("Anne", "++")
    someone_new(quiz, "Bo")
    quiz.answer(1)
    quiz = sit("")
    click(quiz, "Anne"), click(quiz, "Correct my name"), press(quiz, "name", "Ann")
    assert scores(progress().rows()) == [("Ann", "week 1", 2, 2), ("Bo", "week 1", 0, 1)]


@pytest.mark.parametrize(("reply", "kept"), [("They are mine", 1), ("Someone new", 0)])
def test_nameless_answers_are_claimed_only_on_a_yes(reply, kept):
    quiz = sit("+")
    click(quiz, reply), press(quiz, "name", "Ann")
    assert (quiz.student, quiz.answered) == ("Ann", kept)


@pytest.mark.filterwarnings("ignore:Your answers are not being saved")
@pytest.mark.parametrize("save", [True, "locked/progress.txt"])
def test_a_correction_keeps_the_work_and_the_cards(monkeypatch, save):
    Path("locked").touch()
    monkeypatch.setenv("JUPYTERHUB_USER", "jsmith")
    quiz = sit("+-", save=save)
    hand = quiz.question.hand
    quiz.rename("Jo Smith")
    assert (quiz.student, quiz.answered, quiz.question.hand) == ("Jo Smith", 2, hand)
    download(quiz, "in/after.txt")
    assert scores(gradebook("in").rows()) == [("Jo Smith", "week 1", 1, 2)]


def test_a_name_alone_never_joins_two_peoples_work():
    quiz = begun_by("Ann", "++")
    someone_new(quiz, "Ann")
    quiz.answer(1)
    begun_by("Bo", "+--").rename("Ann")
    quiz.load(download(begun_by("Ann", "++++", save="home"), "stick.txt"))
    marks = sorted((row["right"], row["answered"]) for row in progress().rows())
    assert marks == [(0, 1), (1, 3), (2, 2), (4, 4)]


def test_work_from_two_senders_is_marked_apart_and_pointed_out():
    first = download(begun_by("Ann", "+-", save="a"), "in/leeann_4821_990017_answers.txt")
    copier = sit("", save="b")
    copier.load(first)
    copier.rename("Bo")
    download(sit("++", save="b"), "in/ngbo_4822_990018_answers.txt")
    book = gradebook("in")
    assert scores(book.rows()) == [("Ann", "week 1", 1, 2), ("Bo", "week 1", 3, 4)]
    assert f"same learner's work is in {first.name}" in repr(book)


def test_a_download_carries_on_at_another_computer_and_comes_back():
    home = begun_by("Ann", "+-", save="home")
    school = begun_by("Bo", save="school")
    for _ in range(2):
        school.load(download(home, "stick.txt"))
    assert (school.student, school.answered) == ("Ann", 2)
    assert school.question.hand == home.question.hand
    school.answer(school.question.hand.total)
    home.load(download(school, "stick.txt"))
    assert scores(progress("home").rows()) == [("Ann", "week 1", 2, 3)]
    with pytest.raises(ValueError, match="no saved answers"):
        home.load(__file__)


def test_namesakes_are_two_rows_and_copies_are_one():
    for computer, marks in [("a", "++"), ("b", "-")]:
        download(begun_by("Ann Lee", marks, save=computer), f"in/{computer}.txt")
    Path("in/copy.txt").write_bytes(Path("in/a.txt").read_bytes())
    book = gradebook("in")
    assert [(row["right"], row["answered"]) for row in book.rows()] == [(2, 2), (0, 1)]
    assert book.problems.keys() == {"a.txt", "b.txt"}


def test_a_quiz_that_is_open_twice_marks_each_question_once():
    one, two = sit(""), sit("")
    total = one.question.hand.total
    press(one, "answer", "1")
    assert "not marked" in press(two, "answer", str(total))
    assert (two.right, two.answered) == (0, 1)
    assert scores(gradebook(".").rows())[0][2:] == (0, 1)


def test_the_first_answer_counts_though_the_clock_is_put_back(monkeypatch):
    class Yesterday(datetime):
        @classmethod
        def now(cls):
            return datetime.now() - timedelta(days=1)

    quiz = sit("-", tries=2, questions=1)
    monkeypatch.setattr("bj_widget.teaching.attempts.datetime", Yesterday)
    quiz.answer(quiz.question.hand.total)
    assert quiz.right == gradebook(".").rows()[0]["right"] == 1
    with_one_try = Quiz("totals", questions=1, name="week 1", save=False)
    assert gradebook(FILE.parent, key=with_one_try).rows()[0]["right"] == 0
