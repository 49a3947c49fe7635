from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Issue(NamedTuple):
    """One thing wrong with an input. `field` is like `steps[2].signals`, or empty for the whole."""

    field: str
    message: str


class InputError(ValueError):
    """What was given is refused, and nothing has changed."""

    def __init__(self, message: str, issues: Sequence[Issue] = ()) -> None:
        super().__init__(message)
        self.issues = list(issues)

    @property
    def field(self) -> str:
        """That of the first issue."""
        return self.issues[0].field if self.issues else ""


class SolverError(RuntimeError):
    """The solver's process or the server failed. A plasma that is lost is a result, and no error."""


def refusal(field: str, problem: str) -> InputError:
    message = f"{field} {problem}"
    return InputError(message, [Issue(field, message)])


def error_of(problem: Mapping[str, Any]) -> Exception:
    if problem["isCrash"]:
        return SolverError(f"The solver crashed: {problem['message']}")
    # A warning often explains the rest, as when a key is misspelt.
    message = "\n".join([problem["message"], *problem["warnings"]])
    return InputError(message, [Issue(issue["path"], issue["message"]) for issue in problem["issues"]])
