"""Runs and states that live in a child process."""
from __future__ import annotations

import json
import weakref
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ._bundle import plain
from ._child import STEP, Child
from ._layout import Floats, Layout
from .errors import SolverError, error_of, refusal
from .linear import LinearModel, linear_model
from .runs import Failure, Run, State, flux_dataset

if TYPE_CHECKING:
    import xarray


def as_signals(signals: ArrayLike, shape: tuple[int, ...]) -> Floats:
    try:
        numbers = np.asarray(signals, dtype=float)
    except (TypeError, ValueError):
        raise refusal("signals", "must be numbers") from None
    if numbers.shape != shape:
        raise refusal("signals", f"must have the shape {shape}, with one number a coil, not {numbers.shape}")
    return numbers


def request_of(changes: Mapping[str, Any] | None, fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: plain(value) for key, value in (("changes", changes), ("fields", fields)) if value}


class Exchange:
    """One step of some runs of one child. src/pipe/liveRuns.ts describes its messages."""

    def __init__(self, child: Child, count: int, layout: Layout) -> None:
        self.child, self.count, self.row_size = child, count, 1 + layout.size
        coils = len(layout.description["signal_units"])
        self._bare = np.array([count, 0, *[0] * count], dtype="<f8")
        self._full = np.array([count, coils, *[0] * (count * (1 + coils))], dtype="<f8")
        self._rows = self._full[2:].reshape(count, -1)

    def aim(self, runs: Sequence[LocalRun]) -> None:
        self._bare[2:] = self._rows[:, 0] = [run._live_handle() for run in runs]

    def send(self, signals: Floats | None, requests: Sequence[Mapping[str, Any]]) -> None:
        if signals is not None:
            self._rows[:, 1:] = signals
        numbers = (self._bare if signals is None else self._full).tobytes()
        self.child.send(STEP, numbers + json.dumps(requests).encode() if requests else numbers)

    def receive(self, runs: Sequence[LocalRun]) -> Exception | None:
        """Brings the runs up to date, and gives the first refusal."""
        reply = self.child.receive()[1]
        rows: Floats = np.ndarray((self.count, self.row_size), "<f8", reply)
        for i, run in enumerate(runs):
            run.steps, run._frame = int(rows[i, 0]), rows[i, 1:]
        error = None
        for trouble in json.loads(reply[rows.nbytes :]) if len(reply) > rows.nbytes else ():
            if "failure" in trouble:
                runs[trouble["run"]].failure = failure_of(trouble)
            else:
                error = error or error_of(trouble["problem"])
        return error


def failure_of(reply: Mapping[str, Any]) -> Failure | None:
    return Failure(reply["failure"]["cause"], reply["failure"]["reason"]) if "failure" in reply else None


class LocalState(State):
    def __init__(self, child: Child, handle: int, layout: Layout, input: dict[str, Any] | None) -> None:
        self._child, self._handle, self._layout, self._input = child, handle, layout, input
        weakref.finalize(self, child.released.append, handle)

    def to_bytes(self) -> bytes:
        return bytes(self._child.call("writeState", {"handle": self._handle}))


def state_in(child: Child, state: State | bytes, qlknn: bytes | None = None) -> LocalState:
    """The same state, in that process."""
    if isinstance(state, LocalState) and state._child is child:
        return state
    data = state.to_bytes() if isinstance(state, State) else bytes(state)
    reply = child.call("readState", {"bytes": data, **({"qlknn": qlknn} if qlknn else {})})
    return LocalState(child, reply["handle"], Layout(reply["description"]), getattr(state, "_input", None))


class LocalRun(Run):
    def __init__(self, child: Child, handle: int, layout: Layout, input: dict[str, Any] | None) -> None:
        super().__init__(layout, input)
        self._child, self._handle = child, handle
        self._release = weakref.finalize(self, child.released.append, handle)
        self._prepare()

    @classmethod
    def restored(cls, state: LocalState) -> LocalRun:
        reply = state._child.call("restore", {"state": state._handle})
        run = cls(state._child, reply["handle"], state._layout, state._input)
        run._take(reply)
        return run

    def step(self, signals: ArrayLike | None = None, *, changes: Mapping[str, Any] | None = None, **fields: Any) -> bool:
        self._live_handle()
        numbers = None if signals is None else as_signals(signals, self._signals_shape)
        with self._child.lock:
            self._exchange.send(numbers, [request_of(changes, fields)] if changes or fields else ())
            error = self._exchange.receive((self,))
        if error:
            raise error
        return self.failure is None

    @property
    def warnings(self) -> list[str]:
        return list(self._call("warnings"))

    def save(self) -> State:
        return LocalState(self._child, self._call("save"), self._layout, self.input)

    def restore(self, state: State) -> None:
        own = state_in(self._child, state)
        reply = self._call("restore", state=own._handle)
        self.input = own._input
        if own._layout is not self._layout:
            self._layout = own._layout
            self._prepare()
        self._take(reply)

    def linearise(self) -> LinearModel:
        return linear_model(self._call("linearise"))

    def equilibrium(self) -> xarray.Dataset:
        psi = self._call("equilibrium")["psi"]
        return flux_dataset(psi["values"], np.array(psi["x"]), np.array(psi["y"]), self["separatrix"], self["time"])

    def close(self) -> None:
        self._release()

    def _advance(self, until: int, every: int) -> Floats:
        parts = [np.empty(0)]
        while self.steps < until and not self.failure:
            reply = self._call("advance", until=until, every=every)
            self._take(reply)
            parts.append(reply["frames"])
        return np.concatenate(parts).reshape(-1, self._layout.size)

    def _prepare(self) -> None:
        self._signals_shape = (len(self.signal_units),)
        self._exchange = Exchange(self._child, 1, self._layout)
        self._exchange.aim((self,))

    def _live_handle(self) -> int:
        if not self._release.alive:
            raise SolverError("This run is closed.")
        return self._handle

    def _call(self, name: str, **options: Any) -> Any:
        return self._child.call(name, {"handle": self._live_handle(), **options})

    def _take(self, reply: Mapping[str, Any]) -> None:
        self.steps, self._frame, self.failure = reply["steps"], reply["frame"], failure_of(reply)
