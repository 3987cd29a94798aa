"""A git command that stays alive and answers requests, for calls that every attempt makes."""

import os
import subprocess
import threading
import weakref
from collections.abc import Callable, Sequence

_REQUESTS = 1000  # git never frees what it has parsed, so it is started afresh now and then


class Resident:
    def __init__(self, argv: Sequence[str], cwd: os.PathLike[str]) -> None:
        self._argv, self._cwd = argv, cwd
        self._lock = threading.Lock()
        self._left = 0
        self._end: Callable[[], object] = lambda: None

    def ask(self, request: str, end: str) -> bytes | None:
        """The reply, up to the line `end`. None if git gave up: a call of its own will then say why."""
        ending = f"{end}\n".encode()
        with self._lock:
            left, self._left = self._left, 0  # an exchange that is cut short must not be continued
            reply = bytearray()
            try:
                if not left:
                    self._start()
                os.write(self._input, os.fsencode(request))
                while not reply.endswith(ending):
                    if not (data := os.read(self._output, 65536)):
                        return None
                    reply += data
            except OSError:
                return None
            self._left = (left or _REQUESTS) - 1
            return bytes(reply[: -len(ending)])

    def _start(self) -> None:
        self._end()
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            self._argv,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL,
            cwd=self._cwd,
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin.fileno(), process.stdout.fileno()
        self._end = weakref.finalize(
            self, process.__exit__, None, None, None
        )  # git ends when its pipes close
