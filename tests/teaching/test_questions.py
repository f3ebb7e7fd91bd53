"""Every kind of question: its answer is the engine's, and is read as people type it."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bj_widget import Question, Quiz, Rules, dealer_odds, odds
from bj_widget.teaching.homework import KINDS_OF_QUESTION, new_question, question_from

from ..support import any_rules

ONE_DECK = Rules(decks=1)
SOFT_15 = {"kind": "totals", "hand": "A 4"}
BLACKJACK = {"kind": "payouts", "hand": "A K", "dealer": "9 9", "bet": 5}
LOSS = {"kind": "payouts", "hand": "9 K", "dealer": "K K", "bet": 5}
BUST = {"kind": "chances", "hand": "9 4", "dealer": "6"}  # 19 of 49.
BUST_20 = {"kind": "chances", "hand": "8 5", "dealer": "6"}
MOVE = {"kind": "best move", "hand": "10 4", "dealer": "6"}
VALUE = {"kind": "expected value", "hand": "10 6", "dealer": "6", "bet": 10, "win": 42, "lose": 58}
COUNT = {"kind": "count", "cards": "2 K K 8", "before": 0}


@pytest.mark.parametrize(
    ("facts", "answers"),
    [
        (SOFT_15, ["15", "soft 15", "Soft15", "5/15", "5 or 15", "15."]),
        (BLACKJACK, ["$7.50", "7.5", "7,50", "+$7.50", "win 7.50", "7.50 $"]),
        (LOSS, ["-5", "−$5", "$-5", "lose $5", "– 5"]),
        (BUST_20, ["20/49", "41%", "41 %", "0.408", "0,408", ".41", "40,8%", "41", "20 out of 49"]),
        (MOVE, ["Stand", "s", "STAND", "stay"]),
        (VALUE, ["-1.6", "−$1.60", "-1,60"]),
        (COUNT, ["-1", "−1"]),
    ],
)
def test_right_answers_as_people_type_them(facts, answers):
    problem = question_from(facts, ONE_DECK)
    assert [answer for answer in answers if not problem._mark(answer).right] == []


@pytest.mark.parametrize(
    ("facts", "answer", "why"),
    [
        (SOFT_15, "5", "ace counts 11"),
        (SOFT_15, "hard 15", "It is soft"),
        (SOFT_15, "4/15", "do not add up"),
        (BLACKJACK, "12.50", "includes your own bet"),
        (LOSS, "5", "below 0"),
        (BUST, "30/49", "do not bust"),
        (BUST, "20/49", "too high"),
        (MOVE, "h", "Hitting gives up"),
        (VALUE, "4.20", "leaves out the losses"),
        (COUNT, "+1", "low cards add to the count"),
    ],
)
def test_a_wrong_answer_is_told_why(facts, answer, why):
    mark = question_from(facts, ONE_DECK)._mark(answer)
    assert not mark.right
    assert why in mark.why_not()


@pytest.mark.parametrize(
    ("facts", "answer", "advice"),
    [
        (SOFT_15, "lots", "soft 15"),
        (BLACKJACK, "$1.000", "ambiguous"),
        (BLACKJACK, "lose -5", "Give dollars"),
        (BUST, "140%", "from 0 to 1"),
        (BUST, "1/0", "20/49"),
        (MOVE, "split", "Give Hit or Stand"),
        (COUNT, "1.5", "whole number"),
    ],
)
def test_what_cannot_be_read_says_what_would_do(facts, answer, advice):
    with pytest.raises(ValueError, match=advice):
        question_from(facts, ONE_DECK)._mark(answer)


@pytest.mark.parametrize("lost", ["hand", "dealer"])
def test_a_question_that_has_lost_its_cards_is_refused(lost):
    with pytest.raises(ValueError, match="no cards"):
        question_from({name: VALUE[name] for name in VALUE if name != lost}, ONE_DECK)


def test_the_working():
    working = question_from(BUST_20, ONE_DECK)._working()
    assert "20 of the 49 unseen cards bust you: 20/49 = 40.8%" in working


@settings(max_examples=25)
@given(rules=any_rules(surrender=True), seed=st.integers(0, 10**6))
def test_under_any_rules_every_kind_accepts_its_own_answer(rules, seed):
    for kind in KINDS_OF_QUESTION:
        problem = new_question(kind, Random(seed), rules)
        assert problem._mark(problem._answer()).right
        assert problem._working()
        if kind == "chances":
            exact = odds(problem.hand, problem.dealer, rules).bust_if_hit
            assert float(Fraction(problem._answer())) == pytest.approx(exact)
        if kind == "expected value":
            exact = odds(problem.hand, problem.dealer, rules).ev["stand"]
            share = (problem._facts["win"] - problem._facts["lose"]) / 100
            assert share == pytest.approx(exact, abs=0.011)


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (Question("Tens?", 16), "16", "15"),
        (Question("A third?", 1 / 3, tolerance=0.005), "33%", "0.34"),
        (Question("A third?", 1 / 3), "1/3", "0.33"),
        (Question("A share?", "41%"), "0.41", "40%"),
        (Question("Face down?", "Hole card"), " hole  CARD.", "hole"),
        (Question("Pays?", "3 to 2", choices=["3 to 2", "2 to 1"]), "3 to 2", "2 to 1"),
        (Question("Peek?", False), "n", True),
    ],
)
def test_a_teachers_own(question, right, wrong):
    quiz = Quiz(question, question, save=False)
    quiz.answer(right)
    assert quiz.right == 1
    quiz.answer(wrong)
    assert (quiz.right, quiz.answered, quiz.question) == (1, 2, None)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: Quiz("total", save=False), "Did you mean 'totals'"),
        (lambda: Quiz(save=False), "Say what to ask"),
        (lambda: Quiz("totals", questions=10**9, save=False), "1 to 1,000"),
        (lambda: Quiz("legal moves", rules="heads-up", save=False), "only hit and stand"),
        (lambda: Quiz(Question("?", 1), questions=2, save=False), "1 of your own"),
        (lambda: Question("?", "c", choices=["a", "b"]), "not one of the choices"),
        (lambda: Question("?", "a", choices=["a", "A"]), "all different"),
        (lambda: Question("?", 1, tolerance=-1), "below 0"),
        (lambda: Question("", 1), "needs its text"),
        (lambda: Quiz(Question("?", 41), save=False).answer("41%"), "without a % sign"),
        (lambda: dealer_odds("A A A A A", ONE_DECK), "5 copies"),
    ],
)
def test_misuse(make, why):
    with pytest.raises(ValueError, match=why):
        make()


@pytest.mark.parametrize("rules", ["classic", "vegas", "heads-up"])
@pytest.mark.parametrize("up", ["2", "6", "10", "A"])
def test_the_dealers_steps_add_up_to_the_odds(rules, up):
    steps = dealer_odds(up, rules, seen="10 2")
    assert steps.endings == pytest.approx(odds("10 2", up, rules).dealer, abs=1e-13)
    assert sum(row["bust"] for row in steps.rows()) == pytest.approx(steps.endings["bust"])


def test_the_dealers_steps_from_a_hand():
    assert dealer_odds("6 10", ONE_DECK).endings["bust"] == pytest.approx(30 / 50)
    assert dealer_odds("10 7").endings["17"] == 1
