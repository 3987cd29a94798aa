"""Hosting an engine: taking the project's lock, sleeping between ticks, and leaving at the right time."""

import os
import select
import signal
import time
from contextlib import ExitStack

from jumar.core.engine.engine import Engine
from jumar.core.engine.ipc import EngineChannel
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
        self.channel, self.leaving = channel, False
        self._locks = ExitStack()
        self.alarm, self._alarm_in = os.pipe()
        for end in (self.alarm, self._alarm_in, channel.pipe):
            os.set_blocking(end, False)
        self.engine = Engine(project, Store(project.data), self.wake, channel.receive)
        self.engine.triggers.since = channel.engine_lock.stat().st_mtime_ns  # when it was first seen to run
        self.watcher = Watcher(project.root, self.engine.files_changed, self.engine.store)

    def serve(self) -> bool:
        engine, started = self.engine, time.monotonic()
        for each in (signal.SIGTERM, signal.SIGINT):
            signal.signal(each, self._leave)
        signal.signal(signal.SIGHUP, lambda *_: None)
        try:
            engine.recover()
            while not self.leaving:
                if not (engine.busy or engine.requests.ending) and engine.upgrade.is_ready():
                    return True
                wait = engine.tick()
                if not engine.busy:
                    stays = engine.wanted or engine.queue.suspended
                    if (not stays and self._is_alone()) or engine.requests.ending:
                        break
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
            self._locks.close()
        return False

    def wake(self) -> None:
        if not select.select([self.alarm], [], [], 0)[0]:
            os.write(self._alarm_in, b"!")

    def _is_alone(self) -> bool:
        """If so, the clients' lock is held to the end: one that arrives now waits, and starts a new engine."""
        if (lock := acquire(self.channel.clients_lock, wait=False)) is not None:
            self._locks.callback(os.close, lock)
            if not self.engine.store.requests.count(answer=None):
                return True
            self._locks.close()
        return False

    def _sleep(self, seconds: float) -> None:
        if self.alarm in select.select([self.alarm, self.channel.pipe], [], [], max(seconds, 0))[0]:
            os.read(self.alarm, 1024)

    def _leave(self, *_: object) -> None:
        self.leaving = True
        self.wake()
