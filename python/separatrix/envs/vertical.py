from __future__ import annotations

from typing import Any

import numpy as np

from .._layout import Floats
from .base import Flags, PlasmaEnv, PlasmaVectorEnv

#: From the first height. It ends an episode [m].
MOST_OFFSET = 0.05
#: Of the measured height [m], and of the measured currents [A].
HEIGHT_NOISE, CURRENT_NOISE = 1e-4, 5.0
#: Of the filter through which the speed is taken from the measured height [s].
SPEED_LAG = 5e-4
#: Of the observed offset [m], speed [m/s] and current [A].
UNITS = (0.01, 2.0, 2000.0)


class VectorVerticalControl(PlasmaVectorEnv):
    """Holds DIII-D's unstable height. The action drives F7A against F7B, every 0.2 ms.

    It observes the height's offset, its speed, and the change of F7A's current less F7B's.
    """

    patterns = [{"F7A": 1.0, "F7B": -1.0}]
    observation_size = 3
    default_episode_steps = 500
    offset = 0.1
    # Only the loop on the radius is built in. It drives F6A and F6B.
    settings = {
        "vertical_stability_mode": 1,
        "z_evolution": None,
        "separatrix.controllers.radial": {"kind": "feedback", "coils": [7, 16]},
    }

    def __init__(self, num_envs: int = 1, **options: Any) -> None:
        super().__init__(num_envs, **options)
        self._first_heights, self._first_currents, self._filtered = np.zeros((3, num_envs))

    def begin(self, fresh: Flags) -> None:
        self._first_heights[fresh] = self.batch["zmaxis"][fresh]
        self._first_currents[fresh] = self._currents()[fresh]

    def observe(self, fresh: Flags) -> Floats:
        offsets = self.noisy(self.batch["zmaxis"] - self._first_heights, HEIGHT_NOISE)
        self._filtered[fresh] = offsets[fresh]
        speeds = (offsets - self._filtered) / (SPEED_LAG + self.plant.time_step)
        self._filtered += speeds * self.plant.time_step
        currents = self.noisy(self._currents() - self._first_currents, CURRENT_NOISE)
        return np.column_stack([values / unit for values, unit in zip((offsets, speeds, currents), UNITS)])

    def errors(self) -> Floats:
        errors: Floats = np.abs(self.batch["zmaxis"] - self._first_heights) / MOST_OFFSET
        return errors

    def _currents(self) -> Floats:
        currents: Floats = self.batch["coil_currents"] @ np.array([self.patterns[0].get(coil, 0) for coil in self.plant.coils])
        return currents


class VerticalControl(PlasmaEnv):
    """One plasma of `VectorVerticalControl`, with the same options."""

    vector_class = VectorVerticalControl
