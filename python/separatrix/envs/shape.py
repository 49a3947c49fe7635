from __future__ import annotations

from typing import Any

import numpy as np

from .._layout import Floats
from .base import Flags, PlasmaEnv, PlasmaVectorEnv

#: The built-in loop on the height keeps F7A and F7B.
COILS = [f"F{number}{side}" for side in "AB" for number in (1, 2, 3, 4, 5, 6, 8, 9)]
GAPS = 3
#: How far a target lies from the first gap at most, and the root-mean-square miss that ends an episode [m].
REACH, MOST_MISS = 0.02, 0.05
#: Of the measured gaps [m], and of the measured currents [A].
GAP_NOISE, CURRENT_NOISE = 1e-3, 5.0
#: Of the observed gaps [m], plasma current [A] and coil currents [A].
GAP_UNIT, PLASMA_UNIT, COIL_UNIT = 0.01, 2e4, 1000.0


class VectorShapeControl(PlasmaVectorEnv):
    """Brings DIII-D's outer gap, inner gap and mean of top and bottom gaps to random targets.

    Each action drives one F coil, every 1 ms. It observes the gaps less their targets, and the changes of the plasma's current and of those coils' currents.
    """

    patterns = [{coil: 0.25} for coil in COILS]
    observation_size = GAPS + 1 + len(COILS)
    default_episode_steps = 200
    offset = 0.05
    settings = {"vertical_stability_mode": 6, "time_step": 1e-3, "z_evolution": None}

    def __init__(self, num_envs: int = 1, **options: Any) -> None:
        super().__init__(num_envs, **options)
        self._driven = [self.plant.coils.index(coil) for coil in COILS]
        self._targets = np.zeros((num_envs, GAPS))
        self._first_currents = np.zeros((num_envs, 1 + len(COILS)))

    def begin(self, fresh: Flags) -> None:
        moves = self.np_random.uniform(-REACH, REACH, (int(fresh.sum()), GAPS))
        self._targets[fresh] = self._gaps()[fresh] + moves
        self._first_currents[fresh] = self._currents()[fresh]

    def observe(self, fresh: Flags) -> Floats:
        currents = self.noisy(self._currents() - self._first_currents, CURRENT_NOISE)
        misses = self.noisy(self._gaps() - self._targets, GAP_NOISE)
        return np.hstack([misses / GAP_UNIT, currents[:, :1] / PLASMA_UNIT, currents[:, 1:] / COIL_UNIT])

    def errors(self) -> Floats:
        errors: Floats = np.sqrt(np.mean((self._gaps() - self._targets) ** 2, axis=1)) / MOST_MISS
        return errors

    def _gaps(self) -> Floats:
        # The height is the built-in loop's, so the top and the bottom count together.
        outer, inner, top, bottom = self.batch["gaps"][:, :4].T
        return np.column_stack([outer, inner, (top + bottom) / 2])

    def _currents(self) -> Floats:
        return np.column_stack([self.batch["ip"], self.batch["coil_currents"][:, self._driven]])


class ShapeControl(PlasmaEnv):
    """One plasma of `VectorShapeControl`, with the same options."""

    vector_class = VectorShapeControl
