from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Union

from numpy.typing import ArrayLike

from ._child import Child
from ._layout import Layout
from ._local import LocalRun, state_in
from ._results import scan_dataset, shot_dataset
from .errors import InputError, SolverError, refusal
from .runs import Run, State

if TYPE_CHECKING:
    import xarray

FilePath = Union[str, "os.PathLike[str]"]
#: The content of a JSON file, or its path.
Document = Union[Mapping[str, Any], FilePath]
#: It hears the share that is done, from 0 to 1.
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Design:
    """`status` is `done` only if the input's own run met every target. A failed input goes as far as it got."""

    status: Literal["done", "failed"]
    reason: str | None
    warnings: list[str]
    keyframes: list[dict[str, Any]]
    input: dict[str, Any] | None


class Solver:
    """Solves in a child process, which starts at the first call. Each solver keeps one core busy with its runs."""

    def __init__(self) -> None:
        self._children: dict[str, Child] = {}

    def twins(self) -> dict[str, list[str]]:
        """The keys of the machines, each with those of its presets."""
        return dict(self._child().call("twins", {}))

    def start(
        self,
        twin: str | None = None,
        *,
        machine: Document | None = None,
        preset: str | None = None,
        input: Document | None = None,
        steps: Sequence[Mapping[str, Any]] | FilePath | None = None,
        set: Mapping[str, Any] | None = None,
        spec: Document | None = None,
        grid: Literal[65, 129] | None = None,
        qlknn: FilePath | None = None,
    ) -> Run:
        """A run that has taken no step yet. `set` changes values by their keys, as in `{"steps_num": 100}`."""
        given = dict(machine=machine, preset=preset, input=input, steps=steps, set=set, spec=spec, grid=grid, qlknn=qlknn)
        return self._start(self._options(twin=twin, **given))

    def run(self, twin: str | None = None, *, every: int = 1, **options: Any) -> xarray.Dataset:
        """Runs to the end, with the options of `start`. `attrs` say how it ended: a lost plasma is no error."""
        with self.start(twin, **options) as run:
            return run.finish(every=every)

    def restore(self, state: State | bytes, *, qlknn: FilePath | None = None) -> Run:
        """A new run that goes on from a saved state."""
        return LocalRun.restored(state_in(self._child(), state, self._options(qlknn=qlknn).get("qlknn")))

    def starter(self, twin: str | None = None, *, machine: Document | None = None) -> dict[str, Any]:
        """A first scenario for a machine, to be edited."""
        return dict(self._job("starter", self._options(twin=twin, machine=machine)))

    def design(
        self,
        scenario: Document,
        twin: str | None = None,
        *,
        machine: Document | None = None,
        set: Mapping[str, Any] | None = None,
        qlknn: FilePath | None = None,
        progress: Progress | None = None,
    ) -> Design:
        """The input whose coils and feedback achieve a scenario."""
        options = self._options(scenario=scenario, twin=twin, machine=machine, set=set, qlknn=qlknn)
        made = self._job("design", options, progress)
        return Design(made["status"], made["reason"], made["warnings"], made["keyframes"], made["input"])

    def reconstruct(
        self,
        signals: Document | Sequence[Mapping[str, Any]],
        twin: str | None = None,
        *,
        machine: Document | None = None,
        errors: bool = True,
        without: Sequence[str] | None = None,
        progress: Progress | None = None,
    ) -> xarray.Dataset:
        """A shot's equilibria over time, from its magnetic signals. Error bars take 30 times as long."""
        options = self._options(signals=signals, twin=twin, machine=machine, errors=errors, without=without)
        return shot_dataset(self._job("reconstruct", options, progress))

    def scan(
        self,
        twin: str | None = None,
        *,
        vary: Mapping[str, ArrayLike | str],
        scenario: Document | None = None,
        samples: int | None = None,
        method: Literal["sobol", "latin", "random"] | None = None,
        seed: int | None = None,
        traces: Sequence[str] | None = None,
        workers: int | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> xarray.Dataset:
        """Many runs, on all cores, with the options of `start`. Failed runs are results.

        Each key of `vary` has a list of values, or a text: `"0:6:7"` for even steps, `"0:6"` to sample between two
        ends, or `"3~0.5"` for normal errors.
        """
        if workers is not None and not (isinstance(workers, int) and 1 <= workers <= 256):
            raise refusal("workers", "must be a whole number from 1 to 256")
        ways = {key: values if isinstance(values, str) else {"values": values} for key, values in vary.items()}
        sampling = dict(samples=samples, method=method, seed=seed, traces=traces)
        options = self._options(twin=twin, scenario=scenario, vary=ways, **sampling, **options)
        plan = self._child().call("planScan", options)
        return scan_dataset(plan, self._scan(plan["scan"], options, workers, progress))

    def close(self) -> None:
        """Ends its processes, with their runs and states. A later call starts new ones."""
        while self._children:
            self._children.popitem()[1].close()

    def __enter__(self) -> Solver:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, options: dict[str, Any]) -> Run:
        child = self._child()
        reply = child.call("start", options)
        return LocalRun(child, reply["handle"], Layout(reply["description"]), reply.get("input"))

    def _scan(self, scan: dict[str, Any], options: dict[str, Any], workers: int | None, progress: Progress | None) -> list[Any]:
        points: list[Any] = []
        self._job("scan", {**options, **({"workers": workers} if workers else {})}, progress, points.append)
        return points

    def _options(self, **given: Any) -> dict[str, Any]:
        """Without those that are None, and with files in place of their paths."""
        options = {key: value for key, value in given.items() if value is not None}
        for key in options.keys() & {"machine", "input", "steps", "spec", "scenario", "signals"}:
            if isinstance(path := options[key], (str, os.PathLike)):
                options[key] = self._child().call("readJson", {"bytes": Path(path).read_bytes(), "name": os.fspath(path)})
        if "qlknn" in options:
            options["qlknn"] = Path(options["qlknn"]).read_bytes()
        return options

    def _child(self, role: str = "runs") -> Child:
        child = self._children.get(role)
        if child is None or not child.is_alive:
            child = self._children[role] = Child()
        return child

    def _job(
        self, name: str, options: dict[str, Any], progress: Progress | None = None, take: Callable[[Any], None] | None = None
    ) -> Any:
        """Long work has a process of its own, so that Ctrl-C can end it and leave the runs alive."""

        def hear(news: dict[str, Any]) -> None:
            if take and "point" in news:
                take(news["point"])
            if progress and "share" in news:
                progress(news["share"])

        child = self._child("jobs")
        try:
            return child.call(name, options, hear)
        except (InputError, SolverError):
            raise
        except BaseException:
            child.close()
            raise
