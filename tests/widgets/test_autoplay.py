"""Autoplay, and the graph that follows it."""

import re

import pytest

from bj_widget import BlackjackTable, Bot, Game, Rules, basic_strategy

from .user import batches, click, control, words


@pytest.fixture
def run_timers(monkeypatch):
    waiting = []
    for module in ("publisher", "table"):
        monkeypatch.setattr(
            f"bj_widget.widgets.{module}.later", lambda seconds, call: waiting.append(call)
        )

    def run(most=10_000):
        for _ in range(most):
            if waiting:
                waiting.pop(0)()

    return run


def copycat(turn):
    return turn.total < 17


def test_a_game_autoplays_as_a_loop_would():
    game, by_hand, chart = Game(seed=1, players=2), Game(seed=1, players=2), basic_strategy()
    game.autoplay(rounds=30)
    for _ in range(30):
        by_hand.deal()
        while by_hand.turn:
            by_hand.play(chart(by_hand.turn))
    assert game.history() == by_hand.history()


def test_a_bot_brings_its_bets_and_play_stops_when_the_peoples_cash_is_gone():
    game = Game(seed=1, cash=100, players=["You", Bot("Ada", bets=0.01)])
    game.autoplay(Bot("Mine", lambda turn: "hit", bets=40), rounds=1000)
    assert [row["bet"] for row in game.history() if row["player"] == "You"][:1] == [40]
    assert [player.out for player in game.players] == [True, False]
    assert game.history()[-1]["round"] < 100


def test_at_speed_0_it_plays_before_it_returns_and_is_not_graded():
    table = BlackjackTable(speed=0, seed=1, coach=True)
    table.autoplay(copycat, rounds=50)
    assert (table.round, table.phase, table.review().decisions) == (50, "betting", 0)
    assert not control(table, "Deal").disabled


def test_it_returns_at_once_and_every_card_is_sent(run_timers):
    table = BlackjackTable(seed=1)
    sent = batches(table)
    table.autoplay(rounds=50)
    assert (table.round, control(table, "Deal").disabled) == (0, True)
    run_timers()
    shown = [change["text"] for batch in sent for change in batch["changes"] if change["text"]]
    assert (table.round, shown) == (50, table.game.log)
    assert not control(table, "Deal").disabled


@pytest.mark.parametrize("stop", [lambda table: click(table, "Pause"), BlackjackTable.close])
def test_it_stops_when_it_is_paused_or_closed(run_timers, stop):
    table = BlackjackTable(seed=1)
    control(table, "Options").value = True
    click(table, "Watch basic strategy play")
    run_timers(20)
    stop(table)
    log = table.game.log
    run_timers()
    assert table.game.log == log != []


def test_a_strategy_that_fails_leaves_its_hand_to_be_played(run_timers):
    table = BlackjackTable(stack="10 9 6 8")
    table.autoplay(lambda turn: 1 / 0)
    run_timers()
    assert "ZeroDivisionError('division by zero') for 10♠ 6♦ (16) against 9♥" in words(table)
    click(table, "Stand")
    assert table.cash == 990


def test_each_graph_follows_the_game_and_a_press_replays_a_round():
    table = BlackjackTable(speed=0, seed=1, players=["<b>Ann", Bot("Ada")])
    graphs = [table.plot(kind) for kind in ("cash", "average", "count")]
    table.autoplay(rounds=60)
    table._publisher.catch_up()
    cash, average, count = (graph._plot().shapes for graph in graphs)
    assert [line.y[-1] for line in cash] == [player.cash for player in table.players]
    assert average[2].y[-1] == pytest.approx(float(table.cash - 1000) / 600)
    assert list(count[0].y) == list({r["round"]: r["true_count"] for r in table.history()}.values())
    assert len(count[1].x) == 1 + sum("is shuffled" in line for line in table.game.log)
    assert "<b>Ann" not in graphs[0]._page["html"]
    graphs[0]._on_message(graphs[0], {"command": "point", "value": "11.7"}, [])
    assert "Replay of round 12:" in repr(table)


def test_the_average_expects_what_the_strategy_that_played_is_worth():
    table = BlackjackTable(speed=0, seed=1, cash=10**5, rules=Rules(reshuffle_below=1))
    table.autoplay(copycat, rounds=2500)
    luck, expected, so_far, _ = table.plot("average")._plot().shapes
    assert expected.y[-1] == pytest.approx(-0.05676, abs=1e-5)
    assert luck.high[-1] - expected.y[-1] == pytest.approx(1.96 * 0.977 / 50, rel=0.02)
    assert len(so_far.x) <= 301


def test_a_mistake_in_review_is_replayed_at_its_decision():
    table = BlackjackTable(stack="10 6 2 10 3 K", coach=True)
    table.deal()
    table.hit()
    table.hit()
    table.deal()
    control(table, "Review").value = True
    assert "You choseBasic strategy" in words(table)
    pressed = re.search('data-round="(.*?)" data-cards="(.*?)"', table.review()._html_to_press())
    table._on_message(table, {"round": pressed[1], "cards": pressed[2]}, [])
    assert repr(table).endswith("You have 15 against the dealer's 6.")
