from __future__ import annotations

import http.client
import json
import threading
from typing import Any
from urllib.parse import urlsplit

from ._bundle import plain
from .errors import InputError, Issue, SolverError, refusal

_TIMEOUT = 120  # s


class Api:
    """One kept connection to a server. It follows no redirect, so the key goes nowhere else."""

    def __init__(self, url: str, key: str) -> None:
        address = urlsplit(url)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise refusal("url", "must begin with http:// or https://")
        kind = http.client.HTTPSConnection if address.scheme == "https" else http.client.HTTPConnection
        self._connection = kind(address.hostname, address.port, timeout=_TIMEOUT)
        self._headers = {"X-Api-Key": key.strip(), "Content-Type": "application/json"}
        self._url, self._lock = url, threading.Lock()

    def call(self, method: str, path: str, body: Any = None, *, is_repeatable: bool = True) -> Any:
        data = None if body is None else json.dumps(plain(body)).encode()
        with self._lock:
            try:
                status, text = self._exchange(method, path, data, is_repeatable)
            except (OSError, http.client.HTTPException) as error:
                raise SolverError(f"The server at {self._url} cannot be reached: {error}") from error
        try:
            reply: Any = json.loads(text) if text else None
            problems = reply["errors"] if status >= 300 else []
        except (ValueError, TypeError, KeyError):
            raise SolverError(f"{self._url} answered with status {status}, and not as Separatrix does.") from None
        if status < 300:
            return reply
        message = "\n".join(each["detail"] for each in problems)
        if status != 400:
            raise SolverError(f"The server answered {status}: {message}")
        raise InputError(message, [Issue((each["attr"] or "").removeprefix("input."), each["detail"]) for each in problems])

    def close(self) -> None:
        self._connection.close()

    def _exchange(self, method: str, path: str, data: bytes | None, is_repeatable: bool) -> tuple[int, bytes]:
        """The server may have closed a kept connection. What cannot be sent twice takes a new one."""
        if not is_repeatable:
            self.close()
        was_kept = self._connection.sock is not None
        try:
            self._connection.request(method, path, data, self._headers)
            response = self._connection.getresponse()
            return response.status, response.read()
        except BaseException as error:
            self.close()
            if was_kept and isinstance(error, ConnectionError):
                return self._exchange(method, path, data, False)
            raise
