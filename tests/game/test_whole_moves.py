"""A move happens or it doesn't, whatever is raised, copied or read in the middle of it."""

import copy
import itertools
import pickle
import sys
import threading
from contextlib import suppress

import pytest

from bj_widget import Action, Bot, Drill, Game, Rules

from ..support import PRESETS, finish_round, played, table_of

CASH = 40
# Insurance, a peek, a split, a double, a bot, a player going broke, and a shuffle.
BUSY = "8 10 10 A 8 9 9 9  3 2 10"


def stands(turn):
    return "stand"


def busy_game():
    rules = Rules.preset("vegas", reshuffle_below=1)
    return Game(rules, players=["Ann", Bot("Ada", stands), "Bo"], cash=CASH, seed=1, stack=BUSY)


def busy_round(game):
    game.deal({"Ann": 10, "Bo": CASH})
    for move in ("insure", "split", "double", "stand", "stand"):
        game.play(move)


def cut_short(play, error):
    """For each call that `play` makes, a function that plays with an error raised there."""
    for at in itertools.count():
        calls = itertools.count()

        def raise_once(frame, event, argument, at=at, calls=calls):
            # Python itself lets nothing come between a block's end and its lock's release.
            releasing = getattr(argument, "__name__", "") == "__exit__"
            if event in ("call", "c_call", "c_return") and not releasing and next(calls) == at:
                raise error

        def attempt(subject):
            with suppress(error, RuntimeError):  # The second, if it came inside a strategy.
                try:
                    sys.setprofile(raise_once)
                    play(subject)
                finally:
                    sys.setprofile(None)

        yield attempt
        if next(calls) <= at:
            assert at > 20
            return


def check_the_money_adds_up(game):
    for player in game.players:
        won = sum(row["net"] for row in game.history() if row["player"] == player.name)
        assert player.cash == CASH + won
        assert player.out == (player.cash < game.rules.min_bet)


def check_it_goes_on(game):
    for _ in range(2):
        finish_round(game)
        assert game.phase == "betting"
        check_the_money_adds_up(game)
        assert sum(table_of(game).shoe.unseen.values()) == len(table_of(game).shoe)
        game.deal()


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
def test_an_error_at_any_call_in_a_round(error):
    for attempt in cut_short(busy_round, error):
        game = busy_game()
        attempt(game)
        check_it_goes_on(game)
    assert [row["moves"] for row in game.history()[:2]] == ["insure split double", "split stand"]


def facts(game):
    return game.rules, game.phase, [(p.name, p.cash, p.out, p.hands) for p in game.players]


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    "change",
    [
        Game.new_game,
        lambda game: game.join("Cy"),
        lambda game: game.leave("Player 1"),
        lambda game: setattr(game, "rules", "vegas"),
    ],
)
def test_an_interrupt_at_any_call_between_rounds(change):
    def after_a_loss():
        return played("10 10 10 9 9 10", "stand stand", bet=[995, 5], players=2)

    before, after = after_a_loss(), after_a_loss()
    change(after)
    for attempt in cut_short(change, KeyboardInterrupt):
        game = after_a_loss()
        attempt(game)
        assert facts(game) in (facts(before), facts(after))
        assert game.history() == before.history()


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_drill_goes_on_after_an_interrupt_at_any_call():
    drill = Drill(focus="count", seed=1)
    drill.close()  # Its widgets are not on trial.
    for attempt in itertools.islice(cut_short(Drill.deal, KeyboardInterrupt), 700):
        attempt(drill)
        assert drill.game.phase == "betting"
        if "running count" in drill.game.why_not("hit"):
            drill.answer(0)
        drill.deal()
        drill.answer(0)


def test_a_subscriber_that_exits_does_so_after_the_move():
    game = Game(stack="10 10 9 10")
    unsubscribe = game.subscribe(lambda event: sys.exit())
    with pytest.raises(SystemExit):
        game.deal()
    unsubscribe()
    game.stand()
    assert game.players[0].cash == 990


def pickled(game):
    return pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize("make_copy", [copy.copy, copy.deepcopy, pickled])
def test_a_copy_made_at_any_event_ends_the_round_as_the_original_does(make_copy):
    game, copies = busy_game(), []
    game.subscribe(lambda event: copies.append(make_copy(game)))
    busy_round(game)
    moves = ["insure", "decline", "split", "double", "stand", "stand", "stand"]  # Ada's too.
    assert len(copies) == len(game.log) > 30
    for twin in copies:
        while twin.turn:
            twin.play(moves[len(moves_made(twin))])
        assert (twin.log, twin.history(), repr(twin)) == (game.log, game.history(), repr(game))


def moves_made(game):
    return [facts for kind, facts in table_of(game).log._entries if kind.__name__ == "Moved"]


def test_a_strategy_can_look_ahead_on_a_copy():
    def peeps(turn):
        twin = copy.copy(game)
        assert twin.turn == turn
        twin.stand()
        return "stand" if twin.history()[-1]["net"] > 0 else "surrender"

    game = Game("vegas", players=Bot("Eve", peeps))
    game.deal(stack="10 9 8 10")
    game.deal(stack="10 9 8 8")
    assert [row["outcome"] for row in game.history()] == ["surrender", "win"]


@pytest.mark.parametrize("preset", PRESETS)
def test_another_thread_sees_only_whole_moves(preset):
    game, done, faults = Game(preset, cash=1e6, seed=1), threading.Event(), []

    def read():
        try:
            while not done.is_set():
                turn = game.turn
                assert turn is None or (turn.legal_actions and len(turn.hand) >= 2)
                assert all("busy" not in (game.why_not(action) or "") for action in Action)
                assert "Dealer" in repr(game)
        except Exception as error:
            faults.append(error)

    reader, interval = threading.Thread(target=read), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    reader.start()
    try:
        for _ in range(1500):
            game.deal()
            while turn := game.turn:
                game.play(turn.legal_actions[-1])
    finally:
        done.set()
        reader.join()
        sys.setswitchinterval(interval)
    assert faults == []


def test_any_number_of_listeners_hear_each_whole_move_and_who_made_it():
    game, one, other = busy_game(), [], []
    game._host.listen(one.append)
    stop = game._host.listen(other.append)
    busy_round(game)
    stop()
    game.join("Cy")
    assert (len(one), other) == (7, one[:6])
    assert [event.text for move in one for event, _ in move.moments] == game.log
    chosen = [(each.name, each.action, each.by) for each in one[1].decisions()]
    assert chosen == [("Ann", "insure", "person"), ("Ada", "decline", "bot")]
