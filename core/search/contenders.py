"""How a contender answers a fixture: as a trial of its task, as an app on the project's files, or in one call."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from threading import Lock
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from jumar.core.agents.protocol import AgentCrashed, AgentTimeout, BadReply
from jumar.core.config.directives import directive_for
from jumar.core.errors import InputError
from jumar.core.gate.policy import OWN_FILES, named_paths
from jumar.core.interchange.fixtures import Fixture, without_answers
from jumar.core.run.commands import worktree_config
from jumar.core.run.run import Run
from jumar.core.run.task.setup import Task, spec_of, task_of
from jumar.core.run.task.spec import TaskSpec
from jumar.core.run.task.trial import BUDGETS, Aside, Trial, request_for, try_task, withheld
from jumar.core.search.spec import FixtureSpec, Scorer
from jumar.core.text import digest
from jumar.core.text.templates import fill
from jumar.core.text.units import some
from jumar.core.workspace.containment.sandbox import containment
from jumar.core.workspace.paths import matcher
from jumar.core.workspace.worktrees import Folder

TASK_ROLES = ("task", "reviewer", "panel")
# The settings of a task that shape no answer.
UNSEEN = (*BUDGETS, "on", "approval", "notify", "land", "retention", "max_concurrent", "replay_pairs")


class AgentConfig(Struct, frozen=True):
    """An agent under instructions: those of a task, or else a system prompt and a template."""

    agent: str
    system: str = ""
    template: str = ""  # with none, the input is the prompt
    task: str = ""
    files: tuple[tuple[str, str], ...] = ()  # the path and the text of each file that it finds on disk


def files_named(run: Run[Any], commands: Sequence[str]) -> dict[str, str]:
    """The committed files that these commands name, themselves or by their folder."""
    if not any(commands):
        return {}
    files = run.project.files(run.head)
    named = named_paths(commands, files, run.project.root)
    inside = tuple(f"{path}/" for path in named)
    wanted = (path for path in files if path in named or path.startswith(inside))
    return {
        path: run.git.read(run.head, run.project.prefix + path) or "" for path in wanted if path[:3] != "../"
    }


class Contenders:
    """Whatever answers gets the operator's last commit, in which the fixture file has no answers."""

    def __init__(self, run: Run[Any]) -> None:
        self.run = run
        self.spec: FixtureSpec = run.spec
        self._tasks: dict[tuple[AgentConfig, Task], Task] = {}
        self._idle: dict[bool, list[Folder]] = defaultdict(list)  # by whether they hold the project
        self._leases, self._lock = ExitStack(), Lock()

    def close(self) -> None:
        self._leases.close()

    @cached_property
    def fixture_file(self) -> str:
        """Its path from the top of the repository."""
        project = self.run.project
        return os.path.relpath(os.path.realpath(project.root / self.spec.fixtures), project.top)

    @cached_property
    def blanked(self) -> dict[str, str | None]:
        """What stands in for the fixture file, if the commit holds answers."""
        run, spec, path = self.run, self.spec, self.fixture_file
        if not spec.fixtures or path not in run.git.files(run.head):
            return {}
        text = run.git.read(run.head, path) or ""
        try:
            blank = without_answers(
                text, path, spec.input, spec.expected, others=isinstance(spec.score, Scorer)
            )
        except InputError:  # the checkout has mended it since
            return {path: None}
        return {} if blank == text else {path: blank}

    @cached_property
    def files_digest(self) -> str:
        """Of the committed files, any of which a script or an agent may read. jumar's own count by their content."""
        run, own = self.run, matcher(OWN_FILES, self.run.project.prefix)
        entries = (each.partition("\t") for each in run.git.names("ls-tree", "-rz", "--full-tree", run.head))
        return digest(repr([each for each in entries if each[2] != self.fixture_file and not own(each[2])]))

    def terms(self, contender: AgentConfig) -> str:
        """Return a digest of all that shapes a contender's answer, apart from the fixture."""
        run, config, agents = self.run, self.run.config(), [contender.agent]
        parts: list[object] = [contender, self.spec.pass_env, self.spec.writable]
        if contender.task:
            task, spec = self.task(contender), spec_of(run, contender.task)
            directives = [directive_for(run.directives(), role, task.name) for role in TASK_ROLES]
            parts += [replace(task, commit=""), directives]
            parts += [value for key, value in asdict(spec).items() if key not in UNSEEN]
            agents.append(spec.reviewer)
            has_files = bool(spec.run or spec.check or spec.scope != ("**",) or spec.state)
        else:
            parts += [worktree_config(self.spec), self.spec.web]
            has_files = False
        specs = [config.agent(name) for name in agents if name]
        sees = (contender.task or self._on_disk(contender)) and any(each.use != "model" for each in specs)
        return digest(repr((parts, specs, (has_files or sees) and self.files_digest)))

    def task(self, contender: AgentConfig) -> Task:
        """Return the task as it is now, but for its state and its panel, which stay as the run found them."""
        run, name = self.run, contender.task
        first = run.once(f"task:{name}", Task, lambda: task_of(run, name))
        key = contender, replace(task_of(run, name), state="", panel=())
        with self._lock:
            if key not in self._tasks:
                task = task_of(run, name, self._commit(contender.files), dict(contender.files))
                self._tasks[key] = replace(task, agent=contender.agent, state=first.state, panel=first.panel)
            return self._tasks[key]

    def asked(self, contender: AgentConfig, fixture: Fixture) -> str:
        """Return what a contender is told, as a judge should read it."""
        if contender.task:
            task = self.task(contender)
            parts = [task.program, request_for(task, fixture.input, fixture.event).prompt(task)]
        else:
            told = (
                [contender.system]
                if contender.system or contender.template
                else dict(contender.files).values()
            )
            parts = [*told, fill(contender.template, fixture.input, fixture.event)]
        return "\n\n".join(part.strip() for part in parts if part.strip())

    def answer(self, contender: AgentConfig, fixture: Fixture) -> Trial:
        if contender.task:
            return try_task(
                self.run, self.task(contender), fixture.input, fixture.event, history=not self.blanked
            )
        try:
            with self._folder(contender) as folder:
                reply = self._aside.ask(
                    contender.agent,
                    fill(contender.template, fixture.input, fixture.event),
                    role="answer",
                    folder=folder,
                    system=contender.system,
                    directed=False,
                    quiet=True,
                )
        except (BadReply, AgentTimeout, AgentCrashed) as error:
            cost = error.usage.cost_usd if error.usage else None
            return Trial(error=str(error), crashed=isinstance(error, AgentCrashed), cost_usd=cost)
        return Trial(output=self.run.mask(reply.text), cost_usd=reply.usage.cost_usd)

    def described(self, contender: AgentConfig) -> Iterator[str]:
        """Tell `jumar check` where a contender's answer differs from real work."""
        spec = spec_of(self.run, contender.task) if contender.task else self.spec
        if isinstance(spec, TaskSpec):
            paths, secrets = withheld(spec, self.spec)
            if paths:
                yield f"A trial cannot write {some(paths)}, unless this workflow's `writable` names that too."
            if secrets:
                yield f"A trial does not get {some(secrets)}, unless this workflow's `pass_env` names that too."
        if self.blanked and (contender.task or self._on_disk(contender)):
            history = "cannot read" if containment(spec.sandbox) else "with no containment can still read"
            yield (
                f"{self.spec.fixtures} is in git, so what answers finds that file without its answers, "
                f"and {history} git's history."
            )

    @cached_property
    def _aside(self) -> Aside[Any]:
        return Aside(self.run, history=not self.blanked)

    @cached_property
    def _base(self) -> str:
        return self._commit(())

    def _commit(self, files: Sequence[tuple[str, str]]) -> str:
        run = self.run
        texts = self.blanked | {posixpath.normpath(run.project.prefix + path): text for path, text in files}
        return run.git.write(run.head, texts, "A variant, as it is tried") if texts else run.head

    def _on_disk(self, contender: AgentConfig) -> bool:
        """A command may be a script of the project."""
        return bool(contender.files) or self.run.is_command(contender.agent)

    @contextmanager
    def _folder(self, contender: AgentConfig) -> Iterator[Folder]:
        """Answering writes nothing, so one folder serves for many calls, one at a time."""
        on_disk = self._on_disk(contender)
        with self._lock:
            idle = self._idle[on_disk]
            lease = self._aside.worktree(self._base) if on_disk else self.run.scratch()
            folder = idle.pop() if idle else self._leases.enter_context(lease)
        try:
            for path, text in contender.files:
                folder.write(path, text.encode(errors="surrogateescape"))
            yield folder
        finally:
            idle.append(folder)
