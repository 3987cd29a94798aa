"""What all the runs of a project share."""

import shutil
import threading

from jumar.core.config.specs import Settings, WorkflowSpec
from jumar.core.errors import InputError, StoreError
from jumar.core.gate.gate import Env, Gate
from jumar.core.run.config_cache import ConfigCache
from jumar.core.store.proposals import Proposal
from jumar.core.store.store import Store
from jumar.core.workspace.executors import Executor, Job, LocalExecutor
from jumar.core.workspace.processes import Command, Outcome, Stop
from jumar.core.workspace.project import Project
from jumar.core.workspace.secrets import Mask, without_secrets
from jumar.core.workspace.worktrees import WorktreeConfig, Worktrees

SHUTDOWN = "shutdown"  # why a run stops when its engine goes down; the next engine resumes it
LEAST_SPACE = 2_000_000


class Services:
    def __init__(self, project: Project, store: Store) -> None:
        self.project, self.store = project, store
        self.live = ConfigCache(project.root, store)
        self.worktrees = Worktrees(project)
        self.gate = Gate(project, store, self.live.config, self._check)
        self.stop = Stop()  # set when the engine goes down
        self._executors: dict[str, Executor] = {"": LocalExecutor(self.worktrees)}
        self._lock = threading.Lock()

    def executor(self, cluster: str) -> Executor:
        if cluster not in self._executors:
            with self._lock:
                if cluster not in self._executors:
                    from jumar.core.workspace.executors.cluster import ClusterExecutor

                    self._executors[cluster] = ClusterExecutor(self.project, cluster)
        return self._executors[cluster]

    def spec_behind(self, proposal: Proposal) -> WorkflowSpec:
        """The workflow that made a proposal, as it is now."""
        config, run = self.live.config(), self.store.runs.get(proposal.run_id or "")
        try:
            return config.workflow(proposal.workflow, run.options if run else None)
        except InputError:
            shared = {name: getattr(config.settings, name) for name in Settings.__struct_fields__}
            return WorkflowSpec(kind="", **shared)

    def close(self) -> None:
        for executor in self._executors.values():
            executor.close()
        self.worktrees.close()

    def _check(self, proposal: Proposal, command: str, commit: str, env: Env) -> Outcome:
        spec = self.spec_behind(proposal)
        self.live.require_safe(spec, command)
        shell = Command.shell(command, env=without_secrets(env, spec.pass_env), timeout=time_limit(spec))
        jobs = [Job(commit, shell, recipe_of(spec))]
        (outcome,) = self.executor(spec.cluster).run(
            jobs, lambda *_: None, self.stop, resources=spec.resources
        )
        return masked(outcome, Mask(env))


def out_of_space(project: Project, error: Exception) -> bool:
    """Whether an error is the disk's fault, and so no reason to give a run up."""
    free = min(shutil.disk_usage(folder).free for folder in (project.data, project.common))
    return isinstance(error, StoreError) or free < LEAST_SPACE


def time_limit(spec: WorkflowSpec) -> float:
    """For a command that measures or checks."""
    return getattr(spec, "verify_timeout", spec.timeout)


def recipe_of(spec: WorkflowSpec) -> WorktreeConfig:
    shared = {name: getattr(spec, name) for name in WorktreeConfig.__struct_fields__ if name != "timeout"}
    return WorktreeConfig(**shared, timeout=max(spec.timeout, time_limit(spec)))


def masked(outcome: Outcome, mask: Mask) -> Outcome:
    stdout, stderr = mask(outcome.stdout), mask(outcome.stderr)
    return Outcome(outcome.code, stdout, stderr, outcome.seconds, outcome.timed_out, outcome.hint)
