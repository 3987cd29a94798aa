"""The run object. A workflow is a function from this to a Result, and knows nothing of the engine."""

import copy
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.agents import connect
from jumar.core.agents.protocol import Agent, Reply, Request, Tried
from jumar.core.config.directives import directive_for
from jumar.core.config.specs import AgentSpec, WorkflowSpec
from jumar.core.errors import InputError
from jumar.core.program.parser import Program
from jumar.core.run import asking
from jumar.core.run.retry import retry_with_feedback
from jumar.core.run.services import Services, masked, recipe_of, time_limit
from jumar.core.run.trace import Trace
from jumar.core.store.pauses import PAUSED, pause_of
from jumar.core.store.proposals import Proposal
from jumar.core.store.runs import RunRecord, RunStatus, Wait
from jumar.core.text import digest, one_line
from jumar.core.workspace.executors import Job
from jumar.core.workspace.processes import Command, Outcome, Stop
from jumar.core.workspace.secrets import Mask, without_secrets
from jumar.core.workspace.worktrees import Folder, Worktree

S = TypeVar("S", bound=WorkflowSpec)
T = TypeVar("T")
MAX_FLAGS = 50


class Result(Struct, frozen=True):
    """How a workflow ended. To fail it may raise a JumarError instead."""

    output: str = ""
    summary: dict[str, Any] = {}
    stopped: str = ""
    error: str = ""


class Run(Generic[S]):
    def __init__(
        self, services: Services, record: RunRecord, spec: S, env: Mapping[str, str], stop: Stop
    ) -> None:
        self.services, self.record, self.spec, self.stop = services, record, spec, stop
        self.project, self.git, self.store = services.project, services.project.git, services.store
        self.id, self.name, self.iteration = record.id, record.workflow, 0
        self.mask = Mask(env)
        self.trace = Trace(self.store, record, 0, self.mask)
        fields = {f"JUMAR_EVENT_{key.upper()}": value for key, value in record.event.items()}
        self.env = {**env, **fields, "JUMAR_RUN_ID": self.id, "JUMAR_WORKFLOW": self.name}
        self.plain_env = without_secrets(self.env, spec.pass_env)
        self._versions = {name: list(used) for name, used in record.versions.items()}
        self._agents: dict[AgentSpec, Agent] = {}
        self._specs: dict[str, WorkflowSpec] = {}  # by the config's version
        self._lock = threading.RLock()
        self._used("config", services.live.config().version)

    @property
    def input(self) -> str:
        return self.store.runs.input(self.id)

    @cached_property
    def head(self) -> str:
        """The operator's commit, as it was when the run first needed it."""
        return self.once("head", str, self.git.head)

    @contextmanager
    def lane(self, iteration: int, stop: Stop | None = None) -> Iterator[Self]:
        """The same run, with a transcript and a live pane of its own, and the workflow as it is now."""
        lane = copy.copy(self)
        lane.iteration, lane.stop, lane.spec = iteration, stop or self.stop, self.current_spec()
        lane.trace = Trace(self.store, self.record, iteration, self.mask)
        try:
            yield lane
        finally:
            lane.trace.close()

    def current_spec(self) -> S:
        config = self.services.live.config()
        if config.version not in self._specs:
            try:
                self._specs[config.version] = config.workflow(self.name, self.record.options)
            except InputError:
                return self.spec
            self._used("config", config.version)
        spec = self._specs[config.version]
        return spec if isinstance(spec, type(self.spec)) else self.spec

    def program(self) -> Program | None:
        program = self.services.live.program(self.spec)
        self._used("program", program.version if program else "")
        return program

    def directive(self, role: str) -> str:
        directives = self.services.live.directives()
        self._used("directives", digest(repr(sorted(directives.items()))) if directives else "")
        return directive_for(directives, role, self.name)

    # Propose

    def agent(self, name: str) -> Agent:
        spec = self.services.live.config().agent(name)
        with self._lock:
            if spec not in self._agents:
                self._agents[spec] = connect(spec)
            return self._agents[spec]

    def ask(
        self,
        agent: str,
        prompt: str,
        *,
        role: str,
        folder: Folder | None = None,
        edits: bool = False,
        system: str = "",
        directed: bool = True,
        files: Sequence[str] = (),
        memory: Sequence[Tried] = (),
        wants_json: bool = False,
        quiet: bool = False,
        reset: Callable[[], None] = lambda: None,
    ) -> Reply:
        """Ask an agent, in `folder` or one that holds no work. Limits are waited out, and the call is charged.

        The operator's directives follow `system` if `directed`. `reset` undoes a failed call's edits.
        A `quiet` call leaves no transcript and no phase.
        """
        system = "\n\n".join(filter(None, (system, self.directive(role) if directed else "")))
        if not quiet:
            self.trace.phase(role)
            for title, text in (("system", system), ("prompt", prompt)):
                if text:
                    self.trace.heading(title, text)
            self.trace.heading(f"{role}: {agent}")
        with nullcontext(folder) if folder else self._place_for(agent) as place:
            request = Request(
                prompt=prompt,
                system=system,
                role=role,
                folder=place,
                env=self.env | {"JUMAR_ROLE": role, "JUMAR_ITERATION": str(self.iteration or 1)},
                pass_env=self.spec.pass_env,
                hide=self.mask.add,
                timeout=self.spec.timeout,
                edits=edits,
                emit=(lambda _: None) if quiet else self.trace.write,
                stop=self.stop,
                files=files,
                web=self.spec.web,
                wants_json=wants_json,
                memory=memory,
            )
            return asking.ask(self, agent, self.agent(agent), request, reset)

    def ask_until(
        self, agent: str, prompt: str, check: Callable[[Reply], T], *, tries: int = 3, **options: Any
    ) -> T:
        """As `ask`, until `check` accepts the reply. It objects by raising BadReply or Objection."""
        return retry_with_feedback(
            lambda objection: check(self.ask(agent, prompt + objection, **options)), tries
        )

    def worktree(self, commit: str) -> AbstractContextManager[Worktree]:
        pool = self.services.worktrees
        return pool.lease(commit, recipe_of(self.spec), self.plain_env, self.trace.write, self.stop)

    def scratch(self, files: Mapping[str, str] = {}) -> AbstractContextManager[Folder]:
        return self.services.worktrees.scratch(recipe_of(self.spec), files)

    def is_command(self, agent: str) -> bool:
        return bool(self.services.live.config().agent(agent).command)

    def _place_for(self, agent: str) -> AbstractContextManager[Folder]:
        """A model needs no files to answer, but a command may be a script of the project."""
        return self.worktree(self.head) if self.is_command(agent) else self.scratch()

    # Measure

    def command(self, text: str, env: Mapping[str, str] = {}, **fields: Any) -> Command:
        """A shell command that sees no keys."""
        return Command.shell(text, env={**self.plain_env, **env}, timeout=time_limit(self.spec), **fields)

    def measure(
        self, command: Command, commits: Sequence[str | None], *, exclusive: bool = False, quiet: bool = False
    ) -> list[Outcome]:
        """Run a command on a clean checkout of each commit in turn, on one host. None is an empty folder."""
        self.checkpoint()
        jobs = [Job(commit, command, recipe_of(self.spec)) for commit in commits]
        output = (lambda *_: None) if quiet else self.trace.write
        executor = self.services.executor(self.spec.cluster)
        outcomes = executor.run(jobs, output, self.stop, exclusive=exclusive, resources=self.spec.resources)
        return [outcome if outcome.ok else masked(outcome, self.mask) for outcome in outcomes]

    # Gate

    def propose(self, proposal: Proposal, diff: str = "") -> Proposal:
        """Hand a proposal to the gate. A resumed run that proposes the same key again gets the first one."""
        texts = {name: self.mask(getattr(proposal, name)) for name in ("title", "body", "rationale")}
        id = "p" + digest(f"{self.id}:{proposal.key}")[:11]
        proposal = replace(proposal, id=id, run_id=self.id, workflow=self.name, **texts)
        proposal = self.services.gate.submit(proposal, diff)
        self.store.runs.change(self.id, proposal=proposal.id)
        return proposal

    # Bookkeeping

    def once(self, key: str, kind: type[T], step: Callable[[], T]) -> T:
        """The result of a step, which a resumed run does not pay for again."""
        if (value := self.store.runs.load(self.id, key, kind)) is None:
            value = step()
            self.store.runs.save(self.id, key, value)
        return value

    def event(self, type: str, **data: Any) -> None:
        self.store.event(type, run=self.id, workflow=self.name, **data)

    def say(self, text: str) -> None:
        """Tell whoever is watching."""
        self.trace.write(f"{text}\n")
        self.event("run.note", text=self.mask(text))

    def flag(self, text: str) -> None:
        """Mark the run with something that the operator should know."""
        text = one_line(self.mask(text), 500)
        with self.store.write():
            flags = (self.store.runs.get(self.id) or self.record).flags
            if text not in flags and len(flags) < MAX_FLAGS:
                self.store.runs.change(self.id, flags=(*flags, text))
                self.event("run.flagged", text=text)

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
        with self.store.write():
            self.store.runs.change(self.id, status=status, note=note)
            if announce:
                self.event(f"run.{status}", text=note, **data)

    def _used(self, name: str, version: str) -> None:
        with self._lock:
            if version and version not in self._versions.setdefault(name, []):
                self._versions[name].append(version)
                self.store.runs.change(self.id, versions=self._versions)
