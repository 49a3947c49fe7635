from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from ._layout import Floats


@dataclass(frozen=True)
class LinearModel:
    """dx/dt = A·x + B·u + E·w and y = C·x + D·u + F·w, for departures from the run as it would go."""

    time: float
    A: Floats
    B: Floats
    C: Floats
    D: Floats
    E: Floats
    F: Floats
    y0: Floats
    input_delays: Floats
    state_names: list[str]
    state_units: list[str]
    input_names: list[str]
    input_units: list[str]
    output_names: list[str]
    output_units: list[str]
    disturbance_names: list[str]
    supplies: dict[str, Any]
    notes: list[str]


def linear_model(given: Mapping[str, Any]) -> LinearModel:
    parts: dict[str, Any] = {
        each.name: np.array(given[each.name], dtype=float) if each.type == "Floats" else given[each.name]
        for each in fields(LinearModel)
    }
    return LinearModel(**parts)
