"""A plain function runs as a table, and any other is called for every decision."""

import functools
import math
import random
from collections import defaultdict

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import bj_widget
from bj_widget import Action, IllegalMove, Rules, Turn, basic_strategy, simulate

from ..support import any_rules
from .same_cards import LOOPS, check_agreement

# Questions that a function may ask, in the ways that people write them.
QUESTIONS = [
    "turn.total < LIMITS.get(turn.up.value, 17)",
    "low(turn.total)",
    "turn.soft",
    "turn.pair",
    "turn.from_split and len(turn.hand) == 2",
    "turn.up.rank in ('A', 'K', '5')",
    "turn.rules.hit_soft_17",
    "len(turn.hand.cards) == 2",
    "turn.hand.total > 12",
    "Action.DOUBLE in turn.legal_actions",
    "turn.true_count > 0",
    "turn.true_count == 0",
    "turn.true_count >= 1.5",
    "-2.6 <= turn.true_count < 1 / 3",
    "abs(turn.true_count) > 4",
    "round(turn.true_count) in (1, 2)",
    "math.floor(turn.true_count) * 2 - 1 > turn.total - 16",
    "max(0, 3 - turn.true_count) / 2 > 1",
]
MOVES = ["split", "double", "surrender", "hit"]
PREFERENCES = st.lists(st.sampled_from(MOVES), unique=True).map(lambda moves: (*moves, "stand"))


def written(source):
    names = {"LIMITS": {2: 13, 3: 13, 6: 12}, "Action": Action, "math": math}
    exec(f"def low(total, limit=15): return total < limit\nfunction = {source}", names)
    return names["function"]


@settings(max_examples=30, phases=[Phase.generate])
@given(
    rules=any_rules(insurance=True),
    branches=st.lists(st.tuples(PREFERENCES, st.sampled_from(QUESTIONS)), min_size=2, max_size=5),
    otherwise=PREFERENCES,
    insure=st.sampled_from(QUESTIONS),
    seed=st.integers(0, 10**6),
)
def test_the_table_and_the_engine_agree(rules, branches, otherwise, insure, seed):
    body = "".join(f"{moves} if {question} else " for moves, question in branches)
    function = written(f"lambda turn: {body}{otherwise}")
    check_agreement(function, rules, seed, written(f"lambda turn: {insure}"))


@pytest.mark.parametrize("question", [*QUESTIONS, "int(turn.true_count) in (-1, 2)"])
def test_each_question_alone(question):
    function = written(f"lambda turn: ('split', 'hit', 'stand') if {question} else 'stand'")
    check_agreement(function, Rules.preset("vegas", decks=1), 1, loops=LOOPS[:1])


LIMITS, NOTES, BY_DEFAULT, CALLS = {2: 13}, [], defaultdict(int), 0
CHART = basic_strategy()


def doubles_without_looking(turn):
    if turn.total == 11 and len(turn.hand.cards) == 2:
        return bj_widget.Action.DOUBLE
    return turn.total < 17


def builds_a_list(turn):
    moves = ["hit"] if turn.total < LIMITS.get(turn.up.value, 17) else []
    moves.append("stand")
    return moves


def stands_on(limit, turn):
    return turn.total < limit


@pytest.mark.parametrize(
    "function",
    [doubles_without_looking, builds_a_list, functools.partial(stands_on, 17), lambda t: CHART(t)],
)
def test_a_plain_function_runs_on_the_fastest_loop(function):
    result = simulate(function, rounds=1000)
    assert (result.path, "engine" in repr(result)) == ("compiled", False)


def test_it_plays_the_very_rounds_of_its_chart_and_follows_a_global_that_has_changed(monkeypatch):
    def edge(strategy):
        return simulate(strategy, rounds=100_000, seed=1).house_edge

    before = edge(builds_a_list)
    assert before == edge(bj_widget.Chart.from_function(builds_a_list))
    monkeypatch.setitem(LIMITS, 10, 0)
    assert edge(builds_a_list) > before + 0.01


def counts_calls(turn):
    global CALLS
    CALLS += 1
    return False


def keeps_notes(turn):
    return bool(NOTES.append(turn))


def adds_in_place(turn, seen=[]):  # noqa: B006
    seen += [1]
    return False


def counts_on_itself(turn):
    counts_on_itself.calls = 1
    return False


def imports(turn):
    import random

    return random.random() < 0.5


def hides_its_reading(turn):
    try:
        return turn.hand.cards[0].value < 5
    except:  # noqa: E722
        return False


def matches_cards(turn):
    match turn.hand.cards:
        case [_, _]:
            return True
    return False


class Player:
    def __call__(self, turn):
        return False


@pytest.mark.parametrize(
    ("function", "why"),
    [
        (counts_calls, "changes a global"),
        (keeps_notes, "may change `NOTES`"),
        (lambda turn: keeps_notes(turn), "may change `NOTES`"),
        (adds_in_place, "may change `seen`"),
        (counts_on_itself, "changes an attribute"),
        (imports, "has an import"),
        (Player(), "uses `an object`"),
        (lambda turn: BY_DEFAULT[turn.total] > 0, "uses `BY_DEFAULT`"),
        (lambda turn: bool(print(end="")), "uses `print`"),
        (lambda turn: any(random.random() < 0.5 for _ in "a"), "uses `random.random`"),
        (lambda turn: isinstance(turn.true_count, float), "uses `isinstance`"),
        (lambda turn: any(card.value == 5 for card in turn.hand), "reads the exact cards"),
        (matches_cards, "reads the exact cards"),
        (hides_its_reading, "reads the exact cards"),
        (lambda turn: turn.up.suit == "♠", "reads turn.up.suit"),
        (lambda turn: turn.unseen["A"] > 20, "reads turn.unseen"),
        (lambda turn: turn.true_count**2 > 4, "reads the exact true count"),
        (lambda turn: math.floor(float(turn.true_count)) > 1, "reads the exact true count"),
        (lambda turn: len(turn.hand) < 4, "two ways after a hit"),
        (lambda turn: "double" if turn.true_count > 40 else False, "no legal move"),
    ],
)
def test_any_other_goes_through_the_engine_and_its_result_says_why(function, why):
    NOTES.clear()
    result = simulate(function, rounds=50, seed=1)
    assert result.path == "engine"
    assert why in repr(result)


def test_one_that_keeps_state_is_called_for_real_decisions_only():
    NOTES.clear()
    simulate(keeps_notes, rounds=100, seed=1)
    assert 90 < len(NOTES) <= 100
    assert all(isinstance(turn, Turn) for turn in NOTES)


def test_a_first_rule_that_fails_is_told_about_preferences():
    with pytest.raises(IllegalMove, match=r'3 cards.*return \("double", "hit"\)'):
        simulate(lambda turn: "double" if turn.total == 11 else turn.total < 17, seed=1)
    mended = simulate(
        lambda turn: ("double", "hit") if turn.total == 11 else turn.total < 17, rounds=1000, seed=1
    )
    assert 2 in mended.distribution
