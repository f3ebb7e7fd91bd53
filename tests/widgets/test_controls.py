import pytest

from bj_widget import BlackjackTable, Rules
from bj_widget.widgets.panels import quick_amounts

from .user import click, control, move_buttons, shown, words

LOSING = "10 10 9 10"


@pytest.mark.parametrize(
    ("rules", "buttons"),
    [
        ("classic", "Deal Hit Stand Double Split"),
        ("heads-up", "Deal Hit Stand"),
        ("bicycle", "Deal Hit Stand Double Split Insure Decline"),
        ("vegas", "Deal Hit Stand Double Split Surrender Insure Decline"),
    ],
)
def test_only_the_moves_of_the_rules_have_buttons(rules, buttons):
    table = BlackjackTable()
    table.rules = rules
    assert move_buttons(table) == [*buttons.split(), "Hint"]


def test_a_button_that_is_off_says_why():
    table = BlackjackTable(players=["Ann"], stack="10 6 3 9")
    click(table, "Deal")
    why = "Doubling needs two cards totalling 9, 10 or 11; Ann has 13."
    assert (control(table, "Double").disabled, control(table, "Double").tooltip) == (True, why)
    assert why in words(table)
    assert not control(table, "Hit").disabled


def test_bets_are_typed_or_picked_and_remembered():
    table = BlackjackTable(players=["Ann", "Bo"], stack="10 10 10 9 9 10")
    click(table, "$25")
    control(table, "Bo's bet").value = " $600 "
    click(table, "Deal", "Stand", "Stand")
    assert [row["bet"] for row in table.game.history()] == [25, 600]
    assert [control(table, f"{name}'s bet").value for name in ("Ann", "Bo")] == ["25", "400"]


def test_a_bad_bet_shows_beside_the_controls_and_is_kept_for_mending():
    table = BlackjackTable(players=["<b>Zoë</b>"])
    field = control(table, "<b>Zoë</b>'s bet")
    field.value = "12,50"
    click(table, "Deal")
    assert "<b>Zoë</b>'s bet of '12,50' is ambiguous" in words(table)
    assert (field.value, table.game.phase) == ("12,50", "betting")
    field.value = "12.50"
    click(table, "Deal")
    assert "ambiguous" not in words(table)


def test_new_limits_bring_other_chips_and_keep_what_was_typed():
    table = BlackjackTable()
    control(table, "Your bet").value = "12,50"
    old_chip = control(table, "$5")
    table.rules = Rules(min_bet=50)
    chips = [each.description for each in shown(table.ui) if "bj-chip" in each._dom_classes]
    assert chips == ["$100", "$500", "$1K", "$5K"]
    assert (control(table, "Your bet").value, old_chip.comm) == ("12,50", None)
    click(table, "$500")
    assert table.bet == 500


def test_any_error_in_a_callback_shows_and_the_click_is_answered():
    table = BlackjackTable()
    table.game.subscribe(lambda event: 1 / 0)
    click(table, "Deal")
    assert "ZeroDivisionError" in words(table)
    assert table._batch["answers"] == 1


def test_new_game_is_offered_when_the_game_is_over():
    table = BlackjackTable(cash=10, stack=LOSING)
    click(table, "Deal")
    assert "New game" not in move_buttons(table)
    click(table, "Stand", "New game")
    assert (table.game.phase, table.game.players[0].cash) == ("betting", 10)


def test_heads_up_offers_to_play_again():
    table = BlackjackTable(rules="heads-up", stack=LOSING)
    click(table, "Deal", "Stand")
    assert move_buttons(table) == ["Play again", "Hit", "Stand", "Hint"]


@pytest.fixture
def table():
    table = BlackjackTable(rules=Rules(max_hands=3), stack=LOSING)
    control(table, "Options").value = True
    return table


def test_joining_and_leaving(table):
    click(table, "Join")
    assert "cannot be empty" in words(table)
    control(table, "Name").value = "Bo"
    click(table, "Join")
    control(table, "Player").value = "You"
    click(table, "Leave")
    assert [player.name for player in table.game.players] == ["Bo"]
    assert control(table, "Bo's bet").value == "10"


def test_the_options_and_python_follow_each_other(table):
    control(table, "Decks").value = 2
    control(table, "Speed (ms a card)").value = 50
    assert (table.rules, table.speed) == (Rules(decks=2, max_hands=3), 50)
    table.rules, table.speed = "vegas", 0
    values = [control(table, name).value for name in ("Decks", "Rules", "Speed (ms a card)")]
    assert values == [6, "vegas", 0]
    control(table, "Rules").value = "custom"
    assert table.rules == Rules(decks=2, max_hands=3)


def test_a_refused_option_springs_back(table):
    table.join("Bo")
    control(table, "Rules").value = "heads-up"
    assert (control(table, "Rules").value, "must leave first" in words(table)) == ("custom", True)
    control(table, "Speed (ms a card)").value = -1
    assert (control(table, "Speed (ms a card)").value, "0 to 9,999" in words(table)) == (200, True)


def test_the_seats_wait_for_the_round_to_end(table):
    table.deal()
    for name in ("Join", "Leave", "New game"):
        assert control(table, name).disabled
        assert "between rounds" in control(table, name).tooltip


def test_folded_options_rest_and_are_right_when_opened(table):
    join = control(table, "Join")
    control(table, "Options").value = False
    table.deal()
    assert not join.disabled
    control(table, "Options").value = True
    assert join.disabled


@pytest.mark.parametrize(
    ("limits", "chips"),
    [({}, (5, 10, 25, 100)), ({"min_bet": 50}, (100, 500, 1000, 5000)), ({"max_bet": 7}, (1, 5))],
)
def test_quick_amounts_fit_the_limits(limits, chips):
    assert quick_amounts(Rules(**limits)) == chips
