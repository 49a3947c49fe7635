"""Runs that a server steps."""
from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._bundle import plain
from ._http import Api
from ._layout import Floats, Layout
from ._local import as_signals
from .errors import InputError, SolverError, refusal
from .linear import LinearModel, linear_model
from .runs import Failure, Run, State, flux_dataset

if TYPE_CHECKING:
    import xarray

_FORMAT = {"format": "separatrix-server-state", "version": 1}


@dataclass(frozen=True)
class RemoteState(State):
    """A server keeps no states, so this is the way there: the body that began the run, and each step's."""

    beginning: dict[str, Any]
    posted: list[dict[str, Any]]
    description: Mapping[str, Any]

    def to_bytes(self) -> bytes:
        return json.dumps(plain({**_FORMAT, **vars(self)})).encode()


def remote_state(state: State | bytes) -> RemoteState:
    if isinstance(state, RemoteState):
        return state
    try:
        saved = json.loads(state) if isinstance(state, bytes) else {}
        if _FORMAT.items() <= saved.items():
            return RemoteState(saved["beginning"], saved["posted"], saved["description"])
    except (ValueError, AttributeError, KeyError):
        pass
    raise InputError("A server can only restore a state that was saved on a server, by this version.")


class RemoteRun(Run):
    def __init__(self, api: Api, path: str, save: bool, state: RemoteState) -> None:
        self._api, self._path, self._save = api, path, save
        self._id: str | None = None
        self._begin(state)

    def step(self, signals: ArrayLike | None = None, *, changes: Mapping[str, Any] | None = None, **fields: Any) -> bool:
        if changes:
            raise refusal("changes", "cannot be given to a server. Give the fields of a step, such as ech1 or ne_avg")
        if signals is not None:
            fields["signals"] = as_signals(signals, (len(self.signal_units),))
        if fields:
            self._check(fields)
        # A value that was given holds, also where the input lists a later one.
        return self._post({**(self._posted[-1] if self._posted else {}), **plain(fields), "step": self.steps})

    @property
    def warnings(self) -> list[str]:
        return list(self._warnings)

    def save(self) -> State:
        return RemoteState(self._beginning, list(self._posted), self._layout.description)

    def restore(self, state: State) -> None:
        saved = remote_state(state)
        self.close()
        self._begin(saved)

    def linearise(self) -> LinearModel:
        return linear_model(self._api.call("GET", f"{self._stepper()}linear/"))

    def equilibrium(self) -> xarray.Dataset:
        if self.failure or not self._posted:
            raise InputError("The last step left no equilibrium.")
        # A step that is posted again is not taken again.
        reply = self._api.call("POST", f"{self._stepper()}?only=psirz", self._posted[-1])
        return flux_dataset(reply["output"]["out_params"]["psirz"], self._grid["r"], self._grid["z"], self["separatrix"], self["time"])

    def close(self) -> None:
        ending, self._id = self._id, None
        if ending:
            self._api.call("DELETE", f"{self._path}abort/{ending}/")

    def _begin(self, state: RemoteState) -> None:
        # The server's numbers are in users' units already.
        layout = Layout({**state.description, "scales": np.ones(len(state.description["scales"]))})
        super().__init__(layout, state.beginning["input"])
        reply = self._api.call("POST", f"{self._path}init/?save={self._save}", state.beginning, is_repeatable=False)
        self._id, self._grid, self._warnings = reply["id"], reply["grid"], reply["warnings"]
        self._beginning, self._posted = state.beginning, list[dict[str, Any]]()
        for body in state.posted:
            self._post(body)

    def _advance(self, until: int, every: int) -> Floats:
        frames = []
        while self.steps < until and self.step():
            if (self.steps - 1) % every == 0:
                frames.append(self._frame)
        return np.array(frames).reshape(-1, self._layout.size)

    def _stepper(self) -> str:
        if self._id is None:
            raise SolverError("This run is closed.")
        return f"{self._path}step/{self._id}/"

    def _check(self, fields: Mapping[str, Any]) -> None:
        """The server would only warn of a field that it ignores."""
        for name in fields.keys() - set(self._layout.description["step_fields"]):
            raise refusal(name, "is not among the fields of a step that this run uses")

    def _post(self, body: dict[str, Any]) -> bool:
        if self.failure:
            return False
        reply = self._api.call("POST", self._stepper(), body)
        output = reply["output"]
        self._posted.append(body)
        self._warnings += [warning for warning in reply["warnings"] if warning not in self._warnings]
        self._frame = self._layout.frame_of(output["out_params"])
        if output["ok"]:
            self.steps += 1
        else:
            self.failure = Failure(output["cause"], output["reason"])
        return self.failure is None
