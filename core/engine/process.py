"""Hosting an engine: taking the project's lock, sleeping between ticks, and leaving at the right time."""

import os
import select
import signal
import time

from jumar.core.engine.engine import Engine
from jumar.core.engine.ipc import EngineChannel, received
from jumar.core.engine.watcher import Watcher
from jumar.core.store.locks import acquire
from jumar.core.store.store import Store
from jumar.core.workspace.git.process import GIT_LOCATORS
from jumar.core.workspace.project import Project

LONGEST_SLEEP = 5.0  # bounds the harm of a clock that jumps, and of a client that dies without a word
PRELOAD_AFTER = 10.0  # a short life spares an engine the imports that it never needs
SETTLING = 1.0  # an engine that only serves one quick command never starts its file watcher


def run_engine(project: Project, lock: int) -> bool:
    """Be the project's engine, with its lock, until nothing needs one. True if an upgraded one took over."""
    channel = EngineChannel(project)
    os.set_inheritable(lock, False)
    for name in GIT_LOCATORS:
        os.environ.pop(name, None)
    try:
        if not channel.engine_pid():
            channel.engine_lock.write_text(str(os.getpid()))
        upgraded = _Host(project, channel).serve()
    finally:
        os.close(lock)
    if upgraded:
        for each in (signal.SIGTERM, signal.SIGINT):
            signal.signal(each, signal.SIG_DFL)
        channel.start_engine()
    return upgraded


class _Host:
    def __init__(self, project: Project, channel: EngineChannel) -> None:
        self.channel, self.unread, self.leaving = channel, b"", False
        self.alarm, self._alarm_in = os.pipe()
        for end in (self.alarm, self._alarm_in, channel.pipe):
            os.set_blocking(end, False)
        self.engine = Engine(project, Store(project.data), self.wake, self.drain)
        self.engine.triggers.since = channel.engine_lock.stat().st_mtime_ns  # when it was first seen to run
        self.watcher = Watcher(project.root, self.engine.files_changed, self.engine.store)

    def serve(self) -> bool:
        engine, started = self.engine, time.monotonic()
        for each in (signal.SIGTERM, signal.SIGINT):
            signal.signal(each, self._leave)
        signal.signal(signal.SIGHUP, lambda *_: None)
        clients = None
        try:
            engine.recover()
            while not self.leaving:
                if not (engine.busy or engine.requests.ending) and engine.upgrade.is_ready():
                    return True
                wait = engine.tick()
                if not engine.busy:
                    # Held to the end, so a client that arrives now waits, finds no engine, and starts one.
                    stays = engine.wanted or engine.queue.suspended
                    clients = None if stays else acquire(self.channel.clients_lock, wait=False)
                    if engine.requests.ending or (
                        clients is not None and not engine.store.requests.count(answer=None)
                    ):
                        break
                    if clients is not None:
                        clients = os.close(clients)  # type: ignore[func-returns-value]
                if time.monotonic() - started > PRELOAD_AFTER:
                    engine.upgrade.preload()
                settled = engine.armed or time.monotonic() - started > SETTLING
                if settled and self.watcher.follow(engine.triggers.folders()):
                    engine.triggers.rescan(after=0.5)  # for what changes while the watcher starts
                    wait = min(wait, 0.5)
                self._sleep(min(wait, LONGEST_SLEEP if settled else SETTLING))
        finally:
            self.watcher.close()
            engine.close()
            self.channel.engine_lock.write_text("")
            if clients is not None:
                os.close(clients)
        return False

    def wake(self) -> None:
        if not select.select([self.alarm], [], [], 0)[0]:
            os.write(self._alarm_in, b"!")

    def drain(self) -> tuple[bool, dict[str, dict[str, str]]]:
        """Whether a client has woken the engine, and the environments that were sent."""
        woken = False
        envs: dict[str, dict[str, str]] = {}
        while select.select([self.channel.pipe], [], [], 0)[0]:
            *lines, self.unread = (self.unread + os.read(self.channel.pipe, 1 << 16)).split(b"\n")
            woken = True
            for line in filter(None, lines):
                envs |= received(line)
        if woken:
            self.wake()  # the request behind this call may have come after the tick looked
        return woken, envs

    def _sleep(self, seconds: float) -> None:
        if self.alarm in select.select([self.alarm, self.channel.pipe], [], [], max(seconds, 0))[0]:
            os.read(self.alarm, 1024)

    def _leave(self, *_: object) -> None:
        self.leaving = True
        self.wake()
