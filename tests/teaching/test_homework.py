"""A teacher's own homework: correcting it, and questions that are functions."""

import random
import sys

import pytest

from bj_widget import Question, Quiz, Rules, gradebook

from ..browser.notebook import write_notebook
from .learner import FILE, download, press, scores

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

A, B, C = Question("A?", 1), Question("B?", 2), Question("C?", 3)


def homework(*topics, **options):
    return Quiz(*topics, **{"name": "hw", "student": "Ann"} | options)


def answered(quiz, *answers):
    for answer in answers:
        quiz.answer(answer)
    return quiz


def aces(rng):
    decks = rng.randint(1, 1000)
    return Question(f"How many aces are in {decks} decks?", 4 * decks, hint="Count one deck.")


@pytest.mark.parametrize(
    ("corrected", "score", "asks"),
    [
        ([A, Question("B?", 9), C], (3, 3), None),
        ([A, C], (2, 2), None),
        ([C, A, B], (2, 3), None),
        ([Question("New?", 0), A, B, C], (2, 3), "New?"),
        ([A, Question("Other?", 9), C], (2, 2), "Other?"),
        ([A, Question("Reworded?", 9, id="B?"), C], (3, 3), None),
    ],
)
def test_a_correction_keeps_just_the_answers_that_still_apply(corrected, score, asks):
    answered(homework(A, B, C), 1, 9, 3)
    row = [("Ann", "hw", *score)]
    assert scores(gradebook(".", key=homework(*corrected, save=False)).rows()) == row
    quiz = homework(*corrected)
    assert (quiz.right, quiz.answered, quiz.question and quiz.question.text) == (*score, asks)
    assert scores(gradebook(download(quiz, "in/ann.txt").parent).rows()) == row


def test_generated_questions_stay_when_one_is_put_before_them():
    quiz = homework("totals", "count", questions=4)
    answered(quiz, quiz.question.hand.total, 40)
    quiz = answered(homework(A, "totals", "count", questions=5), 1)
    book = gradebook(".", key=quiz)
    assert (scores(book.rows()), book.problems) == ([("Ann", "hw", 2, 3)], {})


@pytest.mark.parametrize("theirs", [[Question("Easy?", 1), B], [B]])
def test_a_hand_in_whose_questions_are_not_the_ones_set_is_named(theirs):
    answered(homework(*theirs), *[1, 2][-len(theirs) :])
    book = gradebook(".", key=homework(A, B, save=False))
    assert book.rows()[0]["right"] == 1
    assert "not the ones set" in book.problems[FILE.name]


def test_a_function_gives_each_student_their_own_numbers_with_a_hint_and_tries():
    texts = set()
    for student, wrong_tries in [("Ann", 0), ("Bo", 1), ("Cy", 2)]:
        quiz = homework(aces, student=student, tries=2)
        texts.add(text := quiz.question.text)
        assert "Count one deck." not in quiz._page["html"]
        assert "Count one deck." in press(quiz, "hint")
        answered(quiz, *[1] * wrong_tries)
        if homework(aces, student=student, tries=2).question:
            quiz.answer(4 * int(text.split()[-2]))
    book = gradebook(".", key=quiz)
    assert len(texts) == 3
    assert book.hardest() == [{"quiz": "hw", "question": "aces", "right": 2, "answered": 3}]
    assert [(row["right"], row["tries"]) for row in book.answers()] == [(1, 1), (1, 2), (0, 2)]


def test_a_function_that_cannot_be_dealt_again_is_refused():
    with pytest.raises(ValueError, match="different questions for one seed"):
        homework(lambda rng: Question("How many?", random.random()))


def test_a_notebook_is_run_as_the_key_and_saves_nothing(tmp_path):
    answered(homework(Question("A?", 5), save="ann.txt"), 1)
    (tmp_path / "key").mkdir()
    code = [
        "%pip install x\nfrom bj_widget import *",
        'Quiz(Question("A?", 1), name="hw").answer(1)',
    ]
    write_notebook(tmp_path / "key/hw.ipynb", code)
    book = gradebook(".", key="key/hw.ipynb")
    assert scores(book.rows()) == [("Ann", "hw", 1, 1)]
    assert not list(tmp_path.rglob(FILE.name))


def test_a_key_is_run_as_jupyter_would_run_it(tmp_path):
    answered(homework(Question("Of 200, what\n% is 50?", 25), save="ann.txt"), 25)
    code = [
        "%%html\n<b>Week 1</b>",
        "try:\n    from bj_widget import *\nexcept ImportError:\n    %pip install bj-widget",
        "%matplotlib inline",
        '%%time\nquiz = Quiz(Question("""Of 200, what\n% is 50?""", 25), name="hw")',
    ]
    write_notebook(tmp_path / "hw.ipynb", code)
    main = sys.modules["__main__"]
    assert scores(gradebook(".", key="hw.ipynb").rows()) == [("Ann", "hw", 1, 1)]
    assert sys.modules["__main__"] is main
    write_notebook(tmp_path / "hw.ipynb", [*code, "def"])
    with pytest.raises(ValueError, match=r"code cell 5 .* SyntaxError"):
        gradebook(".", key="hw.ipynb")


@pytest.mark.parametrize(
    ("key", "tolerance", "right", "wrong", "asked_again"),
    [
        ("46%", 1, ["46", "45.2%", "0.47", "46 percent"], ["99%", "48"], ["many"]),
        ("0.5%", 0, ["0.5%", "0.005"], ["5%"], ["0.5"]),
        ("double", 0, ["double down", "Double."], ["hit"], []),
        ("3:2", 0, ["3 to 2", "3 : 2"], ["6:5"], ["1.5"]),
        ("15 dollars", 0, ["$15", "15", "won $15"], ["lost $15"], []),
        (1 / 13, 0, ["0.0769", "1/13", "7.69%", "4 of 52"], ["0.08", "0.0768"], ["7.69"]),
        (128 / 2652, 0, ["2*4/52*16/51", "4.83e-2"], ["4/52*16/51"], ["9**9**9", "1e999999"]),
        ("soft 17", 0, ["17 soft", "Soft 17"], ["hard 17"], []),
    ],
)
def test_a_teachers_key_is_read_as_people_answer(key, tolerance, right, wrong, asked_again):
    def quiz():
        return Quiz(Question("What?", key, tolerance=tolerance), save=False)

    assert [each for each in right + wrong if answered(quiz(), each).right] == right
    for each in asked_again:
        with pytest.raises(ValueError, match=r"\w"):
            quiz().answer(each)


def test_a_long_key_is_shown_to_three_figures():
    assert "is 0.0769, not 1" in repr(answered(Quiz(Question("What?", 1 / 13), save=False), 1))


def test_a_quiz_repeats_no_question_while_it_has_others():
    for student in range(20):
        quiz, hands = Quiz("dealer", student=str(student), save=False), set()
        while quiz.question:
            hands.add(tuple(sorted(card.value for card in quiz.question.dealer)))
            quiz.answer("Hit")
        assert len(hands) == 10


def test_a_question_shows_the_rule_that_its_answer_turns_on():
    quiz, texts = Quiz("payouts", rules=Rules(blackjack_pays="6:5"), questions=30, save=False), []
    while quiz.question:
        if len(hand := quiz.question.hand) == 2 and hand.total == 21:
            texts.append(quiz.question.text)
        quiz.answer(0)
    assert texts
    assert all("6 to 5" in text for text in texts)


def test_a_correction_that_reopens_questions_says_which_answer_was_wrong():
    answered(homework(A, B, tries=2), 1, 2)
    quiz = homework(Question("A?", 5), Question("B?", 6), tries=2)
    assert "It is not 1. You have 1 try left." in quiz._page["html"]
    assert "✓ 5 is right." in press(quiz, "answer", "5")
    assert "It is not 2. You have 1 try left." in press(quiz, "next")
