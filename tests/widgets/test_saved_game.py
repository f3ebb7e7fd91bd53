"""A game that lasts."""

import json
import shutil
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bj_widget import BlackjackTable, Bot, IllegalMove, Rules
from bj_widget.game import saved

from ..support import any_rules, everything, finish_round
from .user import click, words

FILE = Path("blackjack-game.jsonl")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def any_move(table, random):
    game = table.game
    if game.turn:
        game.play(random.choice(game.legal_actions))
    elif game.phase == "over" or random.random() < 0.05:
        game.new_game()
    elif random.random() < 0.1:
        game.leave("Bo") if "Bo" in [each.name for each in game.players] else game.join("Bo")
    else:
        game.deal()


def last_legal(turn):
    return turn.legal_actions[-1]


@settings(max_examples=15, phases=[Phase.generate])
@given(any_rules(), st.integers(0, 1000))
def test_a_game_that_is_opened_again_after_any_move_is_the_same_game(rules, seed):
    options = {"rules": rules, "seed": seed, "cash": 40, "stack": "8 8 A 8 7 8"}
    options["players"] = ["Ann", Bot("Ada", last_legal), "Cy"]
    whole, random, twin = BlackjackTable(**options), Random(seed), Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        table = BlackjackTable(**options, save=folder)
        for moves in range(45):
            any_move(whole, random), any_move(table, twin)
            if moves % 4 == seed % 4:
                table.close()
                table = BlackjackTable(**options, save=folder)
                assert everything(table.game) == everything(whole.game)
        assert table.history() == whole.history()
        assert table._replay.rounds == whole._replay.rounds


def test_the_review_the_bet_and_the_switches_come_back():
    table = BlackjackTable(save=True, stack="10 6 9 10 K")
    assert not FILE.exists()
    table.coach = True
    click(table, "Deal", "Hit", "$25")
    again = BlackjackTable(save=True, stack="10 6 9 10 K")
    assert again.review().rows() == table.review().rows() != []
    assert (repr(again.review()), again.bet, again.coach) == (repr(table.review()), 25, True)
    assert again._batch["log"][-1]["text"] == table.game.log[-1]
    again.replay(1)
    assert "You have 19" in repr(again)


def test_a_changed_call_is_applied_as_options_would_and_an_unchanged_one_is_not():
    table = BlackjackTable(save=True, stack="10 6 9 10 K")
    table.rules = "vegas"
    table.deal()
    assert BlackjackTable(save=True).rules == Rules.preset("vegas")
    table = BlackjackTable(decks=2, save=True, players=["You", Bot("Ada")])
    assert table.turn.total == 19
    table.stand()
    assert table.game.rules == Rules.preset("vegas", decks=2)
    assert [(each.name, each.cash) for each in table.players] == [("You", 1010), ("Ada", 1000)]
    table = BlackjackTable(rules="european", save=True, cash=50)
    assert (table.rules, table.cash) == (Rules.preset("european"), 1010)
    click(table, "New game")
    assert BlackjackTable(rules="european", save=True, cash=50).cash == 50


def test_a_file_that_is_cut_short_loses_one_move_and_goes_on():
    table, boards = BlackjackTable(save=True, seed=1), []
    for _ in range(6):
        table.stand() if table.turn else table.deal()
        boards.append(repr(table))
    whole = FILE.read_bytes()
    for cut in range(whole.index(b"\n") + 1, len(whole), 211):
        FILE.write_bytes(whole[:cut])
        table = BlackjackTable(save=True)
        assert repr(table) == boards[whole[:cut].count(b"\n") - 1]
        table.stand() if table.turn else table.deal()
        assert repr(BlackjackTable(save=True)) == repr(table)


def test_an_interrupted_round_is_called_off_after_a_restart_too():
    def interrupts(turn):
        raise KeyboardInterrupt

    options = {"save": True, "players": ["You", Bot("Ada", interrupts)], "stack": "10 9 6 9 7 10"}
    BlackjackTable(**options).deal()
    table = BlackjackTable(**options)
    with pytest.raises(KeyboardInterrupt):
        table.stand()
    assert everything(BlackjackTable(**options).game) == everything(table.game)
    assert [(player.cash, player._seat.bot is not None) for player in table.game.players] == [
        (1000, False),
        (1000, True),
    ]


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda text: text.replace('"bj_game":1', '"bj_game":2'), "newer"),
        (lambda text: text.replace('"seats"', '"sea', 1), "damaged"),
        (lambda text: text.partition("\n")[2], "damaged"),
        (lambda text: text.replace('"random":[', '"random":["x",'), "damaged"),
        (lambda text: "My notes", "no saved game"),
    ],
)
def test_a_damaged_or_newer_file_is_left_as_it_is(damage, why):
    BlackjackTable(save=True, speed=0).autoplay(rounds=3)
    FILE.write_text(text := damage(FILE.read_text()))
    with pytest.raises(ValueError, match=why):
        BlackjackTable(save=True)
    assert FILE.read_text() == text


def test_two_tables_on_one_file_do_not_mix_their_moves():
    one, two = (BlackjackTable(save=True, stack="10 6 9 10 K") for _ in range(2))
    one.deal(25)
    click(two, "Deal")
    assert "Another table has played on" in words(two)
    assert two.turn == one.turn
    two.stand()
    with pytest.raises(IllegalMove, match="Another table"):
        one.hit()
    assert one.cash == two.cash == BlackjackTable(save=True).cash == 1025


def test_a_line_does_not_grow_with_the_game_and_nor_does_the_file(monkeypatch):
    monkeypatch.setattr(saved, "_SPARE_BYTES", 0)
    table = BlackjackTable(save=True, speed=0, seed=1, cash=10**5)
    table.autoplay(rounds=400)
    first, *rest = FILE.read_text().splitlines()
    assert sum(map(len, rest)) < len(first) + 3000
    assert max(map(len, rest)) < 3000
    assert BlackjackTable(save=True, cash=10**5).history() == table.history()


def test_a_bot_that_is_not_in_the_call_plays_basic_strategy_and_says_so():
    BlackjackTable(save=True).join(Bot("Ada", last_legal))
    with pytest.warns(UserWarning, match="Ada now plays basic strategy"):
        BlackjackTable(save=True)


def test_where_nothing_can_be_written_it_plays_and_says_so():
    table = BlackjackTable(save="missing/game.jsonl")
    with pytest.warns(UserWarning, match="not being saved"):
        click(table, "Deal")
    assert "not being saved" in words(table)
    Path("missing").mkdir()
    table.bet = 20
    assert repr(BlackjackTable(save="missing/game.jsonl")) == repr(table)


def test_the_first_version_of_the_file_opens_for_ever():
    shutil.copy(Path(__file__).with_name("saved-game-version-1.jsonl"), FILE)
    assert json.loads(FILE.read_text().splitlines()[0])["bj_game"] == 1
    table = BlackjackTable(rules="vegas", players=["Zoë", Bot("Ada")], save=True)
    assert (table.round, table.phase, len(table.history()), len(table.review().rows())) == (
        4,
        "playing",
        6,
        2,
    )
    finish_round(table.game)
    table.deal()
    assert str(table.players[0].hands[0]) == "A♣ 2♣"
