"""A trial: a task's real work on an input, of which nothing is kept, proposed, triggered or scored."""

import random
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from jumar.core.agents.protocol import AgentCrashed, AgentError, BadReply, Reply, Usage
from jumar.core.config.directives import directive_for
from jumar.core.config.specs import WorkflowSpec
from jumar.core.errors import TimedOut
from jumar.core.run.commands import worktree_config
from jumar.core.run.run import Run, S
from jumar.core.run.task.setup import Task, spec_of
from jumar.core.run.task.spec import TaskSpec
from jumar.core.run.task.work import CommandFailed, TaskRequest, TaskResult, produce
from jumar.core.run.trace import Trace
from jumar.core.workspace.secrets import without_secrets
from jumar.core.workspace.worktrees import Worktree
from jumar.core.workspace.worktrees.links import SandboxPaths

T = TypeVar("T")
BUDGETS = ("budget_usd", "daily_budget_usd", "budget_tokens", "daily_budget_tokens")
LONGEST = 200_000  # characters that are kept of a transcript, of a diff and of each output file


class Trial(Struct, frozen=True, kw_only=True):
    output: str = ""
    outputs: dict[str, str] = {}  # the files that a real run would have kept, by path
    diff: str = ""  # what a real run would have proposed
    error: str = ""  # why a real run would have failed, or have had its edit refused
    crashed: bool = False  # whether that is because a program exited with an error
    transcript: str = ""
    cost_usd: float | None = None  # None: unknown
    tokens: int = 0
    seconds: float = 0


def try_task(
    run: Run[Any], task: Task, input: str, event: Mapping[str, str] = {}, *, history: bool = True
) -> Trial:
    """Run a task at the expense of `run`. What is no fault of the task, such as an empty account, is raised."""
    trial = _TrialRun(run, task.name, event, history=history)
    error, crashed = "", False
    run.project.trials.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=run.project.trials) as folder:
        try:
            work = produce(trial, task, request_for(task, input, event), Path(folder))
        except (BadReply, TimedOut, AgentCrashed, CommandFailed) as failure:
            work, error = TaskResult(), str(failure)
            crashed = isinstance(failure, AgentCrashed | CommandFailed)
        kept = Path(folder, "outputs")
        files = sorted(filter(Path.is_file, kept.rglob("*")))
        outputs = {str(file.relative_to(kept)): _text_of(file) for file in files}
    costs = [each.cost_usd for each in trial.usage]
    return Trial(
        output=run.mask(work.output),
        outputs=outputs,
        diff=run.git.diff(task.commit, work.commit).text[:LONGEST] if work.commit else "",
        error=run.mask(error or work.objection or work.refusal),
        crashed=crashed,
        transcript=run.mask("".join(trial.transcript.parts))[-LONGEST:],
        cost_usd=None if None in costs else sum(filter(None, costs), 0.0),
        tokens=sum(each.tokens for each in trial.usage),
        seconds=time.monotonic() - trial.started,
    )


def request_for(task: Task, input: str, event: Mapping[str, str] = {}) -> TaskRequest:
    """A routed task's track is drawn by the input, so that both sides of a comparison get the same one."""
    if not task.tracks:
        return TaskRequest(input, dict(event))
    weights, texts = zip(*task.tracks, strict=True)
    return TaskRequest(
        input, dict(event), random.Random(input.encode(errors="replace")).choices(texts, weights)[0]
    )


def withheld(task: TaskSpec, payer: WorkflowSpec) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the paths that a trial may only read and the secrets that it lacks: they would let it act for real."""
    paths = tuple(path for path in task.writable if path not in payer.writable)
    return paths, () if task.replay else tuple(name for name in task.pass_env if name not in payer.pass_env)


def _held_back(payer: Run[Any], spec: TaskSpec) -> TaskSpec:
    """Return a task's settings without what is `withheld` from a trial."""
    paths, secrets = withheld(spec, payer.spec)
    # A writable folder of the project shows in a worktree. It must still show, as a link that is read-only.
    if paths and (shown := SandboxPaths(payer.project, worktree_config(spec)).links(())):
        spec = replace(spec, link=(*(str(payer.project.top / name) for name in shown), *(spec.link or ())))
    return replace(
        spec,
        writable=tuple(path for path in spec.writable if path not in paths),
        readable=(*spec.readable, *paths),
        pass_env=tuple(name for name in spec.pass_env if name not in secrets),
    )


def _text_of(file: Path) -> str:
    with file.open("rb") as opened:
        data = opened.read(LONGEST)
    return (
        f"(a binary file of {file.stat().st_size:,} bytes)"
        if b"\0" in data
        else data.decode(errors="replace")
    )


class _Transcript(Trace):
    """A transcript in memory, so that trials side by side do not mix in the run's own."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._size = 0

    def write(self, text: str, is_stderr: bool = False) -> None:
        self.parts.append(text)
        self._size += len(text)
        if self._size > 4 * LONGEST:  # twice what is kept stays, so that the cut splits no secret there
            self.parts, self._size = ["".join(self.parts)[-2 * LONGEST :]], 2 * LONGEST

    def heading(self, title: str, text: str = "") -> None:
        self.write(f"\n── {title}\n{text.rstrip()}\n")

    def phase(self, phase: str) -> None:
        """The run keeps showing its own."""


class Aside(Run[S]):
    """A copy of a run. Without `history`, its agents cannot read what git holds beyond their files."""

    def __init__(self, run: Run[Any], *, history: bool) -> None:
        vars(self).update(vars(run))
        self.history = history

    @contextmanager
    def worktree(self, commit: str) -> Iterator[Worktree]:
        with super().worktree(commit) as tree:  # its set-up, which is the operator's, may need the history
            tree.config = replace(tree.config, history=self.history)
            yield tree


class OnBehalf(Aside[S]):
    """A run with another workflow's settings and directives. Its budgets and its calls stay the payer's."""

    def __init__(self, payer: Run[Any], workflow: str, spec: S, *, history: bool = True) -> None:
        super().__init__(payer, history=history)
        self.workflow = workflow
        self.spec = replace(spec, **{key: getattr(payer.spec, key) for key in BUDGETS})
        self.env = {**payer.env, "JUMAR_WORKFLOW": workflow}
        self.plain_env = without_secrets(self.env, spec.pass_env)
        self.mask.add_variables(SandboxPaths(self.project, worktree_config(spec)).variables())

    def directive(self, role: str) -> str:
        return directive_for(self.directives(), role, self.workflow)


class _TrialRun(OnBehalf[TaskSpec]):
    """A task's run that cannot act on the world, and that keeps its transcript and its usage to itself."""

    def __init__(self, payer: Run[Any], task: str, event: Mapping[str, str], *, history: bool) -> None:
        super().__init__(payer, task, _held_back(payer, spec_of(payer, task)), history=history)
        env = {name: value for name, value in self.env.items() if not name.startswith("JUMAR_EVENT_")}
        fields = {f"JUMAR_EVENT_{key.upper()}": value for key, value in event.items()}
        self.env = env | fields | {"JUMAR_TRIAL": "1"}
        self.plain_env = without_secrets(self.env, self.spec.pass_env)
        self.iteration, self.usage = 0, list[Usage]()
        self.trace = self.transcript = _Transcript()
        self.started = time.monotonic()

    @contextmanager
    def worktree(self, commit: str) -> Iterator[Worktree]:
        """Checkout and set-up are not timed: they depend on which worktree was idle, and not on what is tried."""
        asked = time.monotonic()
        with super().worktree(commit) as tree:
            self.started += time.monotonic() - asked
            yield tree

    def ask(self, agent: str, prompt: str, **options: Any) -> Reply:
        try:
            reply = super().ask(agent, prompt, **options)
        except AgentError as error:
            self.usage.append(error.usage or Usage(agent))
            raise
        self.usage.append(reply.usage)
        return reply

    def once(self, key: str, kind: type[T], step: Callable[[], T]) -> T:
        return step()

    def hold(self, commit: str) -> None:
        """A trial's commit is left for git to collect."""
