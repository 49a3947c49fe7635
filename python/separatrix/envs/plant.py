"""The machine that the environments control: DIII-D under voltage control, with its supplies."""
from __future__ import annotations

import math
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .._layout import Floats
from ..batch import Batch
from ..errors import SolverError, refusal
from ..runs import Run, State
from ..solver import Solver

TWIN, PRESET = "d3d2024", "voltage-control"
#: The twin's limit for its F coils [V], which is an estimate.
MOST_VOLTAGE = 600.0
#: The limits bind the agent too. The delay and the lag are estimates for a chopper [s].
SUPPLIES = {"separatrix.supplyLimits": "all", "separatrix.supplies": {"*": {"delay": 2e-4, "lag": 3e-4}}}
#: More runs than this in one solver take turns in its memory, which is slow.
_RUNS_A_SOLVER = 24
#: How far the plasmas differ from the preset's, as shares.
_SPREADS = {"current": 0.02, "density": 0.2, "heating": 0.5}


class Plant:
    """Some runs, and the saved first states of some different plasmas for them to start from."""

    def __init__(self, count: int, plasmas: int, seed: int, workers: int | None, settings: Mapping[str, Any]) -> None:
        for name, value in (("num_envs", count), ("plasmas", plasmas), ("workers", 1 if workers is None else workers)):
            if not (isinstance(value, (int, np.integer)) and value >= 1):
                raise refusal(name, "must be a whole number above 0")
        workers = min(count, workers or max(os.cpu_count() or 1, math.ceil(count / _RUNS_A_SOLVER)))
        self._solvers = [Solver() for _ in range(workers)]
        # Each solver finds the same states for itself.
        self._states = [self._first_states(solver, plasmas, seed, {**SUPPLIES, **settings}) for solver in self._solvers]
        self.batch = Batch([self._solvers[i % workers].restore(self._states[i % workers][0]) for i in range(count)])
        first = self.batch.runs[0]
        self.plasmas, self.coils, self.time_step = plasmas, first.coils, first.time_step
        self._programme = np.array(_steady_signals(first))

    def reset(self, index: int, plasma: int) -> None:
        self.batch.runs[index].restore(self._states[index % len(self._solvers)][plasma])

    def step(self, voltages: Floats, where: Sequence[bool] | Any) -> Any:
        """Adds voltages to those that keep the preset's plasma. Gives which plasmas last."""
        return self.batch.step(self._programme + voltages, where=where)

    def close(self) -> None:
        for solver in self._solvers:
            solver.close()

    @staticmethod
    def _first_states(solver: Solver, plasmas: int, seed: int, settings: Mapping[str, Any]) -> list[State]:
        """They differ in what step 0 is given, and share one input, which makes a reset a copy of memory."""
        run = solver.start(TWIN, preset=PRESET, set=settings)
        assert run.input is not None
        listed, unstarted = run.input["steps"][0], run.save()
        random = np.random.default_rng(seed)
        states = []
        for plasma in range(plasmas):
            # The first is the preset's own.
            factor = {name: 1 + spread * random.uniform(-1, 1) * (plasma > 0) for name, spread in _SPREADS.items()}
            current = run.input["ip"] * factor["current"]
            density = run.input["separatrix"]["start"]["density"] * factor["density"]
            run.restore(unstarted)
            run.step(
                np.array(listed["signals"]) * factor["current"],
                changes={"imposed": {"plasmaCurrent": current, "averageDensity": density}},
                **{key: [listed[key][0] * factor["heating"], *listed[key][1:]] for key in ("ech1", "inj1")},
            )
            if not run.step(_steady_signals(run), changes={"imposed": {"plasmaCurrent": None}}):
                raise SolverError(f"Plasma {plasma} could not be started. {run.failure}")
            states.append(run.save())
        return states


def _steady_signals(run: Run) -> list[float]:
    """The preset's step 0 sets the coils' first currents, and its step 1 the voltages that keep the plasma."""
    assert run.input is not None
    return list(run.input["steps"][1]["signals"])
