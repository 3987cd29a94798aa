"""What all the runs of a project share."""

import shutil
import threading

from jumar.core.config.parser import Config, Specs
from jumar.core.config.specs import Settings, WorkflowSpec
from jumar.core.errors import InputError, JumarError, StoreError
from jumar.core.gate.effects import Env
from jumar.core.gate.gate import Gate
from jumar.core.run.checks import Check, kept_files, record
from jumar.core.run.commands import masked, time_limit, worktree_config
from jumar.core.run.config_cache import ConfigCache
from jumar.core.store.landings import Destination, Place
from jumar.core.store.proposals import Patch, Proposal
from jumar.core.store.store import Store
from jumar.core.workspace.executors import Executor, Job, LocalExecutor
from jumar.core.workspace.processes import Command, Stop
from jumar.core.workspace.project import Project
from jumar.core.workspace.secrets import Mask, without_secrets
from jumar.core.workspace.worktrees import Worktrees

LEAST_SPACE = 2_000_000


class Services:
    def __init__(self, project: Project, store: Store, specs: Specs) -> None:
        self.project, self.store = project, store
        self.files = ConfigCache(project.root, store, specs)
        self.worktrees = Worktrees(project)
        self.gate = Gate(self)
        self.stop = Stop()  # set when the engine goes down
        self._executors: dict[str, Executor] = {"": LocalExecutor(self.worktrees)}
        self._lock = threading.Lock()

    def config(self) -> Config:
        return self.files.config()

    def was_trusted(self) -> bool:
        return self.files.trust().given

    def executor(self, cluster: str) -> Executor:
        if cluster not in self._executors:  # a local job need not wait while a cluster connects
            with self._lock:
                if cluster not in self._executors:
                    from jumar.core.workspace.executors.cluster import ClusterExecutor

                    self._executors[cluster] = ClusterExecutor(self.project, cluster)
        return self._executors[cluster]

    def spec_behind(self, proposal: Proposal) -> WorkflowSpec:
        """The workflow that made a proposal, as it is now."""
        config, run = self.files.config(), self.store.runs.get(proposal.run_id or "")
        try:
            return config.workflow(proposal.workflow, run.options if run else None)
        except InputError:
            shared = {name: getattr(config.settings, name) for name in Settings.__struct_fields__}
            return WorkflowSpec(kind="", **shared)

    def destination(self, proposal: Proposal) -> Destination:
        """What a plain approval does. A push that waits for trust must not become a landing here."""
        if isinstance(proposal.effect, Patch) and any(
            each.key == "land" for each in self.files.trust().withheld
        ):
            raise JumarError(
                '`land = "pr"` pushes with your credentials: run `jumar trust`, then approve again.'
            )
        return Destination(Place(self.spec_behind(proposal).land))

    def close(self) -> None:
        for executor in self._executors.values():
            executor.close()
        self.worktrees.close()

    def check_of(self, proposal: Proposal) -> Check | None:
        """The check that is in force for a patch: its workflow's as it is now, or else the one that it came with."""
        if not isinstance(patch := proposal.effect, Patch):
            return None
        text = self.spec_behind(proposal).landing_check
        if not (text := patch.check if text is None else text):
            return None
        files = kept_files(self.store.runs.folder(proposal.run_id)) if proposal.run_id else {}
        return Check(text, patch.check_input, files)

    def has_passed(self, proposal: Proposal, commit: str) -> bool:
        """Whether the evidence shows that the check in force passes on a commit. True if there is no check."""
        check = self.check_of(proposal)
        return not check or self.store.measurements.passed(commit, check.terms(self.spec_behind(proposal)))

    def require_check(self, proposal: Proposal, commit: str, env: Env) -> None:
        """Run the check in force on a commit, and raise if it fails."""
        spec, check = self.spec_behind(proposal), self.check_of(proposal)
        assert check
        self.files.require_safe(spec, check.text)
        plain = without_secrets(env, spec.pass_env)
        shell = Command.shell(check.text, env=plain, stdin=check.stdin, timeout=time_limit(spec))
        jobs = [Job(commit, shell, worktree_config(spec), check.files)]
        (outcome,) = self.executor(spec.cluster).run(
            jobs, lambda *_: None, self.stop, resources=spec.resources
        )
        outcome = masked(outcome, Mask(env))
        record(self.store, spec, check, outcome, workflow=proposal.workflow, run_id="", commit=commit)
        if not outcome.ok:
            raise JumarError(f"`{check.text}` fails on the result, so nothing changed:\n{outcome.tail()}")


def out_of_space(project: Project, error: Exception) -> bool:
    """Whether an error is the disk's fault, and so no reason to give a run up."""
    free = min(shutil.disk_usage(folder).free for folder in (project.data, project.common))
    return isinstance(error, StoreError) or free < LEAST_SPACE
