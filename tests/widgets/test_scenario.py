import pytest
from hypothesis import given

from bj_widget import BlackjackTable

from ..support import any_rules, finish_round
from .user import click, move_buttons, words

scenario = BlackjackTable.scenario


def ranks(hand):
    return [card.rank for card in hand]


@given(rules=any_rules())
def test_it_opens_on_the_decision_under_any_rules(rules):
    table = scenario("2 3 A 4", dealer="A", draws="5", rules=rules)
    turn = table.game.turn
    assert (ranks(turn.hand), turn.up.rank, table.game.phase) == (list("23A4"), "A", "playing")
    table.hit()
    assert table.game.turn.total == 15
    table.close()


def test_try_again_deals_the_same_cards_with_the_same_cash():
    table = scenario("8 8", dealer="10", draws="3 K")
    assert move_buttons(table)[0] == "Try again"
    endings = []
    for _ in range(2):
        click(table, "Split", "Double")
        finish_round(table.game)
        endings.append((table.game.dealer, table.game.players[0].hands, table.game.players[0].cash))
        click(table, "Try again")
    assert endings[0] == endings[1]
    table.split()
    table.try_again()
    assert (ranks(table.game.turn.hand), table.game.turn.cash) == (["8", "8"], 990)


def test_the_open_cards_are_fixed_unless_a_seed_chooses_them():
    def dealer(**options):
        table = scenario("10 6", dealer="5", **options)
        table.stand()
        return table.game.dealer

    assert dealer() == dealer()
    assert len({dealer(seed=seed) for seed in range(5)}) > 1


@pytest.mark.parametrize("dealer", [{"dealer": "9", "hole": "Kd"}, {"dealer": "9 Kd"}])
@pytest.mark.parametrize("rules", ["classic", "heads-up"])
def test_a_chosen_hole_card_stays_hidden_until_it_is_turned(dealer, rules):
    table = scenario("10 6", rules=rules, **dealer)
    assert "K♦" not in repr(table) + str(table._batch)
    table.stand()
    assert "Dealer turns over K♦, making 19." in table.game.log


def test_the_question_shows_as_typed():
    table = scenario("10 6", "10", question="Is <b>16</b> worth $5?")
    assert "Is <b>16</b> worth $5?" in words(table)
    assert repr(table).startswith("Is <b>16</b> worth $5?\n")


@pytest.mark.parametrize(
    ("hand", "options", "why"),
    [
        ("8", {}, "two cards or more"),
        ("K Q 5", {}, "bust"),
        ("A K", {}, "stands by itself"),
        ("A K 5", {}, "in that order"),
        ("A A A", {"decks": 1, "draws": "A A"}, "5 copies of the Ace"),
        ("8 8", {"hole": "A", "rules": "vegas"}, "peeks"),
        ("8 8", {"hole": "2 3"}, "one card"),
        ("8 8", {"bet": 2000}, "too much"),
        ("8 8", {"draw": "3"}, "unexpected keyword"),
    ],
)
def test_an_impossible_scenario_is_refused(hand, options, why):
    with pytest.raises((ValueError, TypeError), match=why):
        scenario(hand, dealer="10", **options)
