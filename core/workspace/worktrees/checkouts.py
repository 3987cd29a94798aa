"""One worktree: a folder that is brought to exactly one commit, and whose edits become the next.

Its slot holds `work`, the files, and `git`, a HEAD and an index on top of the project's git data. It is not
registered with the repository, so the operator's `git worktree list` stays theirs.
"""

import os
import re
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jumar.core.workspace.git import OBJECT_ID, Git, GitError
from jumar.core.workspace.git.worktree import SlotGit, TreeGit
from jumar.core.workspace.manifests import Manifest
from jumar.core.workspace.paths import listing, matcher, remove, unlock, write_new
from jumar.core.workspace.processes.reaper import Reaper
from jumar.core.workspace.project import Project
from jumar.core.workspace.worktrees import links
from jumar.core.workspace.worktrees.config import WorktreeConfig
from jumar.core.workspace.worktrees.linked import LinkedFolder
from jumar.core.workspace.worktrees.screening import NO_SECRETS, Screen, Unfit

TOOL_CACHE = re.compile(
    r"(^|/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.hypothesis|node_modules|[^/]+\.egg-info)/"
    r"|(^|/)(\.coverage|\.eslintcache|[^/]+\.py[co])$"
)
_BYTECODE = re.compile(r"(^|/)(__pycache__/|[^/]+\.py[co]$)")
DEPENDENCY_FOLDER = re.compile(r"(^|/)(node_modules|\.?venv)/$")
_PACKAGE_FILES = ("/package.json", "/pyproject.toml")


class Build(NamedTuple):
    commit: str
    tree: str  # the tracked files, as the build left them
    products: set[str]


class Worktree(LinkedFolder):
    def __init__(self, project: Project, slot: str, config: WorktreeConfig, reaper: Reaper) -> None:
        super().__init__(project, slot, config, reaper)
        self.path = Path(self.work, project.prefix)
        self.commit = ""
        self.installed: set[str] = set()
        """What set-up made. Names are from the top, and a folder's ends in a slash."""
        self.built: Build | None = None
        self.output: Manifest = {}
        """The files that set-up and build have made, by which later commands' changes to them are undone."""
        self._slot_git = SlotGit(Path(slot, "git"), Path(self.work), project.common)
        self._tracked: set[str] = set()

    @property
    def made(self) -> set[str]:
        """The names of what set-up and build have made."""
        return self.installed | (self.built.products if self.built else set())

    @property
    def _git(self) -> TreeGit:
        """It is made anew for each use, since a filter may be new."""
        return TreeGit(self.project.git, self.work, f"{self.slot}/git/index")

    def checkout(self, commit: str) -> None:
        """Hold this commit and nothing else, but for links, set-up's output, the cache and its own build."""
        if not OBJECT_ID.fullmatch(commit):
            commit = self.project.git("rev-parse", "--verify", f"{commit}^{{commit}}")
        if self.built and self.built.commit != commit:
            self.built = None
        self.commit = ""
        if not self._tracked:
            self._open()
        unlock(self.work)
        write_new(f"{self.work}/.git", f"gitdir: {self.slot}/git\n")
        points, git = self._clean(), self._git
        self._slot_git.detach(commit)
        git("read-tree", "--reset", "-u", self.built.tree if self.built else commit)
        self._fill_submodules(git)
        self._tracked, arrived = self._survey()
        self._tracked |= arrived - {f"{name}/" for name in points if links.is_point(self.work, name)}
        self.commit = commit
        wanted = self.places.links(
            {os.path.dirname(name) for name in self._tracked if name.endswith(_PACKAGE_FILES)}
        )
        links.unplace(self.work, (name for name in points - wanted.keys() if links.is_point(self.work, name)))
        self._borrow(wanted)
        self.path.mkdir(parents=True, exist_ok=True)

    def snapshot(
        self,
        message: str,
        *,
        parent: str | None = None,
        exclude: Sequence[str] = (),
        screen: Screen = NO_SECRETS,
    ) -> str | None:
        """The files as one commit on `parent`, by default the leased commit; None if they equal it.

        Left out are ignored files, links, set-up's output, tool caches, strays, and what matches `exclude`.
        Edits that do not pass the `screen` raise Unfit, and nothing of them is stored.
        """
        parent, excluded = parent or self.commit, matcher(exclude, self.project.prefix)
        added = self._survey(TOOL_CACHE.search)[1]
        self._drop_repositories(added)
        try:
            # Edits are staged in a copy of the index, so the worktree's own goes on holding the leased commit.
            git = TreeGit(self.project.git, self.work, index := f"{self.slot}/staged")
            for leftover in (index, f"{index}.lock"):
                remove(leftover)
            with suppress(FileNotFoundError):
                shutil.copy2(f"{self.slot}/git/index", index)  # git goes by its time, too
            if not (self.containment and os.path.exists(index)):  # then it may hold anything
                git("read-tree", "--reset", self.commit)
            strays = screen.strays(added)
            names = [name for name in git.changes(added) if name not in strays and not excluded(name)]
            filters = git.filters(names, "--cached")
            filtered = self._tracked.intersection(filters)
            same = {name for name in filtered if git.is_as_checked_out(self.commit, name)}
            # A deleted file comes first, to make way for a folder of its name.
            names = sorted(set(names) - same, key=lambda name: (name in added, name))
            screen.check(self.project, self.work, self.commit, names)
            if nested := [name for name in names if name.endswith("/") and name not in self._tracked]:
                raise Unfit(f"{nested[0]} is a git repository of its own, which a commit cannot hold.")
            self._stage(git, names, filters)
            tree = git("write-tree")
            if tree == self.project.git.tree(parent):
                return None
            return self.project.git.commit(tree, parent, message)
        except (GitError, OSError) as error:
            raise Unfit(f"The agent's edits could not be committed: {error}") from error

    def products(self) -> set[str]:
        """What has appeared since the checkout, bytecode apart. A dependency folder counts as one name."""
        return self._survey(_BYTECODE.search)[1]

    def note_build(self) -> None:
        """Keep what a build has just made, and its edits to tracked files, while the commit stays."""
        self._drop_repositories(products := self.products())
        self._git("add", "--update")
        self.built = Build(self.commit, self._git("write-tree"), products)

    def holds(self, relative: str) -> bool:
        """Whether the commit has this file."""
        return os.path.normpath(self.project.prefix + relative) in self._tracked

    def forget(self) -> None:
        """Assume nothing about the slot any more."""
        self._tracked, self.built, self.installed = set(), None, set()

    def _drop_repositories(self, added: set[str]) -> None:
        """Remove any `.git` from the commit's folders: in a submodule, git would obey its config."""
        for name in added:
            folder, slash, last = name.rstrip("/").rpartition("/")
            if last == ".git" and folder + slash in self._tracked:
                remove(f"{self.work}/{folder}/.git")

    def _open(self) -> None:
        """Take over the slot, in whatever state a killed process left it."""
        for folder in (self.work, f"{self.slot}/git"):
            os.makedirs(folder, exist_ok=True)
        for name in os.listdir(f"{self.slot}/git"):
            if name != "index":
                remove(f"{self.slot}/git/{name}")
        remove(f"{self.slot}/common")
        os.symlink(self.project.common, f"{self.slot}/common")
        self._slot_git.create(self.project.git)
        names = self._git.names("ls-files", "-z") if os.path.exists(f"{self.slot}/git/index") else []
        folders = {name[: slash.end()] for name in names for slash in re.finditer("/", name)}
        self._tracked = {*names, *folders}

    def _survey(
        self, skip: Callable[[str], object] = lambda _: False, *, deep: bool = True
    ) -> tuple[set[str], set[str]]:
        """Return the tracked names that are present, and the untracked ones that are not meant to stay."""
        tracked, made, untracked = self._tracked, self.made, set[str]()
        staying = {".git", *made, *(name + end for name in self._borrowed for end in ("", "/"))}
        cached, present = matcher(self.config.cache, self.project.prefix), set[str]()

        def enter(name: str) -> bool:
            is_open = name in made or (deep and name in untracked)
            return name in tracked or (is_open and not DEPENDENCY_FOLDER.search(name))

        pending = [""]
        while pending:
            files, folders = listing(self.work, pending.pop())
            present |= (known := tracked & (names := {*files, *folders}))
            untracked.update(name for name in names - known - staying if not (cached(name) or skip(name)))
            pending += filter(enter, folders)
        return present, untracked

    def _clean(self) -> set[str]:
        """Remove what is untracked. `git clean` would miss files smuggled in under a folder named `.git`.

        Returns the empty mount points that it has left, as a sandbox would not outlive their removal.
        """
        points = {name for name in self._borrowed if links.is_point(self.work, name)}
        links.unplace(self.work, set(self._borrowed) - points)
        self._borrowed, self._shown = [], {}
        deep = bool(self.config.cache)  # a cache may lie inside an untracked folder
        for name in sorted(self._survey(deep=deep)[1] - {f"{name}/" for name in points}, reverse=True):
            path = f"{self.work}/{name.rstrip('/')}"
            if not (deep and name.endswith("/") and not DEPENDENCY_FOLDER.search(name) and os.listdir(path)):
                remove(path)
        return points

    def _stage(self, git: TreeGit, names: list[str], filters: dict[str, str]) -> None:
        """Add these paths to the index. Each must keep the filter that the leased commit gives it."""
        if attributes := [name for name in names if os.path.basename(name) == ".gitattributes"]:
            filters = filters | git.filters(git.names("ls-files", "-z"), "--cached")
            git.add(attributes)
        if filters:  # by the files, of which git may ignore some, and by what the commit will hold
            on_disk, staged = git.filters(list(filters)), git.filters(list(filters), "--cached")
            for name, kind in filters.items():
                is_kept = on_disk.get(name) == staged.get(name) == kind
                if not is_kept and os.path.lexists(f"{self.work}/{name}"):
                    raise Unfit(f"It takes git's filter {kind} off {self.project.local(name)}.")
        git.add(names)

    def _fill_submodules(self, git: TreeGit, folder: str = "") -> None:
        """Check out the submodules that the operator has, at the commits that are recorded for them."""
        if not os.path.exists(f"{self.work}/{folder}.gitmodules"):
            return
        for inner, commit in git.submodules().items():
            name = folder + inner
            if os.path.exists(theirs := f"{self.project.top}/{name}/.git"):
                checkout = Git(Path(theirs), self.project.top / name, git.common)
                if not self.project.git.runs_own_filters:
                    checkout.disable_filters()
                index = f"{self.slot}/git/{name.replace('/', '%')}.index"
                module = TreeGit(checkout, f"{self.work}/{name}", index)
                module("read-tree", "--reset", "-u", commit)
                self._fill_submodules(module, f"{name}/")
