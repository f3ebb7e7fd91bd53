"""Quizzes and drills that save, and the file that they save in."""

import json
import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

from bj_widget import Drill, basic_strategy, gradebook, progress
from bj_widget.teaching import journal, learners

from .learner import FILE, download, press, scores, sit

HERE = Path(__file__).parent
pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def test_the_first_version_of_the_file_opens_for_ever():
    assert scores(progress(HERE / "progress-version-1.txt").rows()) == [
        ("Zoë", "drill: count", 1, 2),
        ("Zoë", "drill: index plays", 2, 2),
        ("Zoë", "drill: soft", 1, 2),
        ("Zoë", "drill: true count", 1, 2),
        ("Zoë", "every kind", 5, 10),
    ]


def test_the_second_version_of_the_file_opens_for_ever():
    assert scores(progress(HERE / "progress-version-2.txt").rows()) == [
        ("Bo", "homework 1", 0, 1),
        ("Zoë Smith", "drill: soft", 1, 1),
        ("Zoë Smith", "homework 1", 3, 3),
    ]


def test_the_third_version_of_the_file_opens_for_ever():
    assert scores(progress(HERE / "progress-version-3.txt").rows()) == [
        ("Ann", "homework 1", 1, 2),
        ("Bo", "homework 1", "sealed", 1),
    ]


def test_each_student_has_their_own_cards_and_has_them_again():
    def cards(**options):
        quiz = sit("", save=False, **options)
        return [(str(quiz.question.hand), quiz.answer(1)) for _ in range(4)]

    assert cards(student="Ann") == cards(student="ann") != cards(student="Bo")
    assert cards(student="Ann") != cards(student="Ann", name="week 2")
    assert not FILE.exists()


def test_a_quiz_resumes_and_extra_practice_leaves_the_score():
    first = sit("+-")
    with pytest.raises(ValueError, match="cannot be read"):
        first.answer("um")
    assert (sit("").question.hand, sit("").answered) == (first.question.hand, 2)
    quiz = sit("++")
    assert (quiz.question, quiz.right) == (None, 3)
    quiz.practise()
    quiz.answer(quiz.question.hand.total)
    assert (quiz.question, quiz.right, quiz.answered) == (None, 3, 4)
    assert scores(progress().rows()) == [("", "week 1", 3, 4)]


def test_a_name_claims_the_answers_before_it_and_another_starts_afresh():
    quiz = sit("+")
    quiz.student = "Ann"
    assert (sit("").student, sit("").answered) == ("Ann", 1)
    quiz.student = "Bo"
    assert quiz.answered == 0


def test_a_drill_remembers_its_score_and_its_misses():
    drill = Drill(focus="soft", seed=1, save=True)
    for right in (True, False, False):
        best = basic_strategy()(drill.game.turn)
        drill.play(best if right else "stand" if best == "hit" else "hit")
        drill.deal()
    before, again = drill.review(), Drill(focus="soft", save=True)
    after = again.review()
    assert (after.decisions, after.right, after.result) == (3, 1, before.result)
    assert after.given_up == pytest.approx(before.given_up)
    assert again._practice._schedule.missed() == drill._practice._schedule.missed() != []
    assert "Weakest hands: soft" in repr(progress())
    assert ">0/1<" in progress()._repr_html_()


def test_a_file_cut_short_anywhere_loses_only_its_last_line():
    sit("+-")
    whole = FILE.read_bytes()
    for cut in range(1, len(whole) - 1, 7):
        FILE.write_bytes(whole[:cut])
        with warnings.catch_warnings(action="ignore"):
            kept = sit("").answered
            sit("+")
            assert (kept, sit("").answered) == (cut >= whole.index(b"\n"), kept + 1)


def test_a_damaged_line_costs_only_itself():
    sit("+++")
    lines = FILE.read_bytes().splitlines(keepends=True)
    FILE.write_bytes(lines[0] + lines[1].replace(b"totals", b"\xff\0") + lines[2])
    with pytest.warns(UserWarning, match="1 damaged line, starting at line 2"):
        assert sit("").answered == 2


@pytest.mark.parametrize(("text", "why"), [('{"bj_progress": 4}\n', "newer"), ("Notes", "not a")])
def test_a_newer_or_a_foreign_file_is_left_as_it_is(text, why):
    FILE.write_text(text)
    for use in (lambda: sit("+"), progress, lambda: Drill(save=True)):
        with pytest.raises(ValueError, match=why):
            use()
    assert FILE.read_text() == text


def in_another_process(code):
    start = "from tests.teaching.test_records import *\n"
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    return subprocess.Popen([sys.executable, "-Bc", start + code], env=environment)


def test_two_notebooks_at_once_lose_nothing():
    both = [in_another_process(f"sit('+' * 300, questions=300, name='{n}')") for n in "ab"]
    assert [process.wait() for process in both] == [0, 0]
    assert scores(progress().rows()) == [("", "a", 300, 300), ("", "b", 300, 300)]


def test_a_full_disk_loses_nothing_and_what_waited_is_saved_later():
    sit("+")
    code = f"""import resource as r
quiz = sit("")
r.setrlimit(r.RLIMIT_FSIZE, ({FILE.stat().st_size + 50}, -1))
with pytest.warns(UserWarning, match="not being saved"):
    quiz.answer(1)
r.setrlimit(r.RLIMIT_FSIZE, (-1, -1))
quiz.answer(1)"""
    assert in_another_process(code).wait() == 0
    with pytest.warns(UserWarning, match="1 damaged line"):
        assert sit("").answered == 3


def test_lines_that_are_written_twice_count_once():
    drill = Drill(seed=1, save=True)
    drill.stand()
    FILE.write_bytes(FILE.read_bytes() * 2)
    assert [row["answered"] for row in progress().rows()] == [1]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
@pytest.mark.parametrize("cut", [7, 8])
def test_a_file_that_an_editor_saved_and_that_was_cut_spoils_no_later_answer(encoding, cut):
    sit("++")
    FILE.write_bytes(FILE.read_text().encode(encoding)[:-cut])
    with pytest.warns(UserWarning, match="1 damaged line"):
        assert sit("++").right == progress().rows()[0]["right"] == 3


def test_a_download_of_over_5_mb_loads_and_is_graded():
    Drill(seed=1, save="drilled").stand()
    line = json.loads(Path("drilled").read_text()) | {"student": "Ann"}
    FILE.write_text("".join(json.dumps(line | {"id": str(n)}) + "\n" for n in range(25_000)))
    file = download(sit("", student="Ann"), "in/ann.txt")
    assert file.stat().st_size > 5_000_000
    sit("", save="elsewhere").load(file)
    assert scores(progress("elsewhere").rows()) == scores(gradebook("in").rows())
    assert progress("elsewhere").rows()[0]["answered"] == 25_000


def test_a_download_that_could_not_be_loaded_is_not_written(monkeypatch):
    monkeypatch.setattr(journal, "LARGEST_FILE", 100)
    assert "could not be loaded again" in press(sit("+", student="Ann"), "download")


def test_many_quizzes_read_the_file_once(monkeypatch):
    sit("++", save="other")
    Path("other").rename(FILE)
    read = []
    read_line = learners.read_line
    monkeypatch.setattr(learners, "read_line", lambda line: read.append(line) or read_line(line))
    quizzes = [sit("") for _ in range(20)]
    assert (len(read), quizzes[-1].right) == (2, 2)


def test_a_host_that_will_not_keep_the_file_is_pointed_out(monkeypatch):
    assert "before you leave" not in sit("")._page["html"]
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "google.colab", sys)
        assert "Colab deletes" in sit("")._page["html"]
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert "gone after a reload" in sit("")._page["html"]


def test_where_nothing_can_be_written_it_plays_and_says_so():
    Path("locked").touch()  # A file in place of the folder, since permissions do not stop root.
    with pytest.warns(UserWarning, match="not being saved"):
        quiz = sit("+", save="locked/progress.txt")
    assert (quiz.right, "not being saved" in quiz._page["html"]) == (1, True)
