"""What a run is, wherever it is solved."""
from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._layout import Floats, Layout
from .errors import refusal
from .linear import LinearModel

if TYPE_CHECKING:
    import xarray


class Failure(NamedTuple):
    """`cause` is a code, such as `wall-contact`, and `reason` is a sentence."""

    cause: str
    reason: str


class State(ABC):
    """A run at one moment. It can be restored any number of times."""

    @abstractmethod
    def to_bytes(self) -> bytes:
        """For a file or another process. The same kind of solver, in the same version, can restore them."""


class Run(ABC):
    """A discharge, one step after another. Step 0 solves the first equilibrium."""

    #: Steps that have succeeded, and so the number of the next.
    steps: int
    #: Why the run can go no further, once a step has failed.
    failure: Failure | None

    def __init__(self, layout: Layout, input: dict[str, Any] | None) -> None:
        self._layout = layout
        self._frame: Floats = np.full(layout.size, np.nan)
        #: The input as it was read, with its steps. None for a run from a spec or from bytes.
        self.input = input
        self.steps, self.failure = 0, None

    def __getitem__(self, name: str) -> Any:
        """One result of the last good step in SI units, as a float or an array."""
        return self._layout.read(self._frame, name)

    def __repr__(self) -> str:
        ending = f", failed: {self.failure.cause}" if self.failure else ""
        return f"<Run of {self._layout.description['machine']}, {self.steps} of {self.steps_num} steps{ending}>"

    @property
    def time_step(self) -> float:
        return float(self._layout.description["time_step"])

    @property
    def steps_num(self) -> int:
        """The steps that its input asks for, counting step 0."""
        return int(self._layout.description["steps_num"])

    @property
    def coils(self) -> list[str]:
        """Their names, in the order of the signals."""
        return self.labels("coil")

    @property
    def signal_units(self) -> list[str]:
        return list(self._layout.description["signal_units"])

    def labels(self, dim: str) -> list[Any]:
        """Along `coil`, `loop`, `probe`, `passive`, `gap` or `rho`."""
        return list(self._layout.description["coords"][dim])

    def results(self) -> xarray.Dataset:
        """All results of the last good step."""
        return self._layout.dataset(self._frame, {})

    def finish(self, *, until: float | None = None, every: int = 1) -> xarray.Dataset:
        """Takes the steps that remain, or those up to a time [s]. Gives each `every`th, and the last good one."""
        if not (isinstance(every, (int, np.integer)) and every >= 1):
            raise refusal("every", "must be a whole number above 0")
        if until is not None and not 0 <= until < math.inf:
            raise refusal("until", "must be a time in seconds, from 0 on")
        before = self.steps
        frames = self._advance(self.steps_num if until is None else round(until / self.time_step) + 1, every)
        if self.steps > before and not (len(frames) and frames[-1, 0] == self._frame[0]):
            frames = np.vstack([frames, self._frame])
        cause, reason = self.failure or ("", "")
        status = "failed" if self.failure else "done"
        # Texts, so that a netCDF file can hold them.
        attrs = {"status": status, "cause": cause, "reason": reason, "steps": self.steps, "warnings": "\n".join(self.warnings)}
        return self._layout.dataset(frames, attrs)

    @abstractmethod
    def step(self, signals: ArrayLike | None = None, *, changes: Mapping[str, Any] | None = None, **fields: Any) -> bool:
        """Takes the next step, and says whether it succeeded.

        `signals` has one number for each coil. Other keywords are the fields of an input's step, in its units, such
        as `ech1=[3, 0.2, 0.3, 2]` or `ne_avg=4`. `changes` names any waveform of the spec, in SI units. Each value
        holds until it is given again. What was never given follows the input.
        """

    @property
    @abstractmethod
    def warnings(self) -> list[str]:
        """The input's and the solver's, and one for each operating limit that it has passed."""

    @abstractmethod
    def save(self) -> State:
        """Its present state."""

    @abstractmethod
    def restore(self, state: State) -> None:
        """Goes back to a state, which may be another run's. From there it continues to the bit."""

    @abstractmethod
    def linearise(self) -> LinearModel:
        """The open-loop state-space model about the last step."""

    @abstractmethod
    def equilibrium(self) -> xarray.Dataset:
        """The last step's flux map, with its boundary."""

    @abstractmethod
    def close(self) -> None:
        """Frees it. Its last results can still be read."""

    @abstractmethod
    def _advance(self, until: int, every: int) -> Floats:
        """Steps until it has that many, and gives the frames of each `every`th."""

    def __enter__(self) -> Run:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def flux_dataset(psi: ArrayLike, r: ArrayLike, z: ArrayLike, boundary: ArrayLike, time: float) -> xarray.Dataset:
    import xarray

    rows = np.asarray(psi, dtype=float).reshape(np.size(z), np.size(r))
    variables = {"psi": (["z", "r"], rows, {"units": "Wb/rad"}), "boundary": (["outline_point", "rz"], boundary, {"units": "m"})}
    coords = {"r": ("r", r, {"units": "m"}), "z": ("z", z, {"units": "m"}), "rz": ["r", "z"], "time": time}
    return xarray.Dataset(variables, coords)
