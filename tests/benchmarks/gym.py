"""The speed of the environments, beside Gymnasium's Blackjack-v1. All hit below 17."""

import statistics
import time

import gymnasium

import bj_widget.gym  # noqa: F401

from .timing import in_a_new_process, report

OURS = "bj_widget/Blackjack-v0"


def one_at_a_time(env, rounds=10_000):
    env.reset(seed=1)
    start = time.perf_counter()
    for _ in range(rounds):
        (observation, _), over = env.reset(), False
        while not over:
            observation, _, over, _, _ = env.step(int(0 < observation[0] < 17))
    return rounds / (time.perf_counter() - start)


def side_by_side(envs, steps=1_000):
    (observations, _), rounds = envs.reset(seed=1), 0
    start = time.perf_counter()
    for _ in range(steps):
        totals = observations[0]
        observations, _, over, _, _ = envs.step((totals > 0) & (totals < 17))
        rounds += over.sum()
    return rounds / (time.perf_counter() - start)


if __name__ == "__main__":
    theirs, ratios, speeds = gymnasium.make("Blackjack-v1"), {}, []
    for _ in range(7):
        for rules in ("sutton-barto", "vegas"):
            speeds.append(one_at_a_time(theirs))
            one = one_at_a_time(gymnasium.make(OURS, rules=rules))
            many = side_by_side(gymnasium.make_vec(OURS, num_envs=4096, rules=rules))
            ratios.setdefault(f"{rules}, one", []).append(one / speeds[-1])
            ratios.setdefault(f"{rules}, 4,096 lanes", []).append(many / speeds[-1])
    print(f"Blackjack-v1: {statistics.median(speeds):,.0f} rounds a second")
    for name, each in ratios.items():
        print(f"{name}: {statistics.median(each):.1f} times ({min(each):.1f} to {max(each):.1f})")
    call = "from bj_widget.gym import *; start = time.perf_counter(); action_values('vegas')"
    report("action_values for vegas", in_a_new_process(call, runs=3))
