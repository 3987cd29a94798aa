"""How faces reach a project's engine: locks that say who is there, and a named pipe that wakes it.

The pipe also carries an asker's environment, which must never be stored. It is a pipe and not a socket
because every back end of the sandbox can keep an agent from opening a file.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

from jumar.core.store.locks import acquire, locked
from jumar.core.workspace.project import Project

ARMED = "armed"  # the fact that keeps triggers firing after the app has gone
ENDED = "ended"  # the fact that says when `jumar stop` last ended the engine


class EngineChannel:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.engine_lock = project.data / "engine.lock"  # held by the engine, and holds its pid
        self.faces_lock = project.data / "faces.lock"  # shared by faces that need the engine to stay
        self.triggers_lock = project.data / "triggers.lock"  # shared by open apps and `jumar serve`
        self.log = project.data / "engine.log"
        self._pipe: int | None = None
        self.holding: IO[bytes] | None = None
        self.started: subprocess.Popen[bytes] | None = None

    @classmethod
    def of(cls, folder: Path | str | Project) -> "EngineChannel":
        return cls(folder if isinstance(folder, Project) else Project(folder))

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
        """The engine's lock, unless an engine has it. A face that only looks holds it for a moment."""
        while (lock := acquire(self.engine_lock, wait=False)) is None:
            if is_held(self.engine_lock, by_one=True):
                return None
        self.engine_lock.write_text("")
        return lock

    def start_engine(self, *, held: bool = False) -> bool:
        """Start an engine with a lifetime of its own, and hand it the lock. False if there is one already.

        One that is `held` loads, and then waits for `let_go` or for the end of this process.
        """
        if (lock := self.take_lock()) is None:
            return False
        place = (self.project.root, self.project.home, lock)
        with self.log.open("ab") as log, os.fdopen(lock, "wb"):
            engine = subprocess.Popen(
                [sys.executable, "-P", "-X", "faulthandler", "-m", "jumar.core.engine", *map(str, place)],
                stdin=subprocess.PIPE if held else subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                pass_fds=[lock],
                start_new_session=True,
            )
            self.engine_lock.write_text(str(engine.pid))
        self.started, self.holding = engine, engine.stdin
        threading.Thread(target=engine.wait, daemon=True).start()
        return True

    def let_go(self) -> None:
        pipe, self.holding = self.holding, None
        if pipe:
            pipe.close()

    def send(self, request: str, env: Mapping[str, str]) -> None:
        import msgspec

        self._write(
            b"\n" + msgspec.json.encode([request, {k: os.fsencode(v) for k, v in env.items()}]) + b"\n"
        )

    def ring(self) -> None:
        self._write(b"\n")

    def close(self) -> None:
        self.let_go()
        if self._pipe is not None:
            os.close(self._pipe)
            self._pipe = None

    def _write(self, data: bytes) -> None:
        with locked(self.project.data / "wake.lock"), open(self.pipe, "wb", closefd=False) as pipe:
            pipe.write(data)


def received(line: bytes) -> dict[str, dict[str, str]]:
    """The environment that a line of the pipe holds, by request; nothing for a ring or a torn line."""
    import msgspec

    try:
        request, env = msgspec.json.decode(line, type=tuple[str, dict[str, bytes]])
    except msgspec.DecodeError:
        return {}
    return {request: {name: os.fsdecode(value) for name, value in env.items()}}


def is_held(lock: Path, *, by_one: bool = False) -> bool:
    descriptor = acquire(lock, shared=by_one, wait=False)
    if descriptor is not None:
        os.close(descriptor)
    return descriptor is None
