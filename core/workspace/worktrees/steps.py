"""Set-up and build. Each runs again only if its inputs have changed, or a command has changed its output."""

import hashlib
import marshal
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from jumar.core.errors import JumarError
from jumar.core.workspace import manifests
from jumar.core.workspace.git import GitError
from jumar.core.workspace.manifests import Manifest
from jumar.core.workspace.paths import matcher, remove
from jumar.core.workspace.processes import Command, OnOutput, Outcome, Stop
from jumar.core.workspace.worktrees.checkouts import DEPENDENCY_FOLDER, Worktree

_MANIFESTS = (
    *("package.json", "package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"),
    *("pyproject.toml", "setup.py", "setup.cfg", "uv.lock", "poetry.lock", "requirements.txt"),
    *("Gemfile.lock", "composer.lock", "go.mod", "Cargo.lock"),
)


class NotReady(JumarError):
    """Set-up or build failed."""

    def __init__(self, step: str, outcome: Outcome) -> None:
        said = f"`{step}` failed with exit code {outcome.code}."
        super().__init__(f"{said} Its output ends:\n{outcome.tail()}")
        self.outcome = msgspec.structs.replace(outcome, hint=f"{said} {outcome.hint}".strip())


class Steps:
    """The steps of one lease."""

    def __init__(self, tree: Worktree, env: Mapping[str, str], on_output: OnOutput, stop: Stop) -> None:
        self._tree, self._env, self._on_output, self._stop = tree, env, on_output, stop
        self._record = Path(tree.slot, "setup")
        self._kept = matcher(tree.config.cache, tree.project.prefix)
        self._inputs = ""
        self._installed: tuple[Manifest, Manifest] = {}, {}  # as `_output` returns it

    def recall(self) -> None:
        """Read the record of the slot's set-up, if one was completed, so that a checkout spares its output."""
        self._tree.installed = set()
        with suppress(OSError, ValueError, EOFError, TypeError):
            self._inputs, self._tree.installed, files, caches = marshal.loads(self._record.read_bytes())
            self._installed = files, caches

    def prepare(self, *, build: bool) -> None:
        tree = self._tree
        if tree.built and not self._restore(tree.output):
            tree.forget()
            self.recall()
            tree.checkout(tree.commit)
        if not tree.built:
            if tree.config.setup and not self._is_set_up():
                self._set_up()
            tree.output, tree.caches.own = self._installed
            if build and tree.config.build:
                self._run("build", tree.config.build)
                tree.note_build()
                tree.output, tree.caches.own = self._output()
        tree.shareable = False

    def share_downloads(self) -> bool:
        """Add what the last command put in the package caches to their base, if the code was the operator's."""
        tree = self._tree
        if tree.holdout or not (tree.shareable and tree.containment and tree.caches.is_used()):
            return False
        if shared := self._is_operators() and bool(tree.caches.additions()):
            tree.caches.publish()
        return shared

    def _is_set_up(self) -> bool:
        return self._record.exists() and self._digest() == self._inputs and self._restore(self._installed[0])

    def _set_up(self) -> None:
        tree, commit = self._tree, self._tree.commit
        remove(str(self._record))
        tree.installed, tree.caches.own = set(), {}
        tree.checkout(commit)
        inputs, tree.index_logins = self._digest(), self._is_operators()
        try:
            self._run("setup", tree.config.setup)
        finally:
            tree.index_logins = False
        tree.installed = tree.products()
        self._installed = self._output()
        self._record.write_bytes(marshal.dumps((inputs, tree.installed, *self._installed)))
        tree.checkout(commit)

    def _run(self, step: str, text: str) -> None:
        command = Command.shell(text, env=dict(self._env), timeout=self._tree.config.timeout)
        if not (outcome := self._tree.run(command, self._on_output, self._stop)).ok:
            raise NotReady(step, outcome)

    def _files(self) -> Manifest:
        """Scan what the steps have made, but for the cache and bytecode, which Python checks against its source."""

        def skip(name: str) -> bool:
            return "__pycache__/" in name or self._kept(name)

        tops = (name for name in self._tree.made if name[-1] != "/" or DEPENDENCY_FOLDER.search(name))
        return manifests.scan(self._tree.work, (name for name in tops if not skip(name)), skip)

    def _restore(self, files: Manifest) -> bool:
        """Delete what has been added to the steps' output. Returns False if anything was changed or deleted, too."""
        return not manifests.trim(self._tree.work, self._files(), files)

    def _output(self) -> tuple[Manifest, Manifest]:
        """Return the steps' files, and what they added to the package caches that the base does not take."""
        caches = self._tree.caches
        return self._files(), {} if self.share_downloads() else caches.own | caches.additions()

    def _is_operators(self) -> bool:
        """Whether the commit is in the history of the operator's checkout, where no agent can put one."""
        try:
            return self._tree.project.git.contains("HEAD", self._tree.commit)
        except GitError:
            return False

    def _digest(self) -> str:
        """A digest of the committed manifests and of the files that the set-up command names."""
        tree, digest = self._tree, hashlib.sha256()
        for name in (*_MANIFESTS, *tree.config.setup.split()):
            if tree.holds(name):
                with suppress(OSError, JumarError):
                    digest.update(tree.read(name))
        return digest.hexdigest()
