"""DIII-D's vertical position as a Gymnasium environment. Needs gymnasium, numpy and requests."""
from __future__ import annotations

import os

import gymnasium as gym
import numpy as np
import requests

URL = "http://127.0.0.1:8080"
SIMULATIONS = "/workspaces/YOUR_WORKSPACE_ID/simulations"


class VerticalPosition(gym.Env):
    """The action drives F7A against F7B. The observation is the change of 44 loops [mWb] and 76 probes [mT]."""

    MAX_VOLTAGE = 300  # V, at an action of 1
    MAX_OFFSET = 0.05  # m, which ends an episode
    action_space = gym.spaces.Box(-1, 1, shape=(1,), dtype=np.float32)
    observation_space = gym.spaces.Box(-1e4, 1e4, shape=(120,), dtype=np.float32)

    def __init__(self, episode_steps: int = 500) -> None:
        self.session = requests.Session()
        self.session.headers["X-Api-Key"] = os.environ["SEPARATRIX_KEY"]
        self.run_id: str | None = None
        suites = self._call("GET", "/dicts/simulation_suites/")
        suite = next(s for s in suites if s["preset"]["key"] == "voltage-control")
        parts = ("digital_twin", "simulation_type", "simulator", "preset")
        ids = {f"{part}_id": suite[part]["id"] for part in parts}
        self.parameters = self._call("GET", "/dicts/simulation_suites/default_input/", params=ids)["default_input"]
        # The preset's step 0 sets the coils' first currents, and its step 1 the voltages that keep the plasma.
        first, second = self.parameters["steps"][:2]
        self.first_signals, self.steady_signals = np.array(first["signals"]), np.array(second["signals"])
        self.parameters.update(vertical_stability_mode=1, steps_num=episode_steps + 1, steps=[first])

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[np.ndarray, dict]:
        super().reset(seed=seed)
        self.close()
        run = self._call("POST", f"{SIMULATIONS}/init/", json={"digital_twin": "d3d2024", "input": self.parameters})
        self.run_id, self.steps = run["id"], 0
        self.upwards = np.array([{"F7A": 1, "F7B": -1}.get(name, 0) for name in run["coil_names"]])
        self.disturbance = self.np_random.uniform(-0.1, 0.1)  # an offset of the supply, unknown to the agent
        self.first = self._post(self.first_signals)["out_params"]
        return self._observe(self.first), {"offset": 0.0}

    def step(self, action: np.ndarray) -> tuple[np.ndarray, float, bool, bool, dict]:
        self.steps += 1
        voltage = self.MAX_VOLTAGE * (np.clip(action[0], -1, 1) + self.disturbance)
        output = self._post(self.steady_signals + voltage * self.upwards)
        offset = output["out_params"]["zmaxis"] - self.first["zmaxis"]
        lost = not output["ok"] or abs(offset) > self.MAX_OFFSET
        reward = 0.0 if lost else 1 - abs(offset) / self.MAX_OFFSET
        out_of_time = self.steps + 1 >= self.parameters["steps_num"]
        return self._observe(output["out_params"]), reward, lost, out_of_time, {"offset": offset}

    def close(self) -> None:
        if self.run_id:
            self._call("DELETE", f"{SIMULATIONS}/abort/{self.run_id}/")
        self.run_id = None

    def _observe(self, now: dict) -> np.ndarray:
        change = np.subtract(now["loops"] + now["probes"], self.first["loops"] + self.first["probes"])
        return (1e3 * change).astype(np.float32)

    def _post(self, signals: np.ndarray) -> dict:
        body = {"step": self.steps, "signals": signals.tolist()}
        return self._call("POST", f"{SIMULATIONS}/step/{self.run_id}/", json=body)["output"]

    def _call(self, method: str, path: str, **options) -> dict:
        response = self.session.request(method, URL + path, timeout=60, **options)
        if not response.ok:
            raise RuntimeError(f"{response.status_code}: {response.text}")
        return response.json() if response.content else {}


if __name__ == "__main__":
    with VerticalPosition() as env:
        env.reset(seed=0)
        env.action_space.seed(0)
        score, lost, out_of_time = 0.0, False, False
        while not (lost or out_of_time):
            _, reward, lost, out_of_time, _ = env.step(env.action_space.sample())
            score += reward
        print(f"A random agent scored {score:.0f} in {env.steps} steps.")
