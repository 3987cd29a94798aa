"""A run's own record: the settings that it works under, and its saved steps, events, flags and status."""

import copy
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, Generic, Self, TypeVar

from jumar.core.agents import connect
from jumar.core.agents.protocol import Agent
from jumar.core.config.directives import directive_for
from jumar.core.config.parser import Config
from jumar.core.config.specs import AgentSpec, WorkflowSpec
from jumar.core.errors import InputError, Stopped, StopReason
from jumar.core.program.parser import Program
from jumar.core.run.commands import worktree_config
from jumar.core.run.context import Context, Tables
from jumar.core.run.services import Services, out_of_space
from jumar.core.run.trace import Trace
from jumar.core.store.pauses import PAUSED, pause_of
from jumar.core.store.runs import FlagKind, RunRecord, RunStatus, Wait
from jumar.core.text import digest, one_line
from jumar.core.workspace.processes import Stop
from jumar.core.workspace.secrets import Mask, without_secrets
from jumar.core.workspace.worktrees.links import SandboxPaths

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
        self.plain_env = without_secrets(self.env, spec.pass_env)
        with suppress(InputError):  # the first command raises it again, where it can be reported
            self.mask.add_variables(SandboxPaths(self.project, worktree_config(spec)).variables())
        self._agents: dict[AgentSpec, Agent] = {}
        self._specs: dict[str, WorkflowSpec] = {}  # by the config's version and the options
        self._versions = {name: list(used) for name, used in record.versions.items()}
        self._lock = threading.RLock()
        self._own_config: Config | None = None
        self._used("config", self.config().version)

    @property
    def input(self) -> str:
        return self.store.runs.input(self.id)

    def in_part_of(self, workflow: str) -> Self:
        """A run of jumar's own, as it measures for a workflow."""
        other = copy.copy(self)
        other.name, other.env = workflow, self.env | {"JUMAR_WORKFLOW": workflow}
        return other

    @contextmanager
    def for_attempt(self, iteration: int, stop: Stop | None = None) -> Iterator[Self]:
        """The same run, with a transcript and a live pane of its own, and the workflow as it is now."""
        attempt = copy.copy(self)
        attempt.iteration, attempt.stop, attempt.spec = iteration, stop or self.stop, self.current_spec()
        attempt.trace = Trace(self._store, self.record, iteration, self.mask)
        try:
            yield attempt
        finally:
            attempt.trace.close()

    def config(self) -> Config:
        """The config in force, or the last that had this run's workflow: another branch may have none."""
        config = super().config()
        if self.record.workflow in config.workflows:
            self._own_config = config
        return self._own_config or config

    def current_spec(self) -> S:
        """The workflow as the config and the run's options have it now."""
        config, options = self.config(), (self.store.runs.get(self.id) or self.record).options
        if (key := f"{config.version} {options}") not in self._specs:
            try:
                self._specs[key] = config.workflow(self.name, options)
            except InputError:
                return self.spec
            self._used("config", config.version)
        spec = self._specs[key]
        return spec if isinstance(spec, type(self.spec)) else self.spec

    def program(self) -> Program | None:
        program = self.program_of(self.spec)
        self._used("program", program.version if program else "")
        return program

    def directive(self, role: str) -> str:
        directives = self.directives()
        self._used("directives", digest(repr(sorted(directives.items()))) if directives else "")
        return directive_for(directives, role, self.name)

    def agent(self, name: str) -> Agent:
        spec = self.config().agent(name)
        with self._lock:
            if spec not in self._agents:
                self._agents[spec] = connect(spec)
            return self._agents[spec]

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
