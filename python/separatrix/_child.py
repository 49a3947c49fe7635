"""The solver's process, and the messages to and from it. src/pipe is the other end."""
from __future__ import annotations

import io
import os
import select
import shutil
import struct
import subprocess
import threading
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from ._bundle import from_bundle, to_bundle
from .errors import SolverError, error_of

CALL, STEP, PROGRESS, ERROR, ECHO = range(5)
_HEADER = struct.Struct("<II")
_SCRIPT = Path(__file__).parent / "_solver" / "pipe.js"
# Room for a batch's frames, so that the child need not wait for each part to be read.
_PIPE_BYTES = 1 << 18
# A write up to this size arrives whole or not at all.
_ATOMIC_BYTES = getattr(select, "PIPE_BUF", 512)

_children: weakref.WeakSet[Child] = weakref.WeakSet()


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in (process.stdin, process.stdout):
        cast(io.FileIO, pipe).close()


class Child:
    """It ends when this object does, and by itself when Python dies and its pipe closes."""

    def __init__(self) -> None:
        node = shutil.which("node")
        if node is None:
            raise SolverError("Separatrix needs Node 20 or later, and there is no node on the PATH.")
        if not _SCRIPT.exists():
            raise SolverError('The solver is not built. Install this package with pip, or run "npm run build".')
        # A session of its own keeps the terminal's Ctrl-C from it.
        self.process = subprocess.Popen(
            [node, _SCRIPT], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, pipesize=_PIPE_BYTES, start_new_session=True
        )
        self._input = cast(io.FileIO, self.process.stdin)
        self._output = io.BufferedReader(cast(io.FileIO, self.process.stdout), 1 << 14)
        self._ending = weakref.finalize(self, _end, self.process)
        self._is_reply_due = False
        self.lock = threading.RLock()
        self.released: list[int] = []
        _children.add(self)

    @property
    def is_alive(self) -> bool:
        return self._ending.alive and self.process.poll() is None

    def close(self) -> None:
        self._ending()

    def send(self, kind: int, body: bytes) -> None:
        """Hold the lock from here until the reply is in."""
        if self._is_reply_due:
            self._skip_reply()
        self._is_reply_due = True
        self._write(_HEADER.pack(len(body), kind) + body)

    def receive(self) -> tuple[int, bytes]:
        length, kind = _HEADER.unpack(self._read(_HEADER.size))
        body = self._read(length)
        self._is_reply_due = kind == PROGRESS
        return kind, body

    def call(self, name: str, options: Any, on_progress: Callable[[dict[str, Any]], None] | None = None) -> Any:
        with self.lock:
            released = self.released[:]
            self.send(CALL, to_bundle({"name": name, "options": options, "released": released}))
            del self.released[: len(released)]
            while (reply := self.receive())[0] == PROGRESS:
                if on_progress:
                    on_progress(from_bundle(reply[1]))
        if reply[0] == ERROR:
            raise error_of(from_bundle(reply[1]))
        return from_bundle(reply[1])["value"]

    def _write(self, message: bytes) -> None:
        if not self._ending.alive:
            raise SolverError("This solver is closed, or belongs to another process. Its runs and states are gone.")
        sent = 0
        try:
            while sent < len(message):
                sent += self._input.write(message[sent:])
        except OSError:
            raise self._death() from None
        except KeyboardInterrupt:
            if len(message) > _ATOMIC_BYTES:
                self.close()
            raise

    def _read(self, length: int) -> bytes:
        data = self._output.read(length)
        if len(data) < length:
            raise self._death()
        return data

    def _skip_reply(self) -> None:
        """After an interruption it is unknown how much of a reply was read, so all is dropped up to a mark."""
        mark, seen = os.urandom(16), b""
        self._write(_HEADER.pack(len(mark), ECHO) + mark)
        while not seen.endswith(mark):
            more = self._output.read1(1 << 16)
            if not more:
                raise self._death()
            seen = seen[-len(mark) :] + more

    def _death(self) -> SolverError:
        self.close()
        return SolverError(f"The solver's process ended with status {self.process.returncode}. Its runs and states are gone.")

    def _disown(self) -> None:
        self._ending.detach()
        self.lock = threading.RLock()
        self._input.close()
        self._output.raw.close()


def _disown_all() -> None:
    """A forked Python must not talk to its parent's children, nor keep them alive by holding their pipes."""
    for child in _children:
        child._disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
