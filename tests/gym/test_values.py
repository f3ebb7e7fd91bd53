from functools import cache

import gymnasium
import numpy as np
import pytest
from hypothesis import given, settings

from bj_widget import IllegalMove, Rules, basic_strategy, house_edge, odds
from bj_widget.gym.policies import chart_of
from bj_widget.gym.values import action_values

from ..support import any_rules
from .agents import DOUBLE, HIT, ID, LAVISH, SPLIT, STAND, SURRENDER, any_actions


def stand_on_20(seen):
    return int(seen[0] < 20)


def test_the_figures_of_sutton_and_bartos_game():
    assert action_values("sutton-barto", stand_on_20)[13, 2, 1][HIT] == pytest.approx(
        -0.277204, abs=5e-7
    )
    best = chart_of(action_values("sutton-barto"), "sutton-barto")
    assert house_edge("sutton-barto", best) == pytest.approx(0.043113105, abs=5e-10)


CARDS = [*range(1, 10), 10, 10, 10, 10]


def plus(hand, card):
    total, soft = hand[0] + card, hand[1]
    if card == 1 and total <= 11:
        return total + 10, True
    return (total - 10, False) if total > 21 and soft else (total, soft)


def mean(values):
    return np.mean(list(values), axis=0)


def by_plain_recursion(up):
    """An infinite deck, soft 17 hit, a peek, and one split. It shares no code with the package."""

    @cache
    def against(total, dealer):
        if dealer[0] < 17 or dealer == (17, True):
            return mean(against(total, plus(dealer, card)) for card in CARDS)
        return 1 if dealer[0] > 21 else np.sign(total - dealer[0])

    @cache
    def stand(hand):
        dealt = [plus(plus((0, False), up), hole) for hole in CARDS]
        return -1 if hand[0] > 21 else mean(against(hand[0], d) for d in dealt if d[0] < 21)

    @cache
    def hit(hand):
        after = [plus(hand, card) for card in CARDS]
        return mean(stand(h) if h[0] >= 21 else max(stand(h), hit(h)) for h in after)

    def double(hand):
        return 2 * mean(stand(plus(hand, card)) for card in CARDS)

    def split(hand):
        pair = 1 if hand[1] else hand[0] // 2
        after = [plus(plus((0, False), pair), card) for card in CARDS]
        stands = [pair == 1 or h[0] == 21 for h in after]
        best = [max(stand(h), hit(h), double(h)) for h in after]
        return 2 * mean(np.where(stands, list(map(stand, after)), best))

    return stand, hit, double, split, lambda hand: -0.5


def test_in_an_infinite_deck_every_value_is_that_of_a_plain_recursion():
    values = action_values(Rules.preset("vegas", decks="infinite", max_hands=2))
    moves = {up: by_plain_recursion(up) for up in range(1, 11)}
    for (total, up, soft, *offered), found in values.items():
        if total == 0:
            assert found == pytest.approx([-1 + 8 / 169, -1, -1, -1, -1], abs=1e-9)
        elif (total, soft) != (21, True):
            allowed = zip(moves[up], [True, total < 21, *offered], strict=True)
            wanted = [move((total, soft)) if on else -1 for move, on in allowed]
            assert found == pytest.approx(wanted, abs=1e-9)
    assert len(values) > 800


@pytest.mark.parametrize(("rules", "explores"), [("sutton-barto", False), (LAVISH, True)])
def test_they_are_what_monte_carlo_finds(rules, explores):
    """Each step of an unsplit hand is credited with its round's net."""
    envs, random = gymnasium.make_vec(ID, 50_000, rules=rules), np.random.default_rng(1)
    exact = np.full(
        [*(s.n for s in envs.single_observation_space), envs.single_action_space.n], -9.0
    )
    for seen, values in action_values(rules).items():
        exact[seen] = values
    (misses, squares, visits), policy = np.zeros((3, *exact.shape)), exact.argmax(axis=-1)
    envs.reset(seed=1)
    for exploring in [False, explores] * 8:
        (seen, info), steps, nets = envs.reset(), [], np.zeros(50_000)
        playing, unsplit = np.ones((2, 50_000), dtype=bool)
        while playing.any():
            strays = exploring and not steps
            actions = any_actions(info["action_mask"], random) if strays else policy[seen]
            # Straying changes how often later hands come, and so the blackjacks' share of 21s.
            counts = (strays & (seen[0] < 21)) | (not exploring)
            steps.append(((*seen, actions), playing & unsplit & counts))
            unsplit = unsplit & (actions != SPLIT)
            seen, rewards, over, _, info = envs.step(actions)
            nets, playing = nets + rewards * playing, playing & ~over
        for cell, counts in steps:
            np.add.at(misses, cell, (nets - exact[cell]) * counts)
            np.add.at(squares, cell, (nets - exact[cell]) ** 2 * counts)
            np.add.at(visits, cell, counts)
    common = visits > 200
    errors = misses[common] / np.sqrt(squares[common] + 1e-9)  # In standard errors.
    assert common.sum() > 250
    assert np.mean(errors**2) < 1.2
    assert abs(errors).max() < 4.5


def test_a_soft_21_is_worth_between_a_drawn_one_and_a_blackjack():
    values = action_values("sutton-barto")
    assert values[21, 6, 0][STAND] < values[21, 6, 1][STAND] < 1
    never_hits = action_values("sutton-barto", lambda seen: STAND)
    assert never_hits[21, 6, 1] == pytest.approx([1, -1])
    assert never_hits[21, 6, 0] == pytest.approx(values[21, 6, 0])


def test_an_observation_of_one_hand_has_that_hands_odds():
    values, ev = action_values("vegas")[5, 10, 0, 1, 0, 1], odds("2 3", "10", "vegas").ev
    assert values[[STAND, DOUBLE, SURRENDER]] == pytest.approx(
        [ev["stand"], ev["double"], ev["surrender"]]
    )
    assert values[HIT] == pytest.approx(ev["hit"], abs=1e-4)  # `odds` sees the later cards too.


def test_a_second_split_has_less_room_than_the_first():
    def eights(max_hands, surrender):
        rules = Rules.preset("vegas", decks="infinite", max_hands=max_hands)
        return action_values(rules)[16, 6, 0, 1, 1, surrender][SPLIT]

    assert eights(3, surrender=0) == pytest.approx(eights(2, surrender=1))
    assert eights(3, surrender=0) < eights(3, surrender=1)


@settings(max_examples=8)
@given(any_rules())
def test_every_observation_that_comes_has_values_and_the_best_play_is_allowed(rules):
    values, random = action_values(rules), np.random.default_rng(1)
    envs = gymnasium.make_vec(ID, 4096, rules=rules)
    (seen, info), over, met = envs.reset(seed=1), np.zeros(4096, dtype=bool), set()
    for _ in range(40):
        met |= set(map(tuple, np.column_stack([*seen, info["action_mask"]])[~over].tolist()))
        seen, _, over, _, info = envs.step(any_actions(info["action_mask"], random))
    for row in met:
        observation, mask = row[: len(seen)], row[len(seen) :]
        assert mask[values[observation].argmax()] or observation[:3:2] == (12, 1)  # Split aces.
    assert len(met) > 0.6 * len(values)
    assert house_edge(rules, chart_of(values, rules)) < house_edge(rules) + 1e-5


def test_a_learner_may_start_from_the_values_and_change_them():
    action_values("sutton-barto")[20, 6, 0][STAND] = 9
    assert action_values("sutton-barto")[20, 6, 0][STAND] < 1


def test_a_policy_may_be_a_chart_or_a_table():
    best = action_values("classic")
    for policy in (basic_strategy(), best):
        assert action_values("classic", policy)[16, 10, 0, 0, 1] == pytest.approx(
            best[16, 10, 0, 0, 1]
        )


def test_a_policy_that_would_hit_21_is_refused_and_not_flattered():
    with pytest.raises(IllegalMove, match="does not stand on 21"):
        action_values("sutton-barto", lambda seen: HIT)


def test_a_table_of_chances_is_not_taken_for_values():
    observations = action_values("sutton-barto")
    with pytest.raises(ValueError, match="acts at random"):
        action_values("sutton-barto", dict.fromkeys(observations, (0.2, 0.8)))
    certain = {seen: np.eye(2)[stand_on_20(seen)] for seen in observations}
    assert action_values("sutton-barto", certain)[13, 2, 1][HIT] == pytest.approx(-0.277204, 1e-5)
