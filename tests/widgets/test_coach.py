import pytest

from bj_widget import BlackjackTable, Bot, odds

from ..support import table_of
from .user import batches, click, control, words

scenario = BlackjackTable.scenario


@pytest.mark.parametrize("coach", [False, True])
def test_a_hint_gives_the_values_the_dealers_totals_and_the_reason(coach):
    table = scenario("10 4", "6", coach=coach)
    click(table, "Hint")
    value = f"Stand−{-odds('10 4', '6').ev['stand']:.1%}best"
    for part in ("Stand. A hit busts you 46% of the time", value, "42%bust"):
        assert part in words(table)
    assert table.odds() == odds(table.game.turn)


def test_a_hint_is_for_one_decision_alone():
    table = BlackjackTable(players=2, stack="10s 10s 6 4s 4s 9")
    click(table, "Deal", "Hint", "Stand")
    assert "Average result" not in words(table)
    click(table, "Stand", "Hint")
    assert "Deal first" in words(table)


def test_advice_follows_the_rules():
    table = BlackjackTable(stack="6 K 5 9", coach=True)
    click(table, "Deal", "Double")
    assert "✗ Doubling with 11 against K" in words(table)
    table.rules = "vegas"
    assert "✗" not in words(table)
    table.deal(stack="6 K 5 9")
    click(table, "Double")
    assert "✓ You are right to double with 11 against K." in words(table)


def test_a_mistake_is_priced_against_the_best_move_and_luck_is_kept_apart():
    table = scenario("10 9", "6", hole="10", draws="2 K", bet=50, coach=True)
    ev = table.odds().ev
    table.hit()
    review, cost = table.review(), 50 * (ev["stand"] - ev["hit"])
    assert (review.decisions, review.right, review.result) == (1, 0, 50)
    assert review.given_up == pytest.approx(cost)
    assert f"costs you ${cost:.2f} on average. Stand instead." in words(table)
    assert f"0 of 1 right · mistakes cost ${cost:.2f} · actual result +$50" in words(table)


def test_without_betting_the_price_is_in_bets():
    table = scenario("10 9", "6", draws="K", rules="heads-up", coach=True)
    ev = table.odds().ev
    table.hit()
    assert f"costs you {ev['stand'] - ev['hit']:.2f} bets" in words(table)
    assert "actual result −1 bet" in words(table)


@pytest.mark.parametrize("move", ["hit", "stand"])
def test_where_the_exact_cards_differ_from_the_chart_both_moves_are_right(move):
    table = scenario("4 5 7", "10", coach=True)
    table.play(move)
    assert (table.review().decisions, table.review().right) == (1, 1)
    assert "Basic strategy says hit, but the cards seen favour standing" in words(table)


def test_insurance_is_graded_and_counts_in_the_result():
    table = BlackjackTable(rules="vegas", coach=True, stack="10 A 10 9")
    click(table, "Deal", "Insure", "Stand")
    assert [row["move"] for row in table.review()] == ["insure"]
    assert table.review().result == -5


def test_the_review_has_plain_rows_costliest_first_for_people_alone():
    names = ["<b>Ann</b>", Bot("Bad", lambda turn: "stand"), "Cy"]
    table = BlackjackTable(players=names, coach=True, stack="10 2 10 6 3 3 10 10 9 K")
    click(table, "Deal", "Hit", "Hit")
    rows = table.review().rows()
    assert [(row["player"], row["move"], row["best"]) for row in rows] == [
        ("Cy", "hit", "stand"),
        ("<b>Ann</b>", "hit", "stand"),
    ]
    assert {type(value) for row in rows for value in row.values()} == {str, int, float}
    assert "Bad" not in repr(table.review())
    assert "<b>" not in table.review()._repr_html_()


def test_the_coach_is_a_live_trait_with_a_switch():
    table = BlackjackTable(stack="2 6 2 10 2")
    click(table, "Deal", "Hit")
    assert "Turn the coach on" in repr(table.review())
    control(table, "Coach").value = True
    click(table, "Stand")
    assert (table.coach, table.review().decisions) == (True, 1)
    table.coach = False
    assert (control(table, "Coach").value, "✗" in words(table)) == (False, False)


def test_the_cards_are_sent_before_any_grading():
    table = scenario("10 9", "6", coach=True)
    graded = []
    table.observe(lambda change: graded.append(table._coach._last), "_batch")
    table.hit()
    assert graded == [None]


def test_the_count_can_be_shown_or_hidden():
    table = BlackjackTable(stack="2 3 4 K")
    table.deal()
    sent = batches(table)
    assert "count" not in repr(table)
    control(table, "Count").value = True
    assert sent[0]["changes"][0]["corner"] == ["Round 1", "Running count +3", "True count +0.5"]
    assert "Running count +3" in repr(table)


def test_a_bot_can_be_added_from_the_controls_and_has_no_bet_field():
    table = BlackjackTable()
    control(table, "Options").value = True
    click(table, "Add bot", "Add bot")
    table.leave("You")
    click(table, "Deal")
    assert (table.game.phase, table_of(table.game).number) == ("betting", 1)
    assert [player.name for player in table.game.players] == ["Bot 1", "Bot 2"]


def test_a_mistake_keeps_its_reason_where_the_chart_and_the_cards_differ():
    table = scenario("8 7", "10", rules="vegas", coach=True)
    table.stand()
    assert "Hit instead. A hit busts you" in words(table)
    assert "Basic strategy says surrender, which also counts as right." in words(table)


def test_the_review_outlasts_a_change_to_rules_without_betting():
    table = BlackjackTable(coach=True, stack="10 9 10 8 K")
    click(table, "Deal", "Hit")
    table.rules = "heads-up"
    assert (table.review().decisions, table.review().result, len(table.review().rows())) == (
        1,
        -10,
        1,
    )


def test_a_verdict_does_not_come_back_with_the_coach():
    table = scenario("2 2", "10", draws="2 2", coach=True)
    table.hit()
    table.coach = False
    table.hit()
    table.coach = True
    assert "✓" not in words(table)
