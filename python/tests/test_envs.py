import unittest

import gymnasium as gym
import numpy as np
from gymnasium.utils.env_checker import check_env

import separatrix.envs  # noqa: F401


class Environments(unittest.TestCase):
    def test_gymnasiums_own_checks(self):
        for name in ("VerticalControl", "ShapeControl"):
            with gym.make(f"separatrix/{name}-v0", plasmas=2, magnetics=name == "ShapeControl") as env:
                check_env(env.unwrapped)

    def test_the_supplies_are_late_and_limited(self):
        with gym.make("separatrix/VerticalControl-v0", plasmas=1) as env:
            env.reset(seed=0)
            run, volts = env.unwrapped.run, []
            for _ in range(15):
                env.step(np.array([-1], np.float32))
                volts.append(run["coil_voltages"][run.coils.index("F7A")])
            self.assertGreater(volts[0], -300)
            self.assertAlmostEqual(min(volts), -600, delta=1)

    def test_a_vector_resets_each_episode_by_itself(self):
        envs = gym.make_vec("separatrix/VerticalControl-v0", 3, plasmas=3, episode_steps=400)
        self.addCleanup(envs.close)
        observations, _ = envs.reset(seed=1)
        self.assertGreater(len(set(envs.batch["ip"])), 1)
        lost = np.zeros(3, bool)
        while not lost.any():
            # The first is pushed away, and the others are held.
            actions = np.clip(observations @ [[-3], [-1.2], [-0.8]], -1, 1)
            actions[0] = 1
            observations, _, lost, out_of_time, _ = envs.step(actions)
            self.assertFalse(out_of_time.any())
        self.assertEqual(lost.tolist(), [True, False, False])
        _, rewards, lost, _, info = envs.step(actions)
        self.assertEqual((rewards[0], info["error"][0], lost.any()), (0, 0, False))
        self.assertGreater(rewards[1], 0.8)

    def test_plain_feedback_reaches_the_shapes_targets(self):
        with gym.make("separatrix/ShapeControl-v0", plasmas=2) as env:

            def play(policy, steps):
                observation, _ = env.reset(seed=0)
                for _ in range(steps):
                    observation, _, lost, _, info = env.step(np.clip(policy(observation[:3]), -1, 1).astype(np.float32))
                    self.assertFalse(lost)
                return observation[:3], info["error"]

            # How the gaps answer each coil together with its mirror image.
            pairs = np.tile(np.eye(8), 2)
            idle = play(lambda _: np.zeros(16), 10)[0]
            answers = np.column_stack([(play(lambda _: 0.3 * pair, 10)[0] - idle) / 0.3 for pair in pairs])
            gains = pairs.T @ np.linalg.pinv(answers)
            drifted, held = (play(lambda misses: -gain * gains @ misses, 150)[1] for gain in (0, 0.5))
            self.assertLess(held, drifted / 3, (held, drifted))
