"""The run object. A workflow is a function from this to a Result, and knows nothing of the engine."""

import copy
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.agents.protocol import AgentRequest, Handout, Reply, Tried
from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import JumarError, StopReason
from jumar.core.run import asking
from jumar.core.run.checks import Check, record
from jumar.core.run.commands import masked, time_limit, worktree_config
from jumar.core.run.control import RunControl
from jumar.core.run.retry import retry_with_feedback
from jumar.core.store.measurements import Measurement
from jumar.core.store.proposals import Proposal, ProposalStatus
from jumar.core.store.runs import RunRecord
from jumar.core.text import digest
from jumar.core.workspace.executors import Job
from jumar.core.workspace.processes import Command, OnOutput, Outcome, Stop
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees import Folder, Worktree

S = TypeVar("S", bound=WorkflowSpec)
OtherSpec = TypeVar("OtherSpec", bound=WorkflowSpec)
T = TypeVar("T")
NOTHING = Handout()


class Result(Struct, frozen=True):
    """How a workflow ended. To fail it may raise a JumarError instead."""

    output: str = ""
    summary: dict[str, Any] = {}
    stopped: StopReason = StopReason.NONE
    error: str = ""


def explained(error: Exception, project: Project) -> str:
    """An error as the operator reads it. The trace of one that is jumar's own fault goes to the engine's log."""
    said = str(error)
    if not isinstance(error, JumarError | OSError):
        traceback.print_exception(error)
        said = f"jumar itself failed ({error!r}): the details are in {project.data / 'engine.log'}."
    return said.encode(errors="backslashreplace").decode()


class Run(RunControl[S]):
    """All that a workflow may do: ask, measure, propose and withdraw. It has no way to approve."""

    @cached_property
    def head(self) -> str:
        """The operator's commit, as it was when the run first needed it."""
        return self.once("head", str, self.git.head)

    @property
    def engine_stop(self) -> Stop:
        """It is set only when the engine goes down, for work that goes on after the run was stopped."""
        return self._services.stop

    def dry_run(self, name: str, spec: OtherSpec) -> "Run[OtherSpec]":
        """This run in the part of another workflow, to check that."""
        other: Run[Any] = copy.copy(self)
        other.name, other.spec = name, spec
        return other

    def take_in(self, record: RunRecord, transcript: str, input: str, output: str) -> None:
        """Add work that was done outside jumar to this workflow's runs. It fires no trigger."""
        self._store.runs.put_finished(replace(record, workflow=self.name), transcript, input, output)

    # Propose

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
        handout: Handout = NOTHING,
        wants_json: bool = False,
        quiet: bool = False,
        reset: Callable[[], None] = lambda: None,
    ) -> Reply:
        """Ask an agent, in `folder` or one that holds no work. Limits are waited out, and the call is charged.

        The operator's directives follow `system` if `directed`. `reset` undoes a failed call's edits.
        A `quiet` call leaves no transcript and no phase.
        """
        directive = self.directive(role) if directed else ""
        system = "\n\n".join(filter(None, (system, directive)))
        # A command may read nothing but its standard input. A task's is the operator's own text, and stays so.
        if directive and role not in ("task", "panel") and self.is_command(agent):
            prompt = f"# The operator's directives\n{directive}\n\n{prompt}"
        if not quiet:
            self.trace.phase(role)
            for title, text in (("system", system), ("prompt", prompt)):
                if text:
                    self.trace.heading(title, text)
            self.trace.heading(f"{role}: {agent}")
        with nullcontext(folder) if folder else self._place_for(agent) as place:
            request = AgentRequest(
                prompt=prompt,
                system=system,
                role=role,
                folder=place,
                env=self.env
                | handout.env
                | {"JUMAR_ROLE": role, "JUMAR_ITERATION": str(self.iteration or 1)},
                pass_env=self.spec.pass_env,
                hide=self.mask.add,
                timeout=self.spec.timeout,
                edits=edits,
                emit=(lambda _: None) if quiet else self.trace.write,
                stop=self.stop,
                files=files,
                handout=handout,
                web=self.spec.web,
                wants_json=wants_json,
                memory=memory,
            )
            return asking.ask(self, self._store, agent, self.agent(agent), request, reset)

    def ask_until(
        self, agent: str, prompt: str, check: Callable[[Reply], T], *, tries: int = 3, **options: Any
    ) -> T:
        """As `ask`, until `check` accepts the reply. It objects by raising BadReply or Objection."""
        return retry_with_feedback(
            lambda objection: check(self.ask(agent, prompt + objection, **options)), tries
        )

    def worktree(self, commit: str) -> AbstractContextManager[Worktree]:
        pool = self._services.worktrees
        return pool.lease(commit, worktree_config(self.spec), self.plain_env, self.trace.write, self.stop)

    def scratch(self, files: Mapping[str, str] = {}) -> AbstractContextManager[Folder]:
        return self._services.worktrees.scratch(worktree_config(self.spec), files)

    def is_command(self, agent: str) -> bool:
        return bool(self.config().agent(agent).command)

    def _place_for(self, agent: str) -> AbstractContextManager[Folder]:
        """A model needs no files to answer, but a command may be a script of the project."""
        return self.worktree(self.head) if self.is_command(agent) else self.scratch()

    # Measure

    def command(self, text: str, env: Mapping[str, str] = {}, **fields: Any) -> Command:
        """A shell command that sees no keys."""
        return Command.shell(text, env={**self.plain_env, **env}, timeout=time_limit(self.spec), **fields)

    def measure(
        self,
        command: Command,
        commits: Sequence[str | None],
        *,
        exclusive: bool = False,
        quiet: bool = False,
        files: Mapping[str, bytes] = {},
        watch: OnOutput = lambda *_: None,
    ) -> list[Outcome]:
        """Run a command on a clean checkout of each commit in turn, on one host. None is an empty folder.

        `watch` sees the output as it comes, and may end the command by raising.
        """

        def output(text: str, is_stderr: bool) -> None:
            if not quiet:
                self.trace.write(text, is_stderr)
            watch(text, is_stderr)

        self.checkpoint()
        jobs = [Job(commit, command, worktree_config(self.spec), files) for commit in commits]
        executor = self._services.executor(self.spec.cluster)
        outcomes = executor.run(jobs, output, self.stop, exclusive=exclusive, resources=self.spec.resources)
        return [outcome if outcome.ok else masked(outcome, self.mask) for outcome in outcomes]

    def record_outcome(self, check: Check, commit: str, outcome: Outcome, **read: Any) -> Measurement:
        """Keep an outcome as evidence, with what was `read` from it."""
        about = {"workflow": self.name, "run_id": self.id, "commit": commit}
        return record(self._store, self.spec, check, outcome, **about | read)

    def check(self, check: Check, commit: str) -> Measurement:
        """Run a command on a clean checkout of a commit, and keep the evidence."""
        (outcome,) = self.measure(self.command(check.text, stdin=check.stdin), [commit], files=check.files)
        return self.record_outcome(check, commit, masked(outcome, self.mask))

    def has_passed(self, check: Check, commit: str) -> bool:
        return self.store.measurements.passed(commit, check.terms(self.spec))

    # Gate

    def hold(self, commit: str) -> None:
        """Make a candidate's commit reachable for good, whatever becomes of it."""
        self.git.point(f"refs/jumar/{self.id}/{self.iteration}-{commit[:12]}", commit)

    def propose(self, proposal: Proposal, diff: str = "") -> Proposal:
        """Hand a proposal to the gate. A resumed run that proposes the same key again gets the first one."""
        texts = {name: self.mask(getattr(proposal, name)) for name in ("title", "body", "rationale")}
        run_id = proposal.run_id or self.id
        id = "p" + digest(f"{run_id}:{proposal.key}")[:11]
        proposal = replace(proposal, id=id, run_id=run_id, workflow=self.name, **texts)
        proposal = self._services.gate.submit(proposal, diff)
        self._store.runs.change(run_id, proposal=proposal.id)
        return proposal

    def feature(self, proposal: Proposal | None) -> None:
        """Name the proposal that the run is shown with, where that is not simply its last."""
        self._store.runs.change(self.id, proposal=proposal and proposal.id)

    def withdraw(self, proposal: Proposal, why: str, *, done: bool = True) -> None:
        """Take back one of this workflow's own offers. It is superseded or, if not `done`, dropped."""
        assert proposal.workflow == self.name
        status = ProposalStatus.SUPERSEDED if done else ProposalStatus.REJECTED
        self._services.gate.withdraw(proposal.id, why, status)

    def withdraw_if_merged(self, proposal: Proposal, commit: str) -> bool:
        """Stop offering a patch that has reached the branch some other way. True if it has."""
        return self._services.gate.drop_if_merged(proposal, commit)
