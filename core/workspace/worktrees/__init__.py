"""The pool of a project's worktrees and scratch folders.

Agents and measurements never share a worktree, so what an agent leaves outside its commit is not measured.
"""

import itertools
import os
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from jumar.core.errors import JumarError
from jumar.core.store.locks import acquire
from jumar.core.text import digest
from jumar.core.workspace.git import GitError
from jumar.core.workspace.paths import empty, remove, walk
from jumar.core.workspace.processes import OnOutput, Stop
from jumar.core.workspace.processes.reaper import Reaper
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees.checkouts import Worktree
from jumar.core.workspace.worktrees.config import WorktreeConfig
from jumar.core.workspace.worktrees.folders import Folder
from jumar.core.workspace.worktrees.links import SandboxPaths
from jumar.core.workspace.worktrees.steps import NotReady, Steps

__all__ = ["Folder", "NotReady", "Worktree", "WorktreeConfig", "Worktrees"]


class Worktrees:
    """Each folder lies in a slot, which a file lock gives to one pool at a time."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._lock = threading.Lock()
        self._held: dict[str, int] = {}
        self._idle: dict[str, list[Worktree]] = {}  # by kind, the longest unused first
        self._reapers: defaultdict[str, Reaper] = defaultdict(Reaper)  # by slot

    @contextmanager
    def lease(
        self,
        commit: str,
        config: WorktreeConfig,
        env: Mapping[str, str],
        on_output: OnOutput,
        stop: Stop,
        *,
        measuring: bool = False,
        holdout: bool = False,
    ) -> Iterator[Worktree]:
        """A worktree at exactly this commit, set up. One for `measuring` is built too, and no agent's.

        The `holdout` has worktrees of its own, so that nothing it leaves in one reaches another command.
        """
        stop.check()
        places = SandboxPaths(self.project, config)
        places.require_untracked()
        shape = (str(self.project.top), config.sandbox, config.setup, config.build, config.cache, config.link)
        use = "holdout" if holdout else "measure" if measuring else "edit"
        kind = f"{use}-{digest(repr(shape))[:6]}"
        idle = self._reuse(kind, commit, paired=measuring and bool(config.build or config.cache))
        slot = idle.slot if idle else self._claim(kind)
        tree = idle or Worktree(self.project, slot, config, self._reapers[slot])
        tree.config, tree.places, tree.holdout = config, places, holdout
        steps = Steps(tree, env, on_output, stop)
        try:
            steps.recall()
            self._checkout(tree, commit)
            steps.prepare(build=measuring)
            yield tree
            if measuring:
                steps.share_downloads()
        finally:
            with self._lock:
                self._idle.setdefault(kind, []).append(tree)

    @contextmanager
    def scratch(self, config: WorktreeConfig, files: Mapping[str, str] = {}) -> Iterator[Folder]:
        """A contained folder that holds only these files."""
        slot = self._claim("scratch")
        try:
            folder = Folder(self.project, slot, config, self._reapers[slot])
            empty(folder.work)
            for name, text in files.items():
                folder.write(name, text.encode(errors="surrogateescape"))
            yield folder
        finally:
            with suppress(OSError):
                empty(f"{slot}/work")
            self._release(slot)

    def close(self) -> None:
        """Let other processes have the idle worktrees. They stay on disk for the next run."""
        with self._lock:
            idle, self._idle = self._idle, {}
        for tree in itertools.chain(*idle.values()):
            self._release(tree.slot)
        for slot in list(self._reapers):
            if self._hold(slot):
                self._reapers.pop(slot).close()
                self._release(slot)

    def prune(self) -> int:
        """Delete every worktree that is not in use, and return the bytes freed."""
        self.close()
        freed = 0
        for lock in self.project.trees.glob("*.lock"):
            slot = str(lock.with_suffix(""))
            if os.path.isdir(slot) and self._hold(slot):
                try:
                    freed += sum(entry.stat(follow_symlinks=False).st_blocks * 512 for _, entry in walk(slot))
                    self._wipe(slot)
                finally:
                    self._release(slot)
        return freed

    def _reuse(self, kind: str, commit: str, *, paired: bool) -> Worktree | None:
        """An idle worktree. Where switching commits costs a build, candidate and incumbent get one each."""
        with self._lock:
            idle = self._idle.get(kind, [])
            if same := [tree for tree in idle if tree.commit == commit]:
                idle.remove(same[-1])
                return same[-1]
            if not paired:
                return idle.pop() if idle else None
            if len(idle) < 2:
                return None
            incumbent = self.project.git.resolve(f"{commit}^")
            return idle.pop(1 if idle[0].commit == incumbent else 0)

    def _claim(self, kind: str) -> str:
        self.project.trees.mkdir(mode=0o700, parents=True, exist_ok=True)
        return next(slot for n in itertools.count() if self._hold(slot := f"{self.project.trees}/{kind}-{n}"))

    def _hold(self, slot: str) -> bool:
        if slot in self._held or (descriptor := acquire(Path(f"{slot}.lock"), wait=False)) is None:
            return False
        self._held[slot] = descriptor
        return True

    def _release(self, slot: str) -> None:
        os.close(self._held.pop(slot))

    @staticmethod
    def _wipe(slot: str) -> None:
        for record in ("setup", "version"):  # first, so that nothing half deleted is trusted
            remove(f"{slot}/{record}")
        remove(slot)

    def _checkout(self, tree: Worktree, commit: str) -> None:
        """Check out, in a fresh slot if a kill or a command has left this one beyond repair."""
        try:
            tree.checkout(commit)
        except (GitError, OSError) as error:
            if not self.project.git.resolve(commit):
                raise JumarError(f"Commit {commit[:12]} is not in this repository.") from error
            self._wipe(tree.slot)
            tree.forget()
            tree.checkout(commit)
