import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from hypothesis import example, given, settings

from bj_widget import Hand, Rules, house_edge
from bj_widget.core.cards import RANKS
from bj_widget.game.scenario import dealing_order
from bj_widget.gym import vector
from bj_widget.gym.policies import chart_of
from bj_widget.gym.values import action_values
from bj_widget.simulation.shoes import Lanes

from ..support import any_rules
from .agents import HIT, ID, LAVISH, STAND, any_actions, stacked


def make_vec(rules, lanes, **options):
    return gymnasium.make_vec(ID, num_envs=lanes, rules=rules, **options)


class NotingLanes(Lanes):
    """Notes each lane's cards, since its last shuffle."""

    def shuffle(self, lanes):
        super().shuffle(lanes)
        self.dealt = getattr(self, "dealt", {}) | {lane: [] for lane in lanes}

    def draw(self, lanes):
        cards = super().draw(lanes)
        for lane, card in zip(lanes, cards, strict=True):
            self.dealt[lane].append(RANKS[card])
        return cards

    def draw_from_fresh(self, lanes, count):
        self.shuffle(lanes)
        rows = super().draw_from_fresh(lanes, count)
        self.dealt |= {lane: [RANKS[row[at]] for row in rows] for at, lane in enumerate(lanes)}
        return rows


def episodes(rules):
    """The cards, actions and results of rounds played side by side, with a few forbidden moves."""
    envs, random = make_vec(rules, 24), np.random.default_rng(1)
    seen, info = envs.reset(seed=1)
    rewards, over = np.zeros(24), np.zeros(24, dtype=bool)
    told, actions = [[] for _ in over], [[] for _ in over]
    for step in range(14):
        masks = info["action_mask"] | (random.random((24, 1)) < 0.05)
        chosen = any_actions(masks, random)
        for lane in range(24):
            facts = [part[lane] for part in seen], rewards[lane], over[lane]
            told[lane].append((*facts, list(info["action_mask"][lane]), info["illegal"][lane]))
            if over[lane]:
                cards = envs.unwrapped._rounds.shoes.dealt[lane]
                if len(told[lane]) <= step:  # A reset deals its first cards in another order.
                    yield cards, actions[lane], told[lane]
                told[lane], actions[lane] = [], []
            else:
                actions[lane].append(chosen[lane])
        seen, rewards, over, _, info = envs.step(chosen)


@settings(max_examples=30)
@example(LAVISH)
@given(any_rules())
def test_each_lane_plays_as_the_single_environment_does_with_the_same_cards(rules):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vector, "Lanes", NotingLanes)
        played = list(episodes(rules))
        assert len(played) > 50
        for (first, second, up, *rest), actions, told in played:
            hole = rest.pop(0) if rules.hole_card else None
            cards = [*dealing_order([first, second], up, hole, rules), *rest]
            env, seen, info = stacked(patch, cards, rules)
            steps = [(seen, 0, False, False, info), *map(env.step, actions)]
            assert told == [
                (list(seen), reward, over, list(info["action_mask"]), info["illegal"])
                for seen, reward, over, _, info in steps
            ]
            assert len(env.unwrapped._round.cards) == len(cards)


@pytest.mark.parametrize("rules", ["sutton-barto", "european", LAVISH])
def test_no_round_is_skipped_so_the_mean_is_the_exact_edge(rules):
    envs, values = make_vec(rules, 8192), action_values(rules)
    best = np.zeros([space.n for space in envs.single_observation_space], dtype=int)
    for seen, each in values.items():
        best[seen] = each.argmax()
    (seen, _), total, rounds = envs.reset(seed=1), 0, np.zeros(8192)
    while rounds.min() < 200:  # As many in each lane, as stopping all at once favours short rounds.
        seen, rewards, over, _, _ = envs.step(best[seen])
        total += rewards[rounds < 200].sum()
        rounds += over
    edge = house_edge(rules, chart_of(values, rules))
    assert -total / (200 * 8192) == pytest.approx(edge, abs=0.003)  # Over three standard errors.


def test_it_has_the_shapes_of_gymnasiums_own_vector_environment():
    def shapes(thing):
        if isinstance(thing, dict):
            return {name: shapes(each) for name, each in thing.items()}
        return list(map(shapes, thing)) if isinstance(thing, tuple) else (thing.shape, thing.dtype)

    def looks(envs):
        spaces = [envs.action_space, envs.observation_space, envs.metadata["autoreset_mode"]]
        return spaces, shapes(envs.reset(seed=1)), shapes(envs.step(envs.action_space.sample()))

    assert looks(make_vec("vegas", 3)) == looks(make_vec("vegas", 3, vectorization_mode="sync"))


def test_gymnasiums_wrappers_follow_its_episodes():
    statistics = RecordEpisodeStatistics(make_vec("vegas", 64))
    envs = DictInfoToList(statistics)
    (_, infos), ended = envs.reset(seed=1), 0
    for _ in range(20):
        masks = tuple(info["action_mask"] for info in infos)
        _, rewards, over, _, infos = envs.step(envs.action_space.sample(masks))
        assert [info["episode"]["r"] for info in infos if "episode" in info] == list(rewards[over])
        assert not any(info["illegal"] for info in infos)
        ended += over.sum()
    assert statistics.episode_count == ended > 300


def test_a_seed_repeats_and_what_was_returned_never_changes():
    def story(seed):
        told = [envs.reset(seed=seed)]
        texts = [repr(told[0])]
        for step in range(12):
            told.append(envs.step(np.arange(step, step + 5) % 2))
            texts.append(repr(told[-1]))
        assert list(map(repr, told)) == texts
        return texts

    envs = make_vec("vegas", 5)
    assert story(1) == story(1) != story(2)


@pytest.mark.parametrize("rules", ["sutton-barto", "european", LAVISH])
def test_an_exploring_start_opens_every_lane_and_takes_its_cards_from_the_shoe(rules):
    envs = make_vec(rules, 2000)
    (totals, ups, *_), _ = envs.reset(seed=1, options={"hand": "2 2 2 2", "up": "A"})
    assert (set(totals), set(ups)) == ({Hand("2 2 2 2").total}, {1})
    (totals, *_), *_ = envs.step(np.full(2000, HIT))
    assert (10 in totals) == (rules is not LAVISH)


def test_a_reset_mask_deals_again_in_only_some_lanes():
    envs = make_vec("classic", 4)
    envs.reset(seed=1, options={"hand": "10 6"})
    options = {"reset_mask": np.array([True, False, False, True]), "hand": "10 2"}
    assert list(envs.reset(options=options)[0][0]) == [12, 16, 16, 12]
    assert "reset_mask" in options


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 1], "each of the 3 lanes"),
        (STAND, "each of the 3 lanes"),
        ([0, 1, 256], r"or 3 \(split\), not 256"),
        ([0, -1, 1], "not -1"),
        ([0, 0.5, 1], "An action must be"),
        (["hit"] * 3, "An action must be"),
    ],
)
def test_what_are_no_actions_are_refused(actions, message):
    envs = make_vec(Rules(), 3)
    with pytest.raises(ResetNeeded):
        envs.step(actions)
    envs.reset()
    with pytest.raises(ValueError, match=message):
        envs.step(actions)


def test_what_cannot_be_made_is_refused():
    with pytest.raises(ValueError, match="from 1 to 100,000"):
        make_vec("vegas", 10**9)
    with pytest.raises(ValueError, match='vectorization_mode="sync"'):
        make_vec("vegas", 2, render_mode="ansi")
    with pytest.raises(ValueError, match="vector_kwargs"):
        make_vec("vegas", 2, autoreset_mode="SameStep")
