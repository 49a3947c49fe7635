"""Learns from nothing to hold DIII-D's unstable plasma, by the cross-entropy method.

It needs no server, only the Python package: pip install "./python[gym]" in a checkout of Separatrix.
"""
import time

import gymnasium as gym
import numpy as np

import separatrix.envs  # noqa: F401 (it registers the environments)

POLICIES, BEST, ROUNDS = 16, 4, 6
TRAINING_STEPS, TEST_STEPS = 150, 1000

envs = gym.make_vec("separatrix/VerticalControl-v0", POLICIES, episode_steps=TEST_STEPS)


def play(gains: np.ndarray, steps: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """One episode for each row of gains, with the action gains · observation. Gives the scores, and which plasmas last."""
    observations, _ = envs.reset(seed=seed)
    scores, lasts = np.zeros(POLICIES), np.ones(POLICIES, bool)
    for _ in range(steps):
        actions = np.sum(gains * observations, axis=1, keepdims=True)
        observations, rewards, lost, _, _ = envs.step(np.clip(actions, -1, 1))
        scores += rewards * lasts / steps
        lasts &= ~lost
        if not lasts.any():
            break
    return scores, lasts


began = time.perf_counter()
random = np.random.default_rng(0)
mean, spread = np.zeros(3), np.ones(3)
for round_ in range(ROUNDS):
    gains = random.normal(mean, spread, (POLICIES, 3))
    scores, lasts = play(gains, TRAINING_STEPS, seed=round_)
    best = gains[np.argsort(scores)[-BEST:]]
    mean, spread = best.mean(axis=0), best.std(axis=0) + 0.1
    print(f"Round {round_ + 1}: {lasts.sum():2} of {POLICIES} held, mean score {scores.mean():.2f}")
print(f"Learned the gains {mean.round(2)} in {time.perf_counter() - began:.0f} s.")

for name, policy in (("Without control", np.zeros(3)), ("With the policy", mean)):
    scores, lasts = play(np.tile(policy, (POLICIES, 1)), TEST_STEPS, seed=1000)
    print(f"{name}, {lasts.sum()} of {POLICIES} plasmas last {TEST_STEPS} steps. Their mean score is {scores.mean():.2f}.")
envs.close()
