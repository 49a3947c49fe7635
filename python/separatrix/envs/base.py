"""What the environments share. A task is written once, for many plasmas, and a single environment is a vector of one."""
from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._layout import Floats
from ..errors import refusal
from .plant import MOST_VOLTAGE, Plant

Singles = NDArray[np.float32]
Flags = NDArray[np.bool_]

#: Observations are scaled to be about 1, and are cut off here.
_BOUND = 100.0
#: With `magnetics`: the unit in which each kind is observed, and its noise [Wb, T].
_MAGNETICS = {"loops": (1e-2, 1e-4), "probes": (1e-2, 1e-4)}


class PlasmaVectorEnv(VectorEnv[Singles, Singles, Any], ABC):
    """An episode that has ended is reset by the next step, as is usual in Gymnasium."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}

    #: For each action, the volts that it adds to each coil, as shares of the limit.
    patterns: list[Mapping[str, float]]
    observation_size: int
    default_episode_steps: int
    settings: Mapping[str, Any]
    #: The supplies' offsets, which the agent is not told, as a share of an action's range.
    offset: float

    def __init__(
        self,
        num_envs: int = 1,
        *,
        episode_steps: int | None = None,
        noise: float = 1.0,
        plasmas: int = 8,
        plasma_seed: int = 0,
        magnetics: bool = False,
        workers: int | None = None,
        set: Mapping[str, Any] | None = None,
    ) -> None:
        if episode_steps is not None and episode_steps < 1:
            raise refusal("episode_steps", "must be at least 1")
        if not noise >= 0:
            raise refusal("noise", "must be at least 0")
        self.num_envs, self.noise = num_envs, noise
        self.episode_steps = episode_steps or self.default_episode_steps
        self.plant = Plant(num_envs, plasmas, plasma_seed, workers, {**self.settings, **(set or {})})
        self.batch = self.plant.batch
        self._mixing = MOST_VOLTAGE * np.array([[each.get(coil, 0) for coil in self.plant.coils] for each in self.patterns])
        self._first_magnetics = {name: self.batch[name] for name in _MAGNETICS if magnetics}
        size = self.observation_size + sum(each.shape[1] for each in self._first_magnetics.values())
        self.single_action_space = gymnasium.spaces.Box(-1, 1, (len(self.patterns),), np.float32)
        self.single_observation_space = gymnasium.spaces.Box(-_BOUND, _BOUND, (size,), np.float32)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._offsets = np.zeros((num_envs, len(self.patterns)))
        self._steps = np.zeros(num_envs, int)
        self._has_ended: Flags | None = None

    @abstractmethod
    def begin(self, fresh: Flags) -> None:
        """Sets the task for the plasmas that have just been reset."""

    @abstractmethod
    def observe(self, fresh: Flags) -> Floats:
        """With noise. It is called once a step."""

    @abstractmethod
    def errors(self) -> Floats:
        """How far each plasma truly is from its targets, as a share of what ends an episode."""

    def noisy(self, values: Floats, sigma: float) -> Floats:
        return values + self.noise * sigma * self.np_random.standard_normal(values.shape)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Singles, dict[str, Any]]:
        super().reset(seed=seed)
        everyone = np.ones(self.num_envs, bool)
        self._restart(everyone)
        self._has_ended = ~everyone
        return self._observation(everyone), self._info(self.errors())

    def step(self, actions: Singles) -> tuple[Singles, Floats, Flags, Flags, dict[str, Any]]:
        fresh = self._has_ended
        if fresh is None:
            raise gymnasium.error.ResetNeeded("Call reset before step.")
        given = np.asarray(actions, dtype=float)
        if given.shape != self._offsets.shape or np.isnan(given).any():
            raise refusal("actions", f"must be numbers in the shape {self._offsets.shape}")
        lasts = self.plant.step((np.clip(given, -1, 1) + self._offsets) @ self._mixing, ~fresh)
        self._steps += 1
        if fresh.any():
            self._restart(fresh)
        errors = self.errors()
        terminated = ~fresh & ~(lasts & (errors < 1))
        truncated = ~terminated & (self._steps >= self.episode_steps)
        self._has_ended = terminated | truncated
        rewards = np.where(fresh | terminated, 0.0, 1 - errors)
        return self._observation(fresh), rewards, terminated, truncated, self._info(errors)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "plant"):
            self.plant.close()

    def _restart(self, fresh: Flags) -> None:
        for index in np.flatnonzero(fresh).tolist():
            self.plant.reset(index, int(self.np_random.integers(self.plant.plasmas)))
            self._offsets[index] = self.np_random.uniform(-self.offset, self.offset, len(self.patterns))
            for name, first in self._first_magnetics.items():
                first[index] = self.batch.runs[index][name]
        self._steps[fresh] = 0
        self.begin(fresh)

    def _observation(self, fresh: Flags) -> Singles:
        parts = [self.observe(fresh)]
        for name, first in self._first_magnetics.items():
            unit, sigma = _MAGNETICS[name]
            parts.append(self.noisy(self.batch[name] - first, sigma) / unit)
        return np.clip(np.nan_to_num(np.hstack(parts)), -_BOUND, _BOUND).astype(np.float32)

    def _info(self, errors: Floats) -> dict[str, Any]:
        return {"error": errors, "_error": np.ones(self.num_envs, bool)}


class PlasmaEnv(gymnasium.Env[Singles, Singles]):
    metadata = {"render_modes": []}
    vector_class: type[PlasmaVectorEnv]

    def __init__(self, **options: Any) -> None:
        self._vector = self.vector_class(1, **options)
        self.action_space = self._vector.single_action_space
        self.observation_space = self._vector.single_observation_space
        #: The plasma itself, with all of its results.
        self.run = self._vector.batch.runs[0]

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Singles, dict[str, Any]]:
        super().reset(seed=seed)
        self._vector.np_random = self.np_random
        observations, info = self._vector.reset()
        return observations[0], {"error": float(info["error"][0])}

    def step(self, action: Singles) -> tuple[Singles, float, bool, bool, dict[str, Any]]:
        observations, rewards, terminated, truncated, info = self._vector.step(np.asarray(action)[np.newaxis])
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), {"error": float(info["error"][0])}

    def close(self) -> None:
        self._vector.close()
