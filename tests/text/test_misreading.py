"""Input that could be taken for something else gives the right result, or says why not."""

import itertools
import warnings
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from bj_widget import (
    BlackjackTable,
    Bot,
    Card,
    Count,
    Drill,
    Game,
    Hand,
    IllegalMove,
    Question,
    Quiz,
    Rules,
    compare,
    odds,
    simulate,
    simulate_bankrolls,
    tournament,
)

from ..support import finish_round, played

scenario = BlackjackTable.scenario


@pytest.mark.parametrize(
    "counts", [{"5": 20, "6": 20}, Counter([5, 6] * 20), [{5: "20"}, "6 " * 20]]
)
def test_counts_of_cards_are_that_many_cards(counts):
    assert odds("10 5", "10", seen=counts) == odds("10 5", "10", seen=["5"] * 20 + ["6"] * 20)
    assert odds("10 5", "10", seen=counts).ev != odds("10 5", "10", seen="5 6").ev


def test_a_numpy_array_of_no_dimensions_is_its_number():
    game = played("2 2 2 2 2 2", bet=np.array(7), players=np.array(2))
    assert (game.turn.bet, len(game.players)) == (7, 2)


def test_only_money_has_thousands():
    assert Rules(blackjack_pays="1.500", reshuffle_below="1.000") == Rules(reshuffle_below=1)


@pytest.mark.parametrize(
    ("use", "why"),
    [
        (lambda: Game(cash="2.500"), "ambiguous.*Write 2.50 or 2500"),
        (lambda: Game().deal("$12.340"), "ambiguous"),
        (lambda: Game().deal("+-5"), "must be a number"),
        (lambda: simulate(bets=lambda before: "1.000"), "ambiguous"),
        (lambda: Hand("2 aces"), "not one card"),
        (lambda: Hand("3 Tens"), "not one card"),
        (lambda: Card(-5), "Unknown card '-5'"),
        (lambda: Hand("-5 6"), "Unknown card '-5'"),
        (lambda: Hand([10, -5]), "Unknown card '-5'"),
        (lambda: odds("10 5", "10", seen={"5": -1}), "count of '5'"),
        (lambda: Game(stack={"A", "K"}), "no order"),
        (lambda: Game(players=2).deal({5, 10}), "no order"),
        (lambda: compare({1: None, "1": None}), "Two entries are called '1'"),
        (lambda: Bot("Ada", bets={1: 5, "1": 10}), "two bets for a true count of 1"),
        (lambda: Card("7") < 8, r"turn\.up\.value"),
    ],
)
def test_what_could_be_misread_is_refused(use, why):
    with pytest.raises((ValueError, TypeError), match=why):
        use()


@pytest.mark.parametrize(
    ("make", "name"), [(Game, "decks"), (Game, "phase"), (lambda: Bot("Ada"), "bet")]
)
def test_a_setting_that_would_do_nothing_is_refused(make, name):
    thing = make()
    with pytest.raises(AttributeError, match=name):
        setattr(thing, name, 2)


@pytest.mark.parametrize(
    ("test", "advice"),
    [
        (lambda turn: turn.up in (7, 8, 9), r"turn\.up\.value"),
        (lambda turn: turn.up in {7, 8, 9}, r"turn\.up\.value"),
        (lambda turn: turn.up in range(7, 10), r"turn\.up\.value"),
        (lambda turn: turn.up == "8", r"turn\.up\.rank"),
        (lambda turn: turn.hand == 16, r"turn\.total"),
    ],
)
def test_comparing_cards_with_numbers_warns_at_the_users_line(test, advice):
    with pytest.warns(UserWarning, match=advice) as caught:
        assert test(played("10 8 6 9").turn) is False
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "use",
    [
        lambda bets: simulate_bankrolls(rules="vegas", bets=bets, rounds=1, count=1),
        lambda bets: Game("vegas", players=Bot("Ada", bets=bets)),
    ],
)
def test_a_ramp_that_the_limits_flatten_warns(use):
    with pytest.warns(UserWarning, match=r"\$1 and \$4 into \$10 and \$10"):
        use({0: 1, 2: 4})
    with warnings.catch_warnings(action="error"):
        use({0: 10, 2: 40})


def holds_itself():
    cards = []
    cards.append(cards)
    return cards


LONG = "x" * 1_000_000


@pytest.mark.parametrize(
    ("use", "why"),
    [
        (lambda: Game(stack=itertools.cycle("A")), "1,000 at most"),
        (lambda: Game(stack=itertools.repeat("")), "1,000 at most"),
        (lambda: Hand(["A"] * 1_000_000), "1,000 at most"),
        (lambda: Hand(holds_itself()), "1,000 at most"),
        (lambda: Hand({"A": 10**100}), "to 1,000"),
        (lambda: Hand("A" + " " * 20000 + "K"), "20,000 characters at most"),
        (lambda: Card(10**100_000), "Unknown card"),
        (lambda: Card("A " * 500), "one card"),
        (lambda: odds("A " * 24, "6"), "bust"),
        (lambda: Game().deal(Decimal("1e1000000")), "400 digits at most"),
        (lambda: Game().deal(Decimal("1e-1000000")), "400 digits at most"),
        (lambda: Game().deal(Fraction(1, 10**100_000)), "400 digits at most"),
        (lambda: Game().deal(10**100_000), "400 digits at most"),
        (lambda: Game().deal("9" * 1_000_000), "300 characters at most"),
        (lambda: Game().deal(itertools.count(1)), "seats 8 at most"),
        (lambda: Game().play(LONG), "Unknown move"),
        (lambda: Game(players=[LONG]), "39 characters at most"),
        (lambda: Game(players=map(str, itertools.count())), "8 players at most"),
        (lambda: Rules(**{LONG: 1}), "no rule"),
        (lambda: Rules(decks=10**100_000), "from 1 to 9"),
        (lambda: Rules(peek=[0] * 1_000_000), "True or False"),
        (lambda: Rules(blackjack_pays=1e300), "at most 1,000"),
        (lambda: scenario("8 8", "6", question=LONG), "10,000 characters at most"),
        (lambda: simulate(bets=10**100), r"1e\+50 at most"),
        (lambda: simulate_bankrolls(rounds=10**18), "to 1,000,000,000"),
        (lambda: compare(dict.fromkeys(range(1001))), "1,000 entries at most"),
    ],
)
def test_input_past_a_limit_is_refused_in_a_few_words(use, why):
    with pytest.raises((ValueError, TypeError), match=why) as caught:
        use()
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    "meddle",
    [
        lambda game: game.join("Bo"),
        lambda game: game.leave("You"),
        lambda game: game.deal(5),
        lambda game: setattr(game, "rules", "heads-up"),
    ],
)
def test_a_drills_game_cannot_corrupt_the_drill(meddle):
    drill = Drill(seed=1)
    drill.game.stand()
    with pytest.raises(IllegalMove, match="A drill"):
        meddle(drill.game)
    drill.game.deal()
    drill.stand()
    assert drill.review().decisions == 2


def test_a_scenarios_game_always_leaves_another_try():
    table = scenario("8 8", "10", hole="A")
    finish_round(table.game)
    with pytest.raises(IllegalMove, match="one seat"):
        table.game.join("Bo")
    with pytest.raises(ValueError, match="peeks"):
        table.game.rules = "vegas"
    table.game.leave("You")
    table.try_again()
    assert (table.game.turn.total, table.game.turn.cash) == (16, 990)


@pytest.mark.parametrize("typed", ["5²", "²5", "1①", "7½", "½5", "1/½", "1.²", "10⁻¹"])
def test_what_only_looks_like_a_digit_is_never_joined_to_one(typed):
    quiz = Quiz(Question("How many?", 52), save=False)
    for read in (quiz.answer, Game().deal):
        with pytest.raises(ValueError, match=r"cannot be read|must be a number"):
            read(typed)
    if typed == "7½":
        assert Count(f"{typed} -1 0 0 0 0 0 0 0 0").tags[0] == 7.5
    else:
        with pytest.raises(ValueError, match="A tag"):
            Count(f"{typed} -1 0 0 0 0 0 0 0 0")


def test_a_fraction_that_stands_alone_is_a_number():
    quiz = Quiz(Question("How much?", 0.5), save=False)
    quiz.answer("½")
    assert quiz.right == 1


def test_limits_come_before_any_work():
    asked = []
    with pytest.raises(ValueError, match="questions must be"):
        Quiz(asked.append, questions=10**6, save=False)
    assert asked == []
    with pytest.raises(ValueError, match="name can have 2,000 characters at most"):
        tournament({"a" * 2001: lambda turn: "stand"})
