"""Programming exercises, from a learner's try to the teacher's marks."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest

from bj_widget import Chart, Exercise, Quiz, gradebook, house_edge, progress, tournament

from ..support import ROOT
from .sitting import FILE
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


def test_right_code_may_print_and_use_up_its_list(capsys):
    def total(cards):
        taken = [cards.pop() for _ in range(len(cards))]
        print(taken)
        return float(hand_total(taken))

    assert Exercise("hand total", save=False).check(total).passed
    assert capsys.readouterr().out == ""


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
def test_an_endless_loop_is_stopped_even_if_it_catches_everything(task):
    def stubborn(_):
        while True:
            try:
                continue
            except:  # noqa: E722
                continue

    assert "still running after 2 seconds" in said(task, stubborn)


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
