"""Reads frames, which are flat arrays, by the names of their results."""
from __future__ import annotations

import difflib
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import xarray

Floats = NDArray[np.float64]


class Layout:
    def __init__(self, description: Mapping[str, Any]) -> None:
        self.description = description
        self.variables: Mapping[str, Any] = description["variables"]
        self.scales: Floats = description["scales"]
        self.size = len(self.scales)
        self.spans = {
            name: (slice(each["offset"], each["offset"] + math.prod(each["shape"])), tuple(each["shape"]))
            for name, each in self.variables.items()
        }

    def read(self, frames: Floats, name: str) -> Any:
        """A copy, with any leading axes of `frames`."""
        if name not in self.spans:
            near = difflib.get_close_matches(str(name).lower(), self.spans, 1)
            raise KeyError(f"No result is named {name!r}." + (f" Did you mean {near[0]!r}?" if near else ""))
        span, shape = self.spans[name]
        if not shape:
            return float(frames[span.start]) if frames.ndim == 1 else frames[..., span.start].copy()
        return (frames[..., span] * self.scales[span]).reshape(frames.shape[:-1] + shape)

    def frame_of(self, results: Mapping[str, Any]) -> Floats:
        """The inverse, from results as JSON has them."""
        frame = np.full(self.size, np.nan)
        for name in self.spans.keys() & results.keys():
            frame[self.spans[name][0]] = np.array(results[name], dtype=float).ravel()
        return frame

    def dataset(self, frames: Floats, attrs: Mapping[str, Any]) -> xarray.Dataset:
        """Of one frame, or over time."""
        import xarray

        lead = ["time"] * (frames.ndim - 1)
        variables = {
            name: (lead + each["dims"], self.read(frames, name), {key: each[key] for key in ("units", "long_name")})
            for name, each in self.variables.items()
            if 0 not in each["shape"]
        }
        coords = {dim: labels for dim, labels in self.description["coords"].items() if labels}
        return xarray.Dataset(coords={**coords, "time": variables.pop("time")}, data_vars=variables, attrs=dict(attrs))
