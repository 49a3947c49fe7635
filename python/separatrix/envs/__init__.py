"""Gymnasium environments. Importing this registers separatrix/VerticalControl-v0 and separatrix/ShapeControl-v0."""
import gymnasium

from .shape import ShapeControl, VectorShapeControl
from .vertical import VectorVerticalControl, VerticalControl

for _name in ("VerticalControl", "ShapeControl"):
    gymnasium.register(f"separatrix/{_name}-v0", f"{__name__}:{_name}", vector_entry_point=f"{__name__}:Vector{_name}")

__all__ = ["ShapeControl", "VectorShapeControl", "VectorVerticalControl", "VerticalControl"]
