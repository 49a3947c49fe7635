"""Prints, as JSON, the least wall time of each piece of work over some rounds [ms]. bench/python.ts runs it."""
import json
import time
from collections.abc import Callable

import gymnasium as gym
import numpy as np

import separatrix
import separatrix.envs

STEPS, ROUNDS = 200, 7


def least(prepare: Callable[[], object], work: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        prepare()
        start = time.perf_counter()
        for _ in range(STEPS):
            work()
        times.append(1e3 * (time.perf_counter() - start) / STEPS)
    return min(times)


run = separatrix.start("d3d2024", preset="voltage-control")
run.step()
state, signals = run.save(), np.array(run.input["steps"][1]["signals"])
batch = separatrix.Batch([separatrix.restore(state) for _ in range(16)])
all_signals = np.tile(signals, (16, 1))
found = {
    "step": least(lambda: run.restore(state), lambda: (run.step(signals), run["zmaxis"])),
    "batch": least(lambda: [each.restore(state) for each in batch.runs], lambda: (batch.step(all_signals), batch["zmaxis"])) / 16,
    "restore": least(lambda: None, lambda: run.restore(state)),
}
with gym.make("separatrix/VerticalControl-v0") as env:
    found["reset"] = least(lambda: None, env.reset)
print(json.dumps(found))
