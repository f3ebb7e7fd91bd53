import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bj_widget import BlackjackTable, Bot
from bj_widget.core.counting import HI_LO

from ..support import any_rules, everything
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
    assert repr(table).endswith(
        "Replay of round 2: step 6 of 12\nYou have 19 against the dealer's 6."
    )


def test_a_move_returns_to_the_present():
    table = played_table()
    click(table, "Step back")
    table.deal()
    assert table._batch["changes"][0]["replay"] == []


def test_there_is_nothing_to_replay_at_first():
    table = BlackjackTable()
    table.step_back()
    assert control(table, "Step back").tooltip == "There is no round to replay yet."


def test_an_earlier_round_opens_at_its_first_decision_and_leads_back_to_now():
    table = played_table()
    table.deal()
    before = everything(table.game)
    table.replay(2)
    assert repr(table).endswith("You have 19 against the dealer's 6.")
    table.step_forward(6)
    assert repr(table).endswith("You win $10: the dealer bust.")
    table.step_forward()
    assert (everything(table.game), repr(table)) == (before, repr(table.game))
    with pytest.raises(ValueError, match="Round 9 cannot be replayed"):
        table.replay(9)


@settings(max_examples=25, phases=[Phase.generate])
@given(any_rules(), st.integers(0, 1000))
def test_a_round_that_is_played_again_shows_what_was_seen(rules, seed):
    def last_legal(turn):
        return turn.legal_actions[-1] if turn.pair else turn.total < 17

    players = ["Ann", "Bo", "Cy", "Di", Bot("Ada", last_legal)]
    table, seen, again = (
        BlackjackTable(speed=0, rules=rules, players=players, seed=seed, cash=50),
        [],
        [],
    )
    table._host.listen(lambda move: seen.extend(move.moments))
    table.autoplay(last_legal, rounds=8)
    for past in table._replay.rounds.values():
        past.play_again(again)

    def shown(moments):
        return [(event.text, snapshot.board([], HI_LO)) for event, snapshot in moments]

    assert shown(again) == shown(seen)
