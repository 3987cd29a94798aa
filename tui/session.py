"""The app's connection to a project. Slow work runs in a thread, and its result goes to the event loop."""

import asyncio
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from jumar.core.errors import JumarError
from jumar.core.supervisor import Supervisor
from jumar.core.supervisor.status import Status
from jumar.core.supervisor.views import Views

T = TypeVar("T")
Job = tuple[Callable[[], Any], Callable[[Any], object]]  # work, and what takes its result
THROTTLE, POLL = 0.2, 2  # seconds between looks at the store, at least and at most; a judgement


class Session:
    def __init__(
        self,
        folder: Path | str,
        read_only: bool,
        deliver: Callable[..., object],
        failed: Callable[[str], object],
    ) -> None:
        """`deliver` has the app call a function with arguments. `failed` gets the error of any job."""
        self.jumar = Supervisor(folder, read_only=read_only)
        self.views = Views(self.jumar)
        # A connection of its own, so that a slow query never holds up a key.
        self.reader = Views(self.jumar.reader())
        self.status = self.jumar.status()
        self.read_only, self.keep_running = read_only, True
        self._deliver, self._failed = deliver, failed
        self._closing = threading.Event()
        self._follower: threading.Thread | None = None
        self.running: set[Hashable] = set()  # the names of the jobs under way
        self._next: dict[Hashable, Job] = {}

    def follow(self, changed: Callable[[Status, Hashable], object]) -> None:
        """Keep an engine running, and report each change with a stamp that differs if anything has."""
        loop = asyncio.get_running_loop()

        def look() -> None:
            self._attempt(loop, (self._look, lambda found: changed(*found)))

        def watch() -> None:
            if not self.read_only:
                self._attempt(loop, (self.jumar.engine.attach, lambda _: None))
            try:
                for _ in self.jumar.engine.changes(self._closing, every=POLL):
                    look()
                    self._closing.wait(THROTTLE)
            except Exception as error:  # as when the system has no more file watches to give
                text = f"Changes cannot be watched ({error}), so the app looks every {POLL} seconds instead."
                self._hand_back(loop, self._failed, text)
                while not self._closing.wait(POLL):
                    look()

        self._follower = threading.Thread(target=watch, daemon=True)
        self._follower.start()

    def run(self, name: Hashable, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Work in a thread. Jobs of one name go in turn, and of those that wait only the last is done."""
        if name in self.running:
            self._next[name] = work, done
            return
        self.running.add(name)
        loop = asyncio.get_running_loop()

        def finished() -> None:
            self.running.remove(name)
            if job := self._next.pop(name, None):
                self.run(name, *job)

        def task() -> None:
            self._attempt(loop, (work, done))
            self._hand_back(loop, finished)

        # Not one of Textual's workers: those would hold up a quit until a slow guard had ended.
        threading.Thread(target=task, daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        if self._follower:
            self._follower.join()
        self.jumar.engine.detach(self.keep_running)
        if not self.running:
            self.reader.jumar.close()
            self.jumar.close()

    def _look(self) -> tuple[Status, Hashable]:
        self.jumar.engine.revive()
        # Times on the screen are in minutes.
        stamp = (*self.reader.stamp(), time.time() // 60)
        return self.reader.jumar.status(), stamp

    def _attempt(self, loop: asyncio.AbstractEventLoop, job: Job) -> None:
        work, done = job
        try:
            self._hand_back(loop, done, work())
        except (JumarError, OSError) as error:
            self._hand_back(loop, self._failed, str(error))
        except Exception as error:
            self._hand_back(loop, self._failed, f"jumar itself failed: {error!r}")

    def _hand_back(self, loop: asyncio.AbstractEventLoop, *call: Any) -> None:
        with suppress(RuntimeError):  # the app has ended
            loop.call_soon_threadsafe(self._deliver, *call)
