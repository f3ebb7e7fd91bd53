"""Programming exercises, from a learner's try to the teacher's marks."""

import json
import re
import shutil
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pytest

from bj_widget import Chart, Exercise, Quiz, gradebook, house_edge, progress, tournament

from ..support import ROOT
from .learner import FILE
from .solutions import RIGHT, bust_chance, card_value, hand_total, my_strategy, outcome

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def said(task, function, **options):
    verdict = Exercise(task, save=False, **options).check(function)
    assert not verdict.passed
    return repr(verdict)


def one_ace_drops(cards):
    total = sum(map(card_value, cards))
    return total - 10 if total > 21 and "A" in cards else total


def by_totals_alone(player, dealer):
    mine, theirs = hand_total(player), hand_total(dealer)
    return "push" if mine == theirs == 21 else outcome(player, dealer)


def both_bust_is_a_push(player, dealer):
    return "push" if min(hand_total(player), hand_total(dealer)) > 21 else outcome(player, dealer)


def copycat(turn):
    return "hit" if turn.total < 17 else "stand"


@pytest.mark.parametrize("task", RIGHT)
def test_right_code_passes(task):
    assert Exercise(task, save=False).check(RIGHT[task]).passed


def test_right_code_may_print(capsys):
    def total(cards):
        print(cards)
        return float(hand_total(cards))

    assert Exercise("hand total", save=False).check(total).passed
    assert capsys.readouterr().out == ""


def test_a_function_that_changes_its_argument_is_told_so():
    def total(cards):
        return hand_total([cards.pop() for _ in range(len(cards))])

    assert "changes the `cards` that it is given, to []" in said("hand total", total)


def test_every_argument_is_a_copy_of_its_own():
    def apart(player, dealer):
        return None if player is dealer else outcome(player, dealer)

    assert Exercise("outcome", save=False).check(apart).passed


def test_a_function_that_remembers_is_told_so():
    seen = []

    def count(cards):
        seen.append(RIGHT["running count"](cards))
        return sum(seen)

    assert "remembers something between calls" in said("running count", count)


@pytest.mark.parametrize("task", ["card value", "strategy"])
def test_nothing_prompts_or_ends_python(task, monkeypatch):
    def asks(_):
        try:
            return input("Your move? ")
        except:  # noqa: E722
            return "stand"

    monkeypatch.setattr("builtins.input", pytest.fail)
    assert "called input()" in said(task, asks)
    assert "called exit()" in said(task, lambda _: sys.exit())
    assert "called exit()" in said(task, lambda _: exit())
    assert input is pytest.fail


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (np.array([0.1, 0.3]), [np.array([0.1, 0.1 + 0.2]), [0.1, 0.3]], [[0.1], np.zeros(2), 0.1]),
        ([{"a": (0.3,)}], [[{"a": (0.1 + 0.2,)}]], [[{"a": (0.31,)}], [{"b": (0.3,)}]]),
        (Fraction(1, 13), [1 / 13, Decimal(1) / 13], [0.077, "1/13"]),
        (1 / 13, [Fraction(1, 13)], [0]),
        (2.6e-7, [2.6000001e-7], [0, 2.7e-7]),
        (10**7, [1e7], [10**7 + 1, 1e7 + 0.5]),
    ],
)
def test_answers_to_a_teachers_task_are_compared_as_numbers(expected, right, wrong):
    exercise = Exercise("Own", solution=lambda: expected, cases=[()], save=False)
    passed = [exercise.check(lambda each=each: each).passed for each in right + wrong]
    assert passed == [True] * len(right) + [False] * len(wrong)


def test_a_helper_that_is_called_in_a_comprehension_is_saved():
    Exercise("Own", "own", solution=min_of, cases=[([1],)]).check(lowest_in_a_comprehension)
    assert "def min_of" in gradebook(".").answers()[-1]["answer"]


def lowest_in_a_comprehension(cards):
    return min(min_of([card]) for card in cards)


@pytest.mark.parametrize(
    ("task", "function", "words"),
    [
        ("hand total", one_ace_drops, "A, A, A is 13, and you returned 23. One ace can count 11"),
        ("outcome", by_totals_alone, "beats any other hand, even a 21 of more cards"),
        ("outcome", both_bust_is_a_push, "even if the dealer busts too"),
        ("bust chance", lambda c, unseen: bust_chance(c, set(unseen)), "count every copy"),
        ("bust chance", lambda c, unseen: 100 * bust_chance(c, unseen), "not a percentage"),
        ("running count", lambda cards: RIGHT["running count"](set(cards)), "Every copy counts"),
        ("card value", print, "Is a `return` missing?"),
        ("card value", lambda card: str(card_value(card)), "That is text, and a number is needed"),
        ("outcome", lambda player: "win", "2 arguments, player and dealer, but it takes 1"),
    ],
)
def test_the_usual_slips_are_named(task, function, words):
    assert words in said(task, function)


def test_the_rules_decide_a_soft_17():
    assert "With A, 6 the dealer hits" in said("dealer hits", RIGHT["dealer hits"], rules="vegas")


def test_an_error_shows_their_line_and_none_of_ours():
    def total(cards):
        return json.loads(cards[0])

    words = said("hand total", total)
    assert "in total: return json.loads(cards[0])" in words
    assert not re.search("bj_widget|decoder", words)


@pytest.mark.parametrize("task", ["card value", "strategy"])
def test_an_endless_loop_is_stopped_even_if_it_catches_everything(task, monkeypatch):
    monkeypatch.setattr("bj_widget.teaching.checking.SECONDS", 0.2)

    def stubborn(_):
        while True:
            try:
                continue
            except:  # noqa: E722
                continue

    def carries_on(_):
        for _ in range(3):
            try:
                while True:
                    len("")
            except BaseException:
                len("")

    for function in (stubborn, carries_on):
        assert "still running after 0.2 seconds" in said(task, function)


def test_a_strategy_is_told_its_edge_its_three_worst_hands_and_how_far_to_go():
    words = said("strategy", copycat)
    assert "5.676%. To reach 1%, it must come down by 4.68 points" in words
    assert re.findall(r"hard 16 +(\d)", words) == ["5", "6", "4"]


def test_hints_come_one_at_a_time():
    exercise = Exercise("hand total", save=False)
    assert "Hint" not in repr(exercise)
    first = exercise.hint()
    assert re.findall("Hint .*", repr(exercise)) == [f"Hint 1: {first}"]


def test_a_teachers_own_task_and_its_text_stays_text():
    cases = [([3, 1, 2],), ([5],), ([2, 9],)]
    exercise = Exercise("<b>Lowest</b>", solution=min_of, cases=cases, name="week 2")
    assert "should be 2, and you returned 9" in repr(exercise.check(lambda cards: max(cards)))
    assert exercise.check(lambda cards: sorted(cards)[0]).passed
    assert "<b>Lowest" not in exercise._page["html"]
    assert "<i>" not in exercise.check(lambda cards: "<i>")._repr_html_()


def min_of(cards):
    return min(cards)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: Exercise("hand totals"), "hand total"),
        (lambda: Exercise("Own", solution=min_of, cases=[["A"]]), "needs a comma"),
        (lambda: Exercise("Own", solution=min_of, cases=[([],)]), "The solution raised"),
        (lambda: Exercise("Own", solution=iter, cases=[([1],)]), "Nobody could pass"),
        (lambda: Exercise("strategy", edge=1), "write 0.01 for 1%"),
        (lambda: Exercise("strategy", edge=0.001), "Nobody could pass"),
        (lambda: Exercise("card value").check(11), "the function itself"),
    ],
)
def test_bad_input_names_its_cause(make, why):
    with pytest.raises((TypeError, ValueError), match=why):
        make()


def test_the_best_try_is_kept_with_its_source_and_a_blank_saves_nothing():
    exercise = Exercise("hand total")
    exercise.check(lambda cards: None)
    assert not Path(FILE).exists()
    for function in (one_ace_drops, hand_total, one_ace_drops):
        exercise.check(function)
    assert Exercise("hand total").passed
    assert [(row["quiz"], row["right"]) for row in progress().rows()] == [("hand total", 1)]
    (answer,) = gradebook(".").answers()
    assert re.findall(r"def (\w+)", answer["answer"]) == ["hand_total", "card_value"]


def homework(student=None, save=False, edge=0.01):
    return [
        Exercise("hand total", "week 3", student, save=save),
        Exercise("strategy", "week 3", student, save=save, edge=edge),
    ]


def test_a_class_from_its_hand_ins_to_its_marks_and_its_contest():
    Path("class").mkdir()
    for student, tries in {
        "Ana": [hand_total, my_strategy],
        "Bo": [one_ace_drops, copycat],
    }.items():
        # Each has made their own target easier.
        for exercise, tried in zip(
            homework(student, f"class/{student}.txt", 0.1), tries, strict=True
        ):
            exercise.check(tried)
    book = gradebook("class", key=[*homework(), Quiz("totals", questions=2, name="week 3")])
    marks = [(row["student"], row["right"], row["questions"]) for row in book.rows()]
    assert marks == [("Ana", 2, 4), ("Bo", 0, 4)]
    assert "as the student's own computer reported it" in repr(book)
    assert book.charts("week 3")["Bo"] == Chart.from_function(copycat)
    winner, _ = tournament(book.charts("week 3"), seed=1).rows()
    assert (winner["name"], winner["exact_edge"]) == ("Ana", house_edge("classic", my_strategy))


def test_the_sample_file_with_exercises_still_opens():
    shutil.copy(Path(__file__).with_name("progress-version-2-exercises.txt"), FILE)
    assert [(row["right"], row["answered"]) for row in progress().rows()] == [(1, 2)]
    assert gradebook(".").charts() == {"Ana": Chart.from_function(copycat)}


@pytest.mark.parametrize("lesson", ["09", "10", "13"])
def test_each_exercise_in_a_lesson_tells_right_from_wrong(lesson, capsys):
    (path,) = ROOT.glob(f"notebooks/{lesson}-*.ipynb")
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    names, done = {}, []
    for code in cells:
        if blank := re.match(r"def (\w+)\(.*\n    pass.*\n+(.*)", code):
            function, check = blank.groups()
            (right,) = [each for each in RIGHT.values() if each.__name__ == function]
            wrong = copycat if right is my_strategy else lambda *arguments: 1
            for tried in (wrong, right):
                names[function] = tried
                done.append(eval(check, names).passed)
        elif re.search(r"import|Exercise\(|play_a_round", code):
            exec(code, names)
    assert done == [False, True] * (4 if lesson == "13" else 1)
    assert ("makes 18\nOutcome: win" in capsys.readouterr().out) == (lesson == "13")


def test_a_function_with_only_pass_has_not_been_tried():
    def blank(card):
        pass  # Write your code in place of this line.

    for task in ("card value", "strategy"):
        verdict = Exercise(task, save=False).check(blank)
        assert (verdict.passed, repr(verdict)[:14]) == (False, "Not tried yet.")
