"""Scans and reconstructions as datasets."""
from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ._layout import Floats

if TYPE_CHECKING:
    import xarray


def _padded(rows: Sequence[Sequence[Any]], tail: tuple[int, ...] = ()) -> Floats:
    """Rows of different lengths end in NaN."""
    table = np.full((len(rows), max(map(len, rows), default=0), *tail), np.nan)
    for row, values in zip(table, rows):
        row[: len(values)] = np.array(values, dtype=float).reshape(-1, *tail)
    return table


def scan_dataset(plan: Mapping[str, Any], points: Sequence[Mapping[str, Any]]) -> xarray.Dataset:
    """Each key of the grid is a dimension, and sampled keys lie along `sample`."""
    import xarray

    points = sorted(points, key=lambda point: point["index"])
    vary = plan["scan"]["vary"]
    sizes = {each["key"]: each.get("count") or len(each["values"]) for each in vary if {"count", "values"} & each.keys()}
    if len(sizes) < len(vary):
        sizes["sample"] = len(points) // int(np.prod(list(sizes.values())))
    dims = list(sizes)

    def column(values: Any, units: str | None = None) -> tuple[list[str], Any, dict[str, str]]:
        table = np.asarray(values)
        own = ["moment"] * (table.ndim - 1)
        return dims + own, table.reshape(*sizes.values(), *table.shape[1:]), {"units": units} if units else {}

    coords: dict[str, Any] = {}
    for key in (each["key"] for each in vary):
        dim = key if key in sizes else "sample"
        values = column([float(point["values"][key]) for point in points])[1]
        coords[key] = (dim, values[tuple(slice(None) if each == dim else 0 for each in dims)])
    coords["times"] = column(_padded([point["times"] for point in points]), "s")

    units = plan["units"]
    variables = {name: column([point[name] or "" for point in points]) for name in ("status", "cause", "reason")}
    variables["steps"] = column([point["steps"] for point in points])
    variables["limits"] = column([" ".join(point["limits"]) for point in points])
    variables["warnings"] = column(np.array(["\n".join(point["warnings"]) for point in points], dtype=object))
    finals = [point["final"] or {} for point in points]
    for name in next(filter(None, finals), {}):
        numbers = np.array([final.get(name) for final in finals], dtype=float)
        variables[f"final_{name}" if name in coords else name] = column(numbers, units.get(name))
    for name in plan["scan"]["traces"]:
        traces = _padded([point["traces"][name] for point in points])
        variables[f"trace_{name}"] = column(traces, units.get(name.split(".")[0]))
    return xarray.Dataset(variables, coords, {"scan": json.dumps(plan["scan"])})


def shot_dataset(slices: Sequence[Mapping[str, Any]]) -> xarray.Dataset:
    """A time that could not be fitted has NaN, and its reason."""
    import xarray

    fitted = next((each for each in slices if "reason" not in each), None)
    variables: dict[str, Any] = {"reason": ("time", [each.get("reason", "") for each in slices])}

    def numbers(part: str, name: str) -> tuple[str, Floats]:
        return "time", np.array([(each.get(part) or {}).get(name) for each in slices], dtype=float)

    if fitted:
        variables.update({name: numbers("figures", name) for name in fitted["figures"]})
        variables.update({f"{name}_error": numbers("errors", name) for name in fitted["errors"] or ()})
        for name in ("chi2", "diverted"):
            variables[name] = ("time", np.array([each.get(name) for each in slices], dtype=float))
        for name, dim in (("coil_currents", "coil"), ("passive_currents", "passive")):
            variables[name] = (["time", dim], _padded([each.get(name, []) for each in slices]), {"units": "A", "long_name": "current in one turn"})
        outlines = _padded([each.get("boundary", []) for each in slices], (2,))
        variables["boundary"] = (["time", "outline_point", "rz"], outlines, {"units": "m"})
        variables["warnings"] = ("time", ["\n".join(each.get("warnings", [])) for each in slices])
    return xarray.Dataset(variables, {"time": [each["time"] for each in slices], "rz": ["r", "z"]})
