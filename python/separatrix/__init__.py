"""Free-boundary tokamak simulation. docs/python.md is its manual, and `separatrix.envs` has Gymnasium environments."""
from .batch import Batch
from .errors import InputError, Issue, SolverError
from .linear import LinearModel
from .runs import Failure, Run, State
from .server import Server
from .solver import Design, Solver

_shared = Solver()
twins = _shared.twins
start = _shared.start
run = _shared.run
restore = _shared.restore
starter = _shared.starter
design = _shared.design
reconstruct = _shared.reconstruct
scan = _shared.scan

__all__ = [
    "Batch",
    "Design",
    "Failure",
    "InputError",
    "Issue",
    "LinearModel",
    "Run",
    "Server",
    "Solver",
    "SolverError",
    "State",
    "design",
    "reconstruct",
    "restore",
    "run",
    "scan",
    "start",
    "starter",
    "twins",
]
