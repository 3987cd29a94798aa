"""How clients reach a project's engine: locks that say who is there, and a named pipe that wakes it.

The pipe also carries an asker's environment, which must never be stored. It is a pipe and not a socket
because every back end of the sandbox can keep an agent from opening a file.
"""

import os
import select
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from jumar.core.store.facts import Key
from jumar.core.store.locks import acquire, locked
from jumar.core.store.messages import EngineRequest
from jumar.core.store.store import Store
from jumar.core.workspace.project import Project

ARMED = Key("armed", bool)  # keeps triggers firing after the app has gone
ENDED = Key("ended", float)  # when `jumar stop` last ended the engine


class EngineChannel:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.engine_lock = project.data / "engine.lock"  # held by the engine, and holds its pid
        self.clients_lock = project.data / "faces.lock"  # shared by clients that need the engine to stay
        self.triggers_lock = project.data / "triggers.lock"  # shared by open apps and `jumar serve`
        self.log = project.data / "engine.log"
        self._pipe: int | None = None
        self._unread = b""
        self.started: subprocess.Popen[bytes] | None = None

    @property
    def pipe(self) -> int:
        """Open both ways, so that it never blocks on opening, and keeps what is sent before the engine reads."""
        if self._pipe is None:
            with suppress(FileExistsError):
                os.mkfifo(self.project.data / "wake", 0o600)
            self._pipe = os.open(self.project.data / "wake", os.O_RDWR)
        return self._pipe

    def engine_pid(self) -> int | None:
        if not is_held(self.engine_lock, by_one=True):
            return None
        return int(self.engine_lock.read_text() or 0) or None

    def take_lock(self) -> int | None:
        """The engine's lock, unless an engine has it. A client that only looks holds it for a moment."""
        while (lock := acquire(self.engine_lock, wait=False)) is None:
            if is_held(self.engine_lock, by_one=True):
                return None
        self.engine_lock.write_text("")
        return lock

    def start_engine(self) -> None:
        """Start an engine with a lifetime of its own, unless there is one."""
        if (lock := self.take_lock()) is not None:
            with os.fdopen(lock, "wb"):
                self._spawn(lock)

    def submit(self, store: Store, request: EngineRequest) -> None:
        """Hand a request to the engine, with this process's environment. An engine is started if none runs.

        An engine must find the environment before the request, and the request before it resumes any run.
        """
        if (lock := self.take_lock()) is None:
            env = {name: os.fsencode(value) for name, value in os.environ.items()}
            self._write(b"\n" + msgspec.json.encode([request.id, env]) + b"\n")
            store.requests.add(request)
            self.wake()
        else:
            with os.fdopen(lock, "wb"):
                store.requests.add(request)
                self._spawn(lock)  # it inherits the environment

    def wake(self) -> None:
        self._write(b"\n")

    def receive(self) -> dict[str, dict[str, str]] | None:
        """The environments that have been sent, by request, or None if no client has written."""
        data = b""
        while select.select([self.pipe], [], [], 0)[0]:
            data += os.read(self.pipe, 1 << 16)
        *lines, self._unread = (self._unread + data).split(b"\n")
        envs = {}
        for line in filter(None, lines):
            with suppress(msgspec.DecodeError):  # its sender was killed halfway
                request, env = msgspec.json.decode(line, type=tuple[str, dict[str, bytes]])
                envs[request] = {name: os.fsdecode(value) for name, value in env.items()}
        return envs if data else None

    def close(self) -> None:
        if self._pipe is not None:
            os.close(self._pipe)
            self._pipe = None

    def _spawn(self, lock: int) -> None:
        place = (self.project.root, self.project.home, lock)
        with self.log.open("ab") as log:
            self.started = subprocess.Popen(
                [sys.executable, "-P", "-X", "faulthandler", "-m", "jumar.core.engine", *map(str, place)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                pass_fds=[lock],
                start_new_session=True,
            )
        self.engine_lock.write_text(str(self.started.pid))
        threading.Thread(target=self.started.wait, daemon=True).start()

    def _write(self, data: bytes) -> None:
        with locked(self.project.data / "wake.lock"), open(self.pipe, "wb", closefd=False) as pipe:
            pipe.write(data)


def is_held(lock: Path, *, by_one: bool = False) -> bool:
    descriptor = acquire(lock, shared=by_one, wait=False)
    if descriptor is not None:
        os.close(descriptor)
    return descriptor is None
