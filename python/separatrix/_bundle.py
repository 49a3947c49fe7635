"""JSON and arrays in one piece of bytes, as src/solver/bundle.ts has them."""
from __future__ import annotations

import json
import math
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np

_TYPES = {"Uint8Array": "u1", "Float32Array": "<f4", "Float64Array": "<f8"}


def plain(value: Any) -> Any:
    """Without NumPy's types. JSON has no NaN, so that becomes text, which the solver refuses by its field's name."""
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, (list, tuple, range)) else value


def to_bundle(content: Any) -> bytes:
    arrays = bytearray()

    def place(value: Any) -> dict[str, Any]:
        if not isinstance(value, bytes):
            raise TypeError(f"A {type(value).__name__} cannot be given to the solver.")
        offset = len(arrays)
        arrays.extend(value + bytes(-len(value) % 8))
        return {"$array": "Uint8Array", "offset": offset, "bytes": len(value)}

    text = json.dumps(plain(content), default=place).encode()
    return struct.pack("<I", len(text)) + text + bytes(-(4 + len(text)) % 8) + arrays


def from_bundle(data: bytes) -> Any:
    end = 4 + struct.unpack_from("<I", data)[0]

    def revive(item: dict[str, Any]) -> Any:
        if "$array" not in item:
            return item
        start = end + -end % 8 + item["offset"]
        return np.frombuffer(memoryview(data)[start : start + item["bytes"]], _TYPES[item["$array"]]).copy()

    return json.loads(data[4:end], object_hook=revive)
