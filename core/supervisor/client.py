"""The engine's client: it stores a request, starts or wakes the engine, and waits for the store to change."""

import os
import time
from collections.abc import Callable, Iterator
from threading import Event

from jumar.core.engine.ipc import ARMED, ENDED, EngineChannel
from jumar.core.errors import Contained, InputError, JumarError
from jumar.core.store.locks import acquire, locked
from jumar.core.store.messages import Action, EngineRequest
from jumar.core.store.pauses import PAUSED, pause_of
from jumar.core.store.runs import ACTIVE, RunStatus
from jumar.core.store.store import Store
from jumar.core.store.table import new_id
from jumar.core.workspace.processes.reaper import ending
from jumar.core.workspace.project import Project

DEATHS, WITHIN = 5, 120.0  # an engine that dies this often in this many seconds is not started again
EAGER = 0.01  # seconds between looks while a quick answer is expected


class EngineClient:
    def __init__(self, project: Project, store: Store, read_only: bool) -> None:
        self.project, self.store, self.read_only = project, store, read_only
        self.channel = EngineChannel(project)
        self._held: list[int | None] = []
        self._deaths: list[float] = []

    @property
    def pid(self) -> int | None:
        """The engine's process id, or None if none runs."""
        return self.channel.engine_pid()

    def ask(self, action: Action) -> str:
        """Have the engine do something, in this process's environment. Returns the id that it answers with."""
        self.require_writable()
        request = EngineRequest(new_id("q"), self.store.now(), action)
        with locked(self.channel.clients_lock, shared=True):
            self.channel.submit(self.store, request)
            try:
                began = time.monotonic()
                while not (answer := self.store.requests[request.id].answer):
                    self.start_engine()
                    time.sleep(min(EAGER + (time.monotonic() - began) / 20, 0.5))
            finally:
                self.store.requests.remove(id=request.id)
        self.wake()
        if answer.error:
            raise (InputError if answer.exit_code == InputError.exit_code else JumarError)(answer.error)
        return answer.id

    def wake(self) -> None:
        if self.pid:
            self.channel.wake()

    def start_engine(self) -> None:
        """Start an engine unless one runs, and say how the last one ended if it died."""
        last = self.channel.started
        if last and not self.pid and (code := last.wait()):
            self.channel.started = None
            self._tell_of_death(code)
        self.channel.start_engine()

    def _tell_of_death(self, code: int) -> None:
        said = self.channel.log.read_text(errors="replace") if code > 0 else ""
        how = f"{ending(code, said)}; see {self.channel.log}"
        now = time.monotonic()
        self._deaths = [each for each in (*self._deaths, now) if each > now - WITHIN]
        if len(self._deaths) >= DEATHS:
            self._deaths.clear()
            raise JumarError(f"jumar's engine keeps ending: it {how}.")
        for run in self.store.runs.find(status=RunStatus.RUNNING):
            text = f"jumar's engine {how}. A new one takes the run up."
            self.store.event("run.flagged", run=run.id, workflow=run.workflow, text=text)

    def revive(self) -> None:
        """Start an engine if there is work for one and none is running, as after a crash."""
        if self.read_only or self.pid:
            return
        runs = self.store.runs.find(status=ACTIVE)
        runs = [run for run in runs if run.stopped or pause_of(self.store, run.workflow) != PAUSED]
        has_work = any(run.status != RunStatus.WAITING or not run.proposal for run in runs)
        if has_work or (self._held and self.armed):
            self.start_engine()

    @property
    def armed(self) -> bool:
        return bool(self.store.fact(ARMED))

    def attach(self) -> None:
        """Keep an engine running with its triggers on, and leave them on if this process is lost."""
        self.require_writable()
        self._hold()
        self.store.set_fact(ARMED, True)
        self.start_engine()
        self.wake()

    def detach(self, keep_running: bool) -> None:
        if self._held and not keep_running:
            self.store.set_fact(ARMED, None)
        self._release()

    def serve(self, on_start: Callable[[], None]) -> None:
        """Be the engine, with triggers on. Where one runs already, keep its triggers on, and take over after it."""
        from jumar.core.engine.process import run_engine  # a third of the time of a quick command

        self.require_writable()
        ended = self.store.fact(ENDED)
        self._hold()
        try:
            self.wake()
            while self.store.fact(ENDED) == ended:
                if (lock := self.channel.take_lock()) is not None:
                    on_start()
                    if not run_engine(self.project, lock):  # else it has started a newer jumar's engine
                        return
                time.sleep(1)
        finally:
            self._release()

    def changes(self, stop: Event | None = None, every: float = 1.0) -> Iterator[None]:
        """Yield at once, then whenever the store has changed, and at least every so many seconds."""
        yield
        from watchfiles import watch  # few commands wait, and those do so while the engine starts

        change_marker, wait = self.store.db.change_marker.parent, int(every * 1000)
        for _ in watch(
            change_marker,
            watch_filter=None,
            debounce=200,
            step=50,
            rust_timeout=wait,
            yield_on_timeout=True,
            stop_event=stop,
        ):
            yield

    def require_writable(self) -> None:
        if self.read_only:
            raise JumarError("This view is read-only: open jumar without --read-only to act.")
        if os.environ.get("JUMAR_SANDBOX"):
            raise Contained

    def _hold(self) -> None:
        self._held = self._held or [
            acquire(lock, shared=True) for lock in (self.channel.clients_lock, self.channel.triggers_lock)
        ]

    def _release(self) -> None:
        while self._held:
            os.close(self._held.pop() or -1)
        self.wake()
