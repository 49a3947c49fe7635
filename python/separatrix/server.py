from __future__ import annotations

import base64
import os
import time
from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlencode

from ._http import Api
from ._remote import RemoteRun, RemoteState, remote_state
from .errors import SolverError, refusal
from .runs import Run, State
from .solver import FilePath, Progress, Solver

_POLL = 0.3  # s


class Server(Solver):
    """The same calls, on a server's twins. It steps runs and queues scans; designs and reconstructions stay here.

    The three values default to SEPARATRIX_URL, SEPARATRIX_KEY and SEPARATRIX_WORKSPACE. With `save`, each run is kept
    in the workspace, with its output file.
    """

    def __init__(self, url: str | None = None, key: str | None = None, workspace: str | None = None, *, save: bool = False) -> None:
        super().__init__()

        def required(name: str, value: str | None) -> str:
            variable = f"SEPARATRIX_{name.upper()}"
            if found := value or os.environ.get(variable):
                return found
            raise refusal(name, f"must be given, or set as {variable}")

        self._api = Api(required("url", url), required("key", key))
        self._save = save
        self._workspace = f"/workspaces/{quote(required('workspace', workspace).strip(), safe='')}"

    def twins(self) -> dict[str, list[str]]:
        twins: dict[str, list[str]] = {}
        for suite in self._api.call("GET", "/dicts/simulation_suites/"):
            twins.setdefault(suite["digital_twin"]["key"], []).append(suite["preset"]["key"])
        return twins

    def restore(self, state: State | bytes, *, qlknn: FilePath | None = None) -> Run:
        """It takes the state's steps again."""
        return RemoteRun(self._api, f"{self._workspace}/simulations/", self._save, remote_state(state))

    def close(self) -> None:
        super().close()
        self._api.close()

    def _options(self, **given: Any) -> dict[str, Any]:
        """With the server's own machine and preset, which may be of its workspace, in place of the twin's key."""
        options = super()._options(**given)
        if "machine" in options:
            raise refusal("machine", "cannot be given to a server. Store it in the workspace, and name it as the twin")
        key = options.pop("twin", None) or options.get("scenario", {}).get("twin")
        suites = [each for each in self._api.call("GET", "/dicts/simulation_suites/") if each["digital_twin"]["key"] == key]
        if not suites:
            raise refusal("twin", f"must be one of {', '.join(self.twins())}")
        machine = self._api.call("GET", f"/dicts/digital_twins/{quote(key, safe='')}/")["machine"]
        wanted = str(options.get("preset", "")).lower()
        suite = next((each for each in suites if wanted in (each["preset"]["key"], each["preset"]["name"].lower())), None)
        if wanted and suite is None:
            raise refusal("preset", f"must be one of {', '.join(each['preset']['key'] for each in suites)}")
        suite = suite or suites[0]
        ids = {f"{part}_id": suite[part]["id"] for part in ("digital_twin", "simulation_type", "simulator", "preset")}
        preset = self._api.call("GET", f"/dicts/simulation_suites/default_input/?{urlencode(ids)}")["default_input"]
        presets = [{"key": suite["preset"]["key"], "name": suite["preset"]["name"], "input": preset}]
        return {**options, "machine": {**machine, "key": key, "presets": presets}}

    def _start(self, options: dict[str, Any]) -> Run:
        if "spec" in options or options.get("grid", 65) != 65:
            raise refusal("spec" if "spec" in options else "grid", "cannot be given to a server")
        for key in options.get("set", {}):
            if key.startswith("machine."):
                raise refusal(key, "cannot be set for a run on a server, but a scan can vary it")
        with super()._start(options) as checked:
            beginning = {"digital_twin": options["machine"]["key"], "input": checked.input, **_weights(options)}
            return self.restore(RemoteState(beginning, [], checked._layout.description))

    def _scan(self, scan: dict[str, Any], options: dict[str, Any], workers: int | None, progress: Progress | None) -> list[Any]:
        if workers:
            raise refusal("workers", "is for the server to decide")
        name = scan["name"] or f"Scan of {', '.join(each['key'] for each in scan['vary'])}"[:100]
        body = {"scan": {**scan, "name": name, "twin": options["machine"]["key"]}, **_weights(options)}
        stored = self._api.call("POST", f"{self._workspace}/scans/", body, is_repeatable=False)
        path = f"{self._workspace}/scans/{stored['id']}/"
        points: list[Any] = []
        try:
            while len(points) < stored["runs"]:
                news = self._api.call("GET", f"{path}points/?after={len(points)}")
                points += news["points"]
                if progress:
                    progress(len(points) / stored["runs"])
                if news["status"] == "stopped":
                    raise SolverError(f"The scan was stopped on the server after {news['finished']} runs, which it keeps.")
                if not news["points"]:
                    time.sleep(_POLL)
        except KeyboardInterrupt:
            with suppress(SolverError):
                self._api.call("POST", f"{path}stop/")
            raise
        return points


def _weights(options: dict[str, Any]) -> dict[str, str]:
    return {"qlknn": base64.b64encode(options["qlknn"]).decode()} if "qlknn" in options else {}
