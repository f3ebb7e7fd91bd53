import copy
import pickle
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings

from bj_widget import Game, Rules
from bj_widget.core.rules import PRESETS

from ..support import ROOT, any_rules
from .agents import DOUBLE, HIT, ID, MOVES, SPLIT, STAND, SURRENDER, any_actions, make, stacked


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("render_mode", [None, "ansi", "human"])
def test_it_passes_gymnasiums_checker_with_no_warning(rules, render_mode):
    with warnings.catch_warnings(action="error"):
        check_env(make(rules, render_mode=render_mode).unwrapped)


@settings(max_examples=40)
@given(any_rules())
def test_each_episode_is_a_round_of_the_game(rules):
    env, random = make(rules), np.random.default_rng(1)
    env.reset(seed=1)
    for _ in range(60):
        (seen, info), over, steps, reward = env.reset(), False, [], 0
        while not over:
            action = any_actions(info["action_mask"], random)
            steps.append((seen, info["action_mask"], action))
            assert reward == 0
            seen, reward, over, cut_short, info = env.step(action)
            assert seen in env.observation_space
            assert (cut_short, info["illegal"]) == (False, False)

        cards = env.unwrapped._round.cards
        game = Game(rules.changed(betting=True), stack=cards)
        game.deal(10)
        if game.phase == "insurance":
            game.decline()
        for (total, up, soft, *offered), mask, action in steps:
            if total in (0, 21):
                assert (mask.sum(), mask[STAND], sum(offered)) == (1, 1, 0)
                continue
            turn = game.turn
            assert (total, up, soft) == (turn.total, turn.up.value % 11 or 1, turn.soft)
            assert {MOVES[number] for number in np.flatnonzero(mask)} == set(turn.legal_actions)
            assert offered == list(mask[2:])
            game.play(MOVES[action])
        assert game.turn is None
        assert reward == float(sum(row["net"] for row in game.history()) / 10)
        assert len(cards) == len(game.dealer) + sum(map(len, game.players[0].hands))


@pytest.mark.parametrize(
    ("rules", "actions"),
    [
        ("sutton-barto", 2),
        (Rules(split_on="none"), 3),
        ("classic", 4),
        ("vegas", 5),
        (Rules(double_on="none", split_on="none", surrender=True), 5),
    ],
)
def test_the_spaces_go_as_far_as_the_last_action_that_the_rules_have(rules, actions):
    env = make(rules)
    assert (env.action_space.n, len(env.observation_space)) == (actions, actions + 1)


def test_a_program_for_blackjack_v1_runs_with_only_the_id_changed():
    def mean_reward(name):
        env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make(name, sab=True), 10_000)
        env.reset(seed=1)
        for _ in range(10_000):
            (seen, _), over = env.reset(), False
            while not over:
                seen, _, over, _, _ = env.step(seen[0] < 17)
                assert {type(part) for part in seen} == {int}
        return env.observation_space, env.action_space, np.mean(env.return_queue)

    *spaces, mean = mean_reward("Blackjack-v1")
    assert mean_reward(ID) == (*spaces, pytest.approx(mean, abs=0.04))


def test_the_other_game_of_blackjack_v1_is_played_as_nearly_as_can_be_and_says_so():
    with pytest.warns(UserWarning, match="Here the blackjack wins"):
        env = gymnasium.make(ID, natural=True, sab=False)
    assert env.unwrapped.rules == Rules.preset("sutton-barto", blackjack_pays="3:2")


@pytest.mark.parametrize(
    ("cards", "actions", "totals", "reward"),
    [
        ("A 9 K 8", [STAND], [21], 1.5),
        ("10 A 9 K", [STAND], [0], -1),
        ("A K K A", [STAND], [0], 0),
        ("10 9 6 8 5", [HIT, STAND], [16, 21], 1),
        ("5 9 6 8 K", [DOUBLE], [11], 2),
        ("10 9 6 8", [SURRENDER], [16], -0.5),
        ("A 9 A 8 5 9", [SPLIT], [12], 0),
        ("A 9 A 8 K 9", [SPLIT, STAND], [12, 21], 2),
        ("8 9 8 8 3 K 7 K", [SPLIT, DOUBLE, HIT], [16, 11, 15], 1),
    ],
)
def test_the_steps_of_a_round(monkeypatch, cards, actions, totals, reward):
    env, first, _ = stacked(monkeypatch, cards)
    seen, rewards, overs, _, _ = zip(*map(env.step, actions), strict=True)
    assert [each[0] for each in (first, *seen[:-1])] == totals
    assert (sum(rewards), overs.index(True)) == (reward, len(actions) - 1)


@pytest.mark.parametrize(
    ("cards", "actions", "lost", "rule"),
    [
        ("10 9 6 8", [SPLIT], 1, "Splitting needs two cards of the same value"),
        ("A 9 K 8", [HIT], 1, "may only stand"),
        ("A K K A", [HIT], 1, "may only stand"),
        ("8 9 8 8 3 K 7", [SPLIT, DOUBLE, SURRENDER], 3, "Agent has already split"),
    ],
)
def test_a_forbidden_action_loses_all_that_is_staked(monkeypatch, cards, actions, lost, rule):
    env, _, _ = stacked(monkeypatch, cards, render_mode="ansi")
    *_, (_, reward, over, _, info) = map(env.step, actions)
    assert (reward, over, info["illegal"]) == (-lost, True, True)
    assert rule in env.render()
    with pytest.raises(ResetNeeded):
        env.step(STAND)


@pytest.mark.parametrize("action", [2, -1, 1.0, "hit", None, [1], np.array([0, 1])])
def test_what_is_no_action_is_refused_and_changes_nothing(action):
    env = make("sutton-barto")
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    with pytest.raises(ValueError, match=r"must be 0 \(stand\) or 1 \(hit\)"):
        env.step(action)
    assert env.step(np.int64(0))[:3] == twin.step(np.False_)[:3]


def test_nothing_shows_the_hole_card_before_the_end(monkeypatch):
    def all_that_shows(hole):
        env, *shown = stacked(monkeypatch, f"8 A 8 {hole} 3 K 2", "classic", render_mode="ansi")
        for action in (SPLIT, HIT, STAND):  # The first hand comes to 21.
            shown += [env.step(action), env.render()]
        return repr(shown)

    assert all_that_shows("K") == all_that_shows("5")
    assert all_that_shows("K").count("??") == 3


def story(env, seed, look=False):
    random, told = np.random.default_rng(0), [env.reset(seed=seed)]
    for _ in range(150):
        told.append(env.step(any_actions(told[-1][-1]["action_mask"], random)))
        if look:
            assert ("??" in env.render()) != told[-1][2]
        if told[-1][2]:
            told.append(env.reset())
    return repr(told)


def test_a_seed_repeats_and_rendering_changes_nothing():
    env = make("vegas", render_mode="ansi")
    assert story(env, 7) == story(env, 7, look=True) == story(make("vegas"), 7) != story(env, 8)
    assert story(pickle.loads(pickle.dumps(env)), 7) == story(env, 7)


def test_a_seed_keeps_dealing_the_same_cards():
    env = make("vegas")
    assert [env.reset(seed=seed)[0][:3] for seed in (1, 2, 3)] == [
        (10, 10, 0),
        (10, 2, 0),
        (13, 9, 1),
    ]


def test_it_renders_as_the_text_board(monkeypatch, capsys):
    env, _, _ = stacked(monkeypatch, "10 9 6 8", render_mode="human")
    env.step(SURRENDER)
    dealt, ended = capsys.readouterr().out.split("Blackjack, vegas rules, round 1\n")[1:]
    assert "9♥ ??" in dealt
    assert "Surrender −$5" in ended
    with pytest.warns(UserWarning, match="render_mode"):
        make("vegas").render()


@pytest.mark.parametrize("rules", ["sutton-barto", "vegas", "european", "heads-up"])
@pytest.mark.parametrize(
    ("hand", "up", "opens_on"),
    [
        ("A 2", "2", (13, 2, 1)),
        ("10 4 2", "A", (16, 1, 0)),
        ("A K", "Q", (21, 10, 1)),
        (np.array([1, 6]), 1, (17, 1, 1)),
    ],
)
def test_an_exploring_start_is_always_met(rules, hand, up, opens_on):
    env = make(rules)
    firsts = {env.reset(seed=n, options={"hand": hand, "up": up})[0][:3] for n in range(40)}
    assert firsts == {opens_on}


def test_what_a_start_leaves_open_is_dealt_from_the_rest_of_the_shoe():
    env = make(Rules(decks=1))
    ups = {env.reset(seed=n, options={"hand": "2 2 2 2"})[0][1] for n in range(300)}
    assert ups == set(range(1, 11)) - {2}
    firsts = {env.reset(seed=n, options={"up": "6"})[0] for n in range(50)}
    assert {first[1] for first in firsts} == {6}
    assert len(firsts) > 10


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hands": "A 2"}, "Did you mean 'hand'"),
        ({"hand": "A"}, "two cards or more"),
        ({"hand": ""}, "two cards or more"),
        ({"hand": "K Q 5"}, "bust"),
        ({"hand": "A K 5"}, "cannot be dealt in that order"),
        ({"hand": "A A A A", "up": "A"}, "5 copies of the Ace"),
        ({"up": "2 3"}, "one card"),
        ({"hand": ["2 3", "4 5"]}, "lanes start with the same hand"),
        ({"hand": [[2, 3], [4, 5]]}, "lanes start with the same hand"),
        ("A 2", "must be a dict"),
    ],
)
def test_a_start_that_cannot_be_is_refused(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make(Rules(decks=1)).reset(options=options)


def test_without_gymnasium_the_import_names_the_extra():
    code = "import sys; sys.modules['gymnasium'] = None; import bj_widget.gym"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
    assert 'pip install ".[rl]"' in ran.stderr


def test_a_picture_shows_each_step_at_one_size():
    env = gymnasium.make("bj_widget/Blackjack-v0", rules="vegas", render_mode="rgb_array")
    env.reset(seed=1, options={"hand": "8 8", "up": "6"})
    dealt = env.render()
    env.step(3)
    assert (dealt.shape, dealt.dtype) == (env.render().shape, np.uint8)
    assert dealt.shape[2] == 3
    assert (dealt != env.render()).any()


def test_action_masks_are_the_masks_of_the_last_step():
    env = gymnasium.make("bj_widget/Blackjack-v0", rules="vegas")
    _, info = env.reset(options={"hand": "10 6", "up": "10"})
    assert env.action_masks().tolist() == info["action_mask"].astype(bool).tolist()
    assert env.action_masks().tolist() == [True, True, True, False, True]


@pytest.mark.parametrize("name", ["player", "dealer"])
def test_setting_the_cards_is_refused_with_the_way_to_do_it(name):
    with pytest.raises(AttributeError, match=r'reset\(options={"hand"'):
        setattr(gymnasium.make("bj_widget/Blackjack-v0").unwrapped, name, [10, 6])
