import pytest

from bj_widget import Chart, Drill, IndexPlays, Rules, basic_strategy, progress
from bj_widget.core.counting import HI_LO

from ..support import PRESETS
from .user import batches, click, control, words

KIND = {"hard": (False, False), "soft": (True, False)}


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("focus", ["hard", "soft", "pairs"])
def test_a_drill_keeps_to_its_focus_and_basic_strategy_is_always_right(rules, focus):
    if (rules, focus) == ("heads-up", "pairs"):
        with pytest.raises(ValueError, match="no pairs"):
            Drill(rules, focus)
        return
    drill, chart = Drill(rules, focus, seed=1), basic_strategy(rules)
    for _ in range(25):
        turn = drill.game.turn
        assert turn.pair if focus == "pairs" else (turn.soft, turn.pair) == KIND[focus]
        drill.play(chart(turn))
        drill.deal()
    assert (drill.review().decisions, drill.review().right) == (25, 25)


def test_a_miss_gets_a_reason_a_mark_on_the_grid_and_a_row():
    drill = Drill(focus="soft", seed=1)
    wrong = "Stand" if basic_strategy()(drill.game.turn) == "hit" else "Hit"
    click(drill, wrong)
    assert "instead." in words(drill)
    assert "You have 0 of the 80 cells right, and 1 to do again" in words(drill)
    assert [row["move"] for row in drill.review().rows()] == [wrong.lower()]
    click(drill, "Next hand")
    assert "instead." not in words(drill)


def test_the_count_drill_asks_for_the_count_of_the_cards_shown():
    drill, count = Drill(Rules(decks=1), focus="count", seed=1), 0
    for _ in range(20):
        click(drill, "Next hand")
        game = drill.game
        count += sum(
            HI_LO.tag(c.rank) for hand in (*game.players[0].hands, game.dealer) for c in hand
        )
        control(drill, "Running count").value = f"{count:+}"
        click(drill, "Check")
        if "shuffled" in game.log[-1]:
            assert "start again from 0" in words(drill)
            count = 0
    drill.deal()
    drill.answer(99)
    assert (drill.review().right, [row["said"] for row in drill.review()]) == (20, [99])


def test_the_count_is_asked_for_before_the_shuffle():
    drill = Drill(focus="count", seed=1)
    for _ in range(33):
        drill.deal()
        drill.answer(6)
    assert "shuffled" in drill.game.log[-1]
    assert "✓ The count is +6." in words(drill)


def test_nothing_can_be_typed_between_count_questions():
    drill = Drill(focus="count", seed=1)
    assert control(drill, "Running count").disabled
    control(drill, "Running count").value = "4"
    click(drill, "Next hand")
    assert (control(drill, "Running count").value, control(drill, "Running count").disabled) == (
        "",
        False,
    )


@pytest.mark.parametrize(
    ("use", "why"),
    [
        (lambda: Drill(focus="sofr"), "Did you mean 'soft'"),
        (lambda: Drill("heads-up", "count"), "no count to keep"),
        (lambda: Drill(focus="count").answer(0), "no new cards"),
        (lambda: Drill(focus="true count", count="ko"), "no true count"),
        (lambda: Drill().answer(0), "asks for a move"),
        (lambda: Drill().deal(), "not over"),
    ],
)
def test_misuse(use, why):
    with pytest.raises(ValueError, match=why):
        use()


def test_buttons_change_the_focus_and_the_score_goes_on():
    drill, changes = Drill("vegas", seed=1, speed=0), []
    drill.observe(lambda change: changes.append(change.new), "focus")
    drill.stand()
    for label in ("Countdown", "Count", "Decks", "True count", "Pairs", "All"):
        click(drill, label)
        assert drill.focus == changes[-1] == label.lower()
    assert (drill.answered, len(changes)) == (1, 6)


def test_a_focus_that_the_rules_cannot_give_is_refused_and_the_drill_goes_on():
    drill = Drill("heads-up", seed=1, speed=0)
    click(drill, "Pairs")
    assert "no pairs to practise" in words(drill)
    drill.stand()
    assert (drill.focus, drill.answered) == ("all", 1)


def test_a_learners_own_chart_is_offered_but_not_assumed(tmp_path):
    Chart.from_function(lambda turn: "stand", "vegas").save(tmp_path / "my-vegas-chart.csv")
    drill = Drill(focus="due", save=tmp_path, seed=1, speed=0)
    assert "best first move" in words(drill)
    click(drill, "My vegas chart")
    for _ in range(10):
        drill.stand()
        drill.deal()
    assert drill.right == 10


def test_a_missed_index_play_is_due_and_among_the_weakest(tmp_path):
    plays = IndexPlays(basic_strategy("vegas"), ["12 v 4: hit below 0"])
    drill = Drill(focus="index plays", strategy=plays, save=tmp_path, seed=1, speed=0)
    drill.double()
    assert [row["hand"] for row in progress(tmp_path).due()] == ["12 v 4: hit below 0"]
    assert "Weakest hands: “12 v 4: hit below 0”" in repr(progress(tmp_path))


def test_one_charts_answers_do_not_count_for_another(tmp_path):
    for move in ("stand", "hit"):
        Chart.from_function(lambda turn, move=move: (move, "stand")).save(
            tmp_path / f"my-{move}-chart.csv"
        )
    drill = Drill(save=tmp_path, seed=1, speed=0)
    click(drill, "My stand chart")
    drill.stand()
    click(drill, "My hit chart")
    assert drill.answered == 0
    click(drill, "My stand chart")
    assert drill.answered == 1


def test_a_change_of_focus_keeps_the_count_and_the_speed_and_drops_the_old_game():
    plays = IndexPlays(basic_strategy("vegas"), ["12 v 4: hit below 0"], count="zen")
    drill = Drill(focus="index plays", strategy=plays, seed=1)
    drill.speed = 0
    drill.hit()
    drill.focus = "count"
    assert ("Add 2 for 4, 5 or 6" in words(drill), drill.speed) == (True, 0)
    drill.focus = "hard"
    old, sent = drill.game, batches(drill)
    assert "best first move" in words(drill)
    drill.focus = "index plays"
    assert drill.answered == 1
    sent.clear()
    old.stand()
    assert sent == []


def test_a_countdown_ends_when_the_minutes_are_up_and_its_decks_differ(monkeypatch):
    clock, decks = [0], set()
    for module in ("practice", "count_drills"):
        monkeypatch.setattr(f"bj_widget.teaching.{module}.monotonic", lambda: clock[0])
    drill = Drill(focus="countdown", minutes=5, seed=1)
    for _ in range(3):
        drill.focus = "countdown"
        for _ in range(25):
            drill.deal()
        decks.add(drill._practice.waiting["cards"])
        clock[0] += 200
        drill.answer(0)
    assert ("Time is up" in words(drill), len(decks)) == (True, 3)
