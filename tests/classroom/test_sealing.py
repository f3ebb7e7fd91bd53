"""The students' copy of a homework, from the teacher's notebook to the marks."""

import json
import re
from pathlib import Path

import pytest

from bj_widget import Question, Quiz, gradebook, progress
from bj_widget.cli import teacher

from ..browser.notebook import write_notebook
from ..teaching.learner import FILE, download, press, scores

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

START = "from bj_widget import Exercise, Question, Quiz, Rules\nrules = Rules(decks=2)"
QUESTIONS = """
SECRET_FACTOR = 7919
tens = Question("How many?", 86753, why="SECRET working", hint="Count them.")  # SECRET remark
word = Question("Which?", "secretword")
odds = Question("It pays?", "3:2", choices=["1:1", "3:2", "2:1"])

def times(rng):
    number = rng.randint(1000, 9999)
    return Question(f"Multiply {number}.", number * SECRET_FACTOR, why="SECRET method")
"""
QUIZ = 'quiz = Quiz(tens, word, odds, times, "totals", questions=5, name="hw", rules=rules)\nquiz'
EXERCISE = """
def secret_solution(cards):
    return len(cards) / 3

exercise = Exercise("A third.", "hw", solution=secret_solution, cases=[(["A"],), (["A", "5"],)])
"""
PROSE = "# Whatever else is here stays as it was.\nx   =  1"
HOMEWORK = [START, QUESTIONS, QUIZ, EXERCISE, PROSE]


def assigned(cells=HOMEWORK):
    write_notebook(Path("hw.ipynb"), cells)
    assert teacher.main(["assign", "hw.ipynb"]) == 0
    copy = json.loads(Path("for-students/hw.ipynb").read_text())
    return [cell["source"] for cell in copy["cells"]]


def opened(cells, student="Ann"):
    names = {}
    for cell in cells:
        exec(cell, names)
    names["quiz"].student = student
    return names


def answer_all(quiz, first="86753"):
    for answer in (first, "SecretWord", "3 to 2"):
        quiz.answer(answer)
    quiz.answer(int(re.search(r"\d+", quiz.question.text)[0]) * 7919)
    quiz.answer(quiz.question.hand.total + 1)


def published(cells=HOMEWORK):
    return [cell.replace("rules=rules", "rules=rules, publish_answers=True") for cell in cells]


def test_no_byte_of_the_copy_or_of_the_students_file_has_an_answer(capsys):
    cells = assigned()
    assert "Sealed 'hw': 5 questions." in capsys.readouterr().out
    assert (cells[0], cells[-1]) == (START, PROSE)
    quiz = opened(cells)["quiz"]
    pages = [press(quiz, "answer", answer) for answer in ("1", "no", "1:1", "2", "3")]
    every_byte = "".join([Path("for-students/hw.ipynb").read_text(), FILE.read_text(), *pages])
    assert not re.search(r"(?i)secret|86753|\b7919\b|[✓✗]", every_byte)
    assert "Count them." in every_byte


def test_right_and_wrong_answers_are_told_the_same():
    cells, told = assigned(), []
    for answer in ("86753", "11111"):
        FILE.unlink(missing_ok=True)
        quiz = opened(cells)["quiz"]
        seen = press(quiz, "answer", answer) + repr(quiz) + re.sub(r"\d\d+", "", repr(progress()))
        told.append((seen.replace(answer, ""), quiz.right))
    assert told[0] == told[1]


def test_an_answer_is_read_back_can_be_changed_and_the_last_counts():
    names = opened(assigned())
    quiz = names["quiz"]
    with pytest.raises(ValueError, match="cannot be read"):
        quiz.answer("lots")
    assert "saved, as 0.25." in press(quiz, "answer", "1/4")
    quiz.go_to(1)
    answer_all(quiz, first="5")
    assert "Your answer is 5." in press(quiz, "go to", "1")
    quiz.answer("86 753")
    assert not names["exercise"].check(lambda cards: 1).passed
    assert names["exercise"].check(lambda cards: len(cards) / 3).passed
    download(quiz, "in/ann.txt")
    book = gradebook("in", key="hw.ipynb")
    assert scores(book.rows()) == [("Ann", "hw", 5, 6)]
    assert (book.problems, book.answers_in_view, book.lowered) == ({}, [], [])
    assert gradebook("in").problems == {"ann.txt": "'hw' is sealed, so marking it needs --key"}
    with pytest.raises(ValueError, match="The key is your own notebook"):
        gradebook("in", key="for-students/hw.ipynb")


def test_neighbours_get_different_versions():
    cells, texts = assigned(), set()
    for student in "ABCDEFGH":
        quiz = opened(cells, student)["quiz"]
        quiz.go_to(4)
        texts.add(quiz.question.text)
    assert len(texts) >= 6


def test_publishing_shows_the_marks_and_no_later_answer_replaces_a_sealed_one():
    sealed = assigned()
    answer_all(opened(sealed)["quiz"], first="5")
    opened(sealed, "Bo")["quiz"].answer(5)
    quiz = opened(assigned(published()))["quiz"]
    assert quiz.right == 3
    assert "The answer is 86753, not 5.</b> That is too low. SECRET working" in press(quiz, "next")
    assert scores(progress().rows())[0] == ("Ann", "hw", 3, 5)

    old_copy = opened(sealed)["quiz"]
    old_copy.go_to(1)
    with pytest.raises(ValueError, match="final"):
        old_copy.answer(86753)
    opened(published(), "Bo")["quiz"].answer("secretword")
    book = gradebook(".", key="hw.ipynb")
    assert scores(book.rows()) == [("Ann", "hw", 3, 5), ("Bo", "hw", 1, 2)]
    assert book.answers_in_view == ["Bo"]


def test_a_student_is_told_that_a_sealed_question_has_changed():
    answer_all(opened(assigned())["quiz"])
    cells = [cell.replace("Multiply", "Scale up") for cell in HOMEWORK]
    assert "Question 4 has changed since you answered" in repr(opened(assigned(cells))["quiz"])
    assert gradebook(".", key="hw.ipynb").rows()[0]["right"] == 4


def test_a_corrected_key_is_told_to_the_teacher_and_the_student():
    for student, answer in [("Ann", 12), ("Bo", 16)]:
        Quiz(Question("Tens?", 12), name="hw", student=student).answer(answer)
    corrected = Quiz(Question("Tens?", 16), name="hw", student="Ann")
    assert "Question 1 has changed" in repr(corrected)
    assert "Lowered by a correction to the key: Ann." in repr(gradebook(".", key=corrected))


def test_a_module_of_answers_is_not_given_out(capsys):
    Path("bank.py").write_text("from bj_widget import Question\nTENS = Question('Tens?', 86753)")
    write_notebook(Path("hw.ipynb"), [START, "from bank import TENS", "Quiz(TENS, name='hw')"])
    assert teacher.main(["assign", "hw.ipynb", "--include", "*.py"]) == 0
    assert [path.name for path in Path("for-students").glob("[!.]*")] == ["hw.ipynb"]
    assert "bank.py: the answers come from it" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("last", "why"),
    [
        ("print(SECRET_FACTOR)", "uses `SECRET_FACTOR`"),
        ("exercise.check(secret_solution)", "uses `secret_solution`"),
        ("exercise.check(lambda cards: len(cards) / 3)", "does some of the work"),
        ("quiz.answer(86753)", "does some of the work"),
        ("Quiz(tens)", "a quiz with no name"),
        ("[Quiz(tens, name=name) for name in 'ab']", "in a loop"),
        ("Exercise('Deal.', solution=lambda r: 1, cases=[(rules,)])", "Only numbers, text"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_what_cannot_be_sealed_is_refused_by_its_cell(capsys, last, why):
    write_notebook(Path("hw.ipynb"), [*HOMEWORK, last])
    assert teacher.main(["assign", "hw.ipynb"]) == 1
    assert re.search(rf"code cell \d \(.{re.escape(last[:9])}.*{why}", capsys.readouterr().err)
    assert not Path("for-students").exists()


def test_prose_is_not_read_as_python():
    write_notebook(Path("hw.ipynb"), HOMEWORK, heading="Steps\n\n1. Deal\n    - two\n  - one")
    assert teacher.main(["assign", "hw.ipynb"]) == 0


def test_the_teachers_own_folder_is_never_written_to():
    write_notebook(Path("hw.ipynb"), HOMEWORK)
    assert teacher.main(["assign", "hw.ipynb", "-o", "."]) == 1
    assert "SECRET" in Path("hw.ipynb").read_text()


def test_a_digit_is_no_shortcut_for_a_choice_that_has_digits():
    quiz = Quiz(Question("It pays?", "3:2", choices=["1:1", "3:2", "2:1"]), save=False)
    assert "data-key" not in quiz._page["html"]


@pytest.mark.parametrize(
    ("cells", "kept"),
    [
        (["a = 86753", "a = 86754", "Quiz(Question('A?', a), name='b')"], ""),
        (
            [
                "from bj_widget import Question as Q",
                "spare = Q('Spare?', 86753)",
                "Quiz(word, name='b')",
            ],
            "",
        ),
        (
            [
                "right = 86753\noptions = [1, right]",
                "Quiz(Question('A?', 86753, choices=options), name='b')",
            ],
            "",
        ),
        (
            [
                "qs = []\ndef add(a):\n    qs.append(Question('A?', a))",
                "add(86753)",
                "Quiz(*qs, name='b')",
            ],
            "",
        ),
        (
            [
                "try:\n    import math\nexcept ImportError:\n    pass",
                "math.exp(3)",
                "Quiz(Question('A?', math.pi), name='b')",
            ],
            "math.exp(3)",
        ),
        (
            ["hand = '10 6'", "print(hand)", "Quiz(Question('A?', 86753, hand=hand), name='b')"],
            "hand = '10 6'",
        ),
    ],
)
def test_other_ways_to_write_a_homework(cells, kept):
    copy = "\n".join(assigned([*HOMEWORK, *cells]))
    assert "86753" not in re.sub(r"'choices': .*?\]", "", copy)
    assert kept in copy


def test_what_is_left_out_is_listed_and_a_tag_keeps_it(capsys):
    cells = [START, "wins = [1, 5, 9]", "Quiz(Question('Their sum?', sum(wins)), name='hw')"]
    assert cells[1] not in assigned(cells)
    assert cells[1] in capsys.readouterr().out
    notebook = json.loads(Path("hw.ipynb").read_text())
    notebook["cells"][1]["metadata"]["tags"] = ["student"]
    Path("hw.ipynb").write_text(json.dumps(notebook))
    assert teacher.main(["assign", "hw.ipynb"]) == 0
    assert cells[1] in Path("for-students/hw.ipynb").read_text()


def test_a_corrected_solution_sets_earlier_tries_aside_and_more_cases_do_not():
    opened(assigned())["exercise"].check(lambda cards: len(cards) / 3)
    longer = [cell.replace('(["A"],),', '(["A"],), ([],),') for cell in HOMEWORK]
    assert opened(assigned(longer))["exercise"].passed
    exercise = opened(assigned([cell.replace("/ 3", "/ 4") for cell in HOMEWORK]))["exercise"]
    assert "This has changed since your last try" in repr(exercise)
    assert "a corrected solution" in gradebook(".", key="hw.ipynb").problems[FILE.name]
    exercise.check(lambda cards: len(cards) / 4)
    assert gradebook(".", key="hw.ipynb").rows()[0]["right"] == 1


@pytest.mark.parametrize(("order", "right"), [((1, 0), 2), ((1,), 1), ((0,), 1)])
def test_questions_with_the_same_words_are_told_apart_by_their_choices(order, right):
    both = [
        Question("Which?", "a", choices=["a", "b"]),
        Question("Which?", "d", choices=["c", "d"]),
    ]
    quiz = Quiz.sealed(Quiz(*both, name="hw")._work.sealed(), "Ann")
    quiz.answer("a"), quiz.answer("d")
    key = Quiz(*(both[place] for place in order), name="hw", save=False)
    assert gradebook(".", key=key).rows()[0]["right"] == right


@pytest.mark.parametrize(
    ("old", "new"), [("{number}.", "{number} by 1 factor."), ('method"', 'method", id="q4"')]
)
def test_a_function_that_is_reworded_or_given_an_id_keeps_its_answers(old, new):
    answer_all(opened(assigned())["quiz"])
    assigned([cell.replace(old, new) for cell in HOMEWORK])
    assert gradebook(".", key="hw.ipynb").rows()[0]["right"] == 4
