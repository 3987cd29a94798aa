"""A run's own record: its saved steps, events, flags and status."""

import copy
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, Self, TypeVar

from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import Stopped, StopReason
from jumar.core.run.context import Context, Tables
from jumar.core.run.services import Services, out_of_space
from jumar.core.run.trace import Trace
from jumar.core.store.pauses import PAUSED, pause_of
from jumar.core.store.runs import FlagKind, RunRecord, RunStatus, Wait
from jumar.core.text import one_line
from jumar.core.workspace.processes import Stop
from jumar.core.workspace.secrets import Mask

S = TypeVar("S", bound=WorkflowSpec)
T = TypeVar("T")


class RunControl(Context, Generic[S]):
    def __init__(
        self,
        services: Services,
        record: RunRecord,
        spec: S,
        env: Mapping[str, str],
        stop: Stop,
        tables: Tables = (),
    ) -> None:
        super().__init__(services, tables)
        self.record, self.spec, self.stop = record, spec, stop
        self.id, self.name, self.iteration = record.id, record.workflow, 0
        self.mask = Mask(env)
        self.trace = Trace(self._store, record, 0, self.mask)
        fields = {f"JUMAR_EVENT_{key.upper()}": value for key, value in record.event.items()}
        self.env = {**env, **fields, "JUMAR_RUN_ID": self.id, "JUMAR_WORKFLOW": self.name}
        self._versions = {name: list(used) for name, used in record.versions.items()}
        self._lock = threading.RLock()
        self._used("config", self.config().version)

    @property
    def input(self) -> str:
        return self.store.runs.input(self.id)

    def in_part_of(self, workflow: str) -> Self:
        """A run of jumar's own, as it measures for a workflow."""
        other = copy.copy(self)
        other.name, other.env = workflow, self.env | {"JUMAR_WORKFLOW": workflow}
        return other

    def once(self, key: str, kind: type[T], step: Callable[[], T]) -> T:
        """The result of a step, which a resumed run does not pay for again."""
        if (value := self.load(key, kind)) is None:
            self.save(key, value := step())
        return value

    def save(self, key: str, value: object) -> None:
        self._store.runs.save(self.id, key, value)

    def load(self, key: str, kind: type[T]) -> T | None:
        return self._store.runs.load(self.id, key, kind)

    def summarize(self, **figures: Any) -> None:
        """Add to the run's summary, before the run has ended."""
        self._store.runs.change(self.id, summary=self._store.runs[self.id].summary | figures)

    def event(self, type: str, **data: Any) -> None:
        self._store.event(type, run=self.id, workflow=self.name, **data)

    def say(self, text: str) -> None:
        """Tell whoever is watching."""
        self.trace.write(f"{text}\n")
        self.event("run.note", text=self.mask(text))

    def flag(self, text: str, kind: FlagKind | None = None, *, of: str = "") -> None:
        """Mark this run, or the one that it judges, with something that the operator should know."""
        self._store.flag(of or self.id, one_line(self.mask(text), 500), kind)

    def is_suspended_by(self, error: Exception) -> bool:
        """Whether the next engine will resume the run after this error."""
        if isinstance(error, Stopped):
            return error.why == StopReason.SHUTDOWN
        return out_of_space(self.project, error)

    def checkpoint(self) -> None:
        """Raise Stopped if the run must end, and wait while it is paused."""
        self.stop.check()
        paused = pause_of(self.store, self.name) == PAUSED
        if paused and (record := self.store.runs.get(self.id)) and not record.stopped:
            with self.waiting(Wait.PAUSED, PAUSED):
                while pause_of(self.store, self.name) == PAUSED:
                    self.stop.wait(0.5)

    @contextmanager
    def waiting(self, reason: Wait, text: str, *, announce: bool = True) -> Iterator[None]:
        """Show the run as waiting. A wait that only carries on an earlier one need not be announced."""
        text = one_line(text, 300)
        self.trace.heading("waiting", text)
        self._set_status(RunStatus.WAITING, text, announce, reason=reason)
        try:
            yield
        finally:
            self._set_status(RunStatus.RUNNING, "", announce)

    def _set_status(self, status: RunStatus, note: str, announce: bool, **data: str) -> None:
        with self._store.write():
            self._store.runs.change(self.id, status=status, note=note)
            if announce:
                self.event(f"run.{status}", text=note, **data)

    def _used(self, name: str, version: str) -> None:
        with self._lock:
            if version and version not in self._versions.setdefault(name, []):
                self._versions[name].append(version)
                self._store.runs.change(self.id, versions=self._versions)
