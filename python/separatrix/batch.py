from __future__ import annotations

from collections.abc import Mapping, Sequence, Sized
from contextlib import ExitStack
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._child import Child
from ._layout import Floats
from ._local import Exchange, LocalRun, as_signals, request_of
from .errors import refusal
from .runs import Run


class Batch:
    """Steps many runs with one message to each solver. Runs of different solvers are solved side by side."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = tuple(runs)
        if not self.runs or len(set(self.runs)) < len(self.runs):
            raise refusal("runs", "must be one or more different runs")
        self._layout = self.runs[0]._layout
        self._fitting = {self._layout}
        self._shape = (len(self.runs), len(self.runs[0].signal_units))
        self._groups: dict[Child, dict[int, LocalRun]] = {}
        for i, run in enumerate(self.runs):
            if isinstance(run, LocalRun):
                self._groups.setdefault(run._child, {})[i] = run
        self._exchanges = {child: Exchange(child, len(group), self._layout) for child, group in self._groups.items()}
        self._check_layouts()

    def __len__(self) -> int:
        return len(self.runs)

    def __getitem__(self, name: str) -> Floats:
        """One result of each run's last good step, with the runs along the first axis."""
        return np.array([run[name] for run in self.runs])

    def step(
        self,
        signals: ArrayLike | None = None,
        *,
        where: ArrayLike | None = None,
        changes: Sequence[Mapping[str, Any] | None] | None = None,
        **fields: Sequence[Any],
    ) -> NDArray[np.bool_]:
        """As `Run.step`, with one row or item for each run. Gives which of them have not failed.

        Runs that are False in `where` take no step. If one run's values are refused, the others have still stepped.
        """
        count = len(self.runs)
        numbers = None if signals is None else as_signals(signals, self._shape)
        for name, values in {**fields, "changes": changes, "where": where}.items():
            if values is not None and not (isinstance(values, Sized) and len(values) == count):
                raise refusal(name, f"must have one item for each of the {count} runs")
        self._check_layouts()
        is_wanted = [True] * count if where is None else np.asarray(where, dtype=bool).tolist()

        def given(i: int) -> tuple[Mapping[str, Any] | None, dict[str, Any]]:
            return changes[i] if changes else None, {name: values[i] for name, values in fields.items()}

        with ExitStack() as locks:
            waiting = []
            # Always in one order, so that two threads cannot wait for each other.
            for child in sorted(self._groups, key=id):
                group = self._groups[child]
                indices = [i for i in group if is_wanted[i]]
                if not indices:
                    continue
                runs = [group[i] for i in indices]
                exchange = self._exchanges[child] if len(runs) == len(group) else Exchange(child, len(runs), self._layout)
                exchange.aim(runs)
                locks.enter_context(child.lock)
                requests = [request_of(*given(i)) for i in indices] if changes or fields else []
                exchange.send(None if numbers is None else numbers[indices], requests)
                waiting.append((exchange, runs))
            errors = [exchange.receive(runs) for exchange, runs in waiting]
        for i, run in enumerate(self.runs):
            if is_wanted[i] and not isinstance(run, LocalRun):
                own_changes, own_fields = given(i)
                run.step(None if numbers is None else numbers[i], changes=own_changes, **own_fields)
        for error in filter(None, errors):
            raise error
        return np.array([run.failure is None for run in self.runs])

    def _check_layouts(self) -> None:
        """A run that is restored may take another's."""
        for run in self.runs:
            if run._layout not in self._fitting:
                if run._layout.spans != self._layout.spans:
                    raise refusal("runs", "must all have the same numbers of coils, sensors and profile points")
                self._fitting.add(run._layout)
