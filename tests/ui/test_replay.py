from bj_widget import BlackjackTable

from ..support import everything
from .user import click, control


def played_table():
    table = BlackjackTable(stack="A 5 K 5  10 6 9 10 K")
    table.deal()
    table.deal()
    table.stand()
    return table


def test_each_event_of_the_last_round_can_be_seen_without_changing_the_game():
    table = played_table()
    before, log = everything(table.game), table.game.log
    events = log[log.index("Round 2: you bet $10.") :]
    table.step_back(100)
    assert control(table, "Step back").disabled
    sentences = []
    while not control(table, "Step forward").disabled:
        sentences.append(table._batch["changes"][0]["replay"][1])
        click(table, "Step forward")
    assert sentences == events[:-1]
    assert (everything(table.game), repr(table)) == (before, repr(table.game))


def test_the_text_board_follows_the_replay():
    table = played_table()
    table.step_back(6)
    assert "??" in repr(table)
    assert repr(table).endswith("Replay: step 6 of 12\nYou have 19 against the dealer's 6.")


def test_a_move_returns_to_the_present():
    table = played_table()
    click(table, "Step back")
    table.deal()
    assert table._batch["changes"][0]["replay"] == []


def test_there_is_nothing_to_replay_at_first():
    table = BlackjackTable()
    table.step_back()
    assert control(table, "Step back").tooltip == "There is no round to replay yet."
