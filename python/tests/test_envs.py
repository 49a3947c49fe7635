import unittest

import gymnasium as gym
import numpy as np
from gymnasium.utils.env_checker import check_env

from separatrix.envs import shape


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

    def test_feedback_from_the_linear_model_reaches_the_shapes_targets(self):
        with gym.make("separatrix/ShapeControl-v0", plasmas=2) as env:
            env.reset(seed=0)
            model = env.unwrapped.run.linearise()
            gaps = [i for i, name in enumerate(model.output_names) if name.startswith("gaps.")]
            coils = [model.input_names.index(coil) for coil in shape.COILS]
            # How the gaps answer each action at 300 /s, which is beyond the growth rate.
            answer = (model.C @ np.linalg.solve(300 * np.eye(len(model.A)) - model.A, model.B))[np.ix_(gaps, coils)] * 150
            misses = []
            for gain in (0, 0.15):
                observation, _ = env.reset(seed=0)
                for _ in range(150):
                    action = -gain * np.linalg.pinv(answer) @ observation[:4] * shape.GAP_UNIT
                    observation, _, lost, _, info = env.step(np.clip(action, -1, 1).astype(np.float32))
                    self.assertFalse(lost)
                misses.append(info["error"] * shape.MOST_MISS)
            self.assertLess(misses[1], misses[0] / 2)
