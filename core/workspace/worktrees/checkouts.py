"""One worktree: a folder that is brought to exactly one commit, and whose edits become the next.

Its slot holds `work`, the files, and `git`, a HEAD and an index on top of the project's git data. It is not
registered with the repository, so the operator's `git worktree list` stays theirs.
"""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from jumar.core.workspace.git import OBJECT_ID, SUBMODULE, Git, GitError
from jumar.core.workspace.git.treegit import SlotGit, TreeGit
from jumar.core.workspace.paths import Listings, matcher, remove, text_or_empty, unlock, write_new
from jumar.core.workspace.processes import Command, OnOutput, Outcome, Stop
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
_DEPENDENCY = re.compile(r"(^|/)(node_modules|\.?venv)/$")
_PACKAGE_FILES = ("/package.json", "/pyproject.toml")


class Worktree(LinkedFolder):
    def __init__(self, project: Project, slot: str, config: WorktreeConfig, reaper: Reaper) -> None:
        super().__init__(project, slot, config, reaper)
        self.path = Path(self.work, project.prefix)
        self.commit = ""
        self.installed: set[str] = set()
        """What set-up made. Names are from the top, and a folder's ends in a slash."""
        self.built: tuple[str, str, set[str]] | None = None
        """The commit that was built here, its tree as the build left it, and what the build made."""
        self._index = f"{slot}/git/index"
        self._git = TreeGit(project.git, self.work, self._index)
        self._slot_git = SlotGit(f"{slot}/git", self.work, project.common)
        self._packages: set[str] = set()  # subfolders that may have dependency folders of their own
        self._listings = Listings(self.work)
        self._tracked: set[str] = set()
        self._indexed = ""  # the commit that the index holds, where that is known
        self._untouched = ""  # the commit that the tracked files are known to equal

    def checkout(self, commit: str) -> None:
        """Hold this commit and nothing else, but for links, set-up's output, the cache and its own build."""
        if not OBJECT_ID.fullmatch(commit):
            commit = self.project.git("rev-parse", "--verify", f"{commit}^{{commit}}")
        if self.built and self.built[0] != commit:
            self.built = None
        self.commit = ""
        if not self._tracked:
            self._open()
        unlock(self.work)
        self._restore(f"{self.work}/.git", f"gitdir: {self.slot}/git\n")
        points = self._clean()
        held, self._untouched = "" if ".gitmodules" in self._tracked else self._untouched, ""
        if held != commit:
            self._slot_git.detach(commit)
            self._git = TreeGit(self.project.git, self.work, self._index)  # a filter may be new
            self._git("read-tree", "--reset", "-u", self.built[1] if self.built else commit)
            self._fill_submodules(self._git)
            gone, arrived = self._survey()
            self._tracked -= gone
            self._track(arrived - {f"{name}/" for name in points if links.is_point(self.work, name)})
        self.commit = self._indexed = self._untouched = commit
        wanted = self.places.links(self._packages)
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

        Left out are ignored files, links, set-up's output, tool caches, and changes that match `exclude`.
        Edits that do not pass the `screen` raise Unfit, and nothing of them is stored.
        """
        parent, excluded = parent or self.commit, matcher(exclude, self.project.prefix)
        added = self._survey(TOOL_CACHE.search)[1]
        self._drop_repositories(added)
        known, self._indexed, self._untouched = self._indexed == self.commit, "", ""
        try:
            if not known or not self.containment:  # then the index may hold anything
                remove(f"{self._index}.lock")
                self._git("read-tree", "--reset", self.commit)
            names = self._changed(added, excluded)
            screen.check(self.project, self.work, self.commit, names)
            if nested := [name for name in names if name.endswith("/") and name not in self._tracked]:
                raise Unfit(f"{nested[0]} is a git repository of its own, which a commit cannot hold.")
            self._stage(names)
            tree = self._git("write-tree")
            if tree == self.project.git.tree(parent):
                return None
            return self.project.git.commit(tree, parent, message)
        except (GitError, OSError) as error:
            raise Unfit(f"The agent's edits could not be committed: {error}") from error

    def run(self, command: Command, on_output: OnOutput, stop: Stop) -> Outcome:
        if not (command.read_only and self.containment):
            self._untouched = ""
        return super().run(command, on_output, stop)

    def write(self, relative: str, data: bytes) -> None:
        self._untouched = ""
        super().write(relative, data)

    def products(self) -> set[str]:
        """What has appeared since the checkout, bytecode apart. A dependency folder counts as one name."""
        return self._survey(_BYTECODE.search)[1]

    def note_build(self) -> None:
        """Keep what a build has just made, and its edits to tracked files, while the commit stays."""
        self._drop_repositories(products := self.products())
        self._git("add", "--update")
        self.built = (self.commit, self._git("write-tree"), products)

    def holds(self, relative: str) -> bool:
        """Whether the commit has this file."""
        return os.path.normpath(self.project.prefix + relative) in self._tracked

    def forget(self) -> None:
        """Assume nothing about the slot any more."""
        self._tracked, self.built, self.installed, self._untouched = set(), None, set(), ""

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
        names = self._git.names("ls-files", "-z") if os.path.exists(self._index) else []
        folders = {name[: slash.end()] for name in names for slash in re.finditer("/", name)}
        self._track({*names, *folders})

    def _track(self, names: set[str]) -> None:
        self._tracked |= names
        self._packages |= {os.path.dirname(name) for name in names if name.endswith(_PACKAGE_FILES)}

    @staticmethod
    def _restore(path: str, text: str) -> None:
        if os.path.islink(path) or text_or_empty(path) != text:
            write_new(path, text)

    def _survey(
        self, skip: Callable[[str], object] = lambda _: False, *, deep: bool = True
    ) -> tuple[set[str], set[str]]:
        """The tracked names that are gone, and the untracked: those neither tracked nor meant to stay."""
        tracked, made = self._tracked, self.installed | (self.built[2] if self.built else set())
        whole = {".git", *(name + end for name in self._borrowed for end in ("", "/"))}
        cached = matcher(self.config.cache, self.project.prefix)
        listings, missing, untracked = [], len(tracked), set[str]()

        def enter(name: str) -> bool:
            if name in tracked:
                return True
            return not _DEPENDENCY.search(name) and (name in made or (deep and name in untracked))

        for names in self._listings.walk(enter):
            listings.append(names)
            others = names - tracked
            missing -= len(names) - len(others)
            if others:
                untracked.update(name for name in others - made - whole if not (cached(name) or skip(name)))
        return tracked.difference(*listings) if missing else set(), untracked

    def _clean(self) -> set[str]:
        """Remove every stranger. `git clean` would miss files smuggled in under a folder named `.git`.

        Returns the empty mount points that it has left, as a sandbox would not outlive their removal.
        """
        points = {name for name in self._borrowed if links.is_point(self.work, name)}
        links.unplace(self.work, set(self._borrowed) - points)
        self._borrowed, self._shown = [], {}
        deep = bool(self.config.cache)  # a cache may lie inside a stranger
        for name in sorted(self._survey(deep=deep)[1] - {f"{name}/" for name in points}, reverse=True):
            path = f"{self.work}/{name.rstrip('/')}"
            if not (deep and name.endswith("/") and not _DEPENDENCY.search(name) and os.listdir(path)):
                remove(path)
        return points

    def _changed(self, added: set[str], excluded: Callable[[str], bool]) -> list[str]:
        listed = self._git.names("ls-files", "-z", "-t", "--modified", "--others", "--exclude-standard")
        names = [entry[2:] for entry in listed if entry[0] != "?" or entry[2:] in added]
        names = [name for name in names if not excluded(name)]
        filtered = self._git.filters([name for name in names if name in self._tracked])
        names = [name for name in names if name not in filtered or not self._as_checked_out(name)]
        return sorted(names, key=added.__contains__)  # a deleted file makes way for a folder of its name

    def _stage(self, names: list[str]) -> None:
        """Add these paths to the index, each through the filter that the leased commit gives it."""
        attributes = [name for name in names if os.path.basename(name) == ".gitattributes"]
        at_stake = [*names, *self._git.names("ls-files", "-z")] if attributes else names
        filters = self._git.filters(at_stake, "--cached")
        self._add(attributes)
        if filters:  # by the files, of which git may ignore some, and by what the commit will hold
            on_disk, staged = self._git.filters(list(filters)), self._git.filters(list(filters), "--cached")
            for name, kind in filters.items():
                if not on_disk.get(name) == staged.get(name) == kind and os.path.lexists(
                    f"{self.work}/{name}"
                ):
                    raise Unfit(f"It takes git's filter {kind} off {self.project.local(name)}.")
        self._add(names)

    def _add(self, names: list[str]) -> None:
        if paths := "".join(f"{name}\0" for name in names):
            self._git("update-index", "--add", "--remove", "--replace", "-z", "--stdin", input=paths)

    def _as_checked_out(self, name: str) -> bool:
        """Whether a file only seems changed to git, because its filter encrypts differently each time."""
        path = Path(self.work, name)
        if path.is_symlink() or not path.is_file():
            return False
        mode, _, blob = self._git("ls-tree", self.commit, "--", name).split()[:3] or ("", "", "")
        if mode != ("100755" if (status := path.stat()).st_mode & 0o100 else "100644"):
            return False
        return len(old := self._git.smudged(blob, name)) == status.st_size and old == path.read_bytes()

    def _fill_submodules(self, git: TreeGit, folder: str = "") -> None:
        """Check out the submodules that the operator has, at the commits that are recorded for them."""
        if not os.path.exists(f"{self.work}/{folder}.gitmodules"):
            return
        for entry in git("ls-files", "-z", "--stage").split("\0")[:-1]:
            mode, commit, _, name = re.split(r"[ \t]", entry, maxsplit=3)
            name = folder + name
            if mode == SUBMODULE and os.path.exists(theirs := f"{self.project.top}/{name}/.git"):
                checkout = Git(Path(theirs), self.project.top / name, git.common)
                if not self.project.git.runs_own_filters:
                    checkout.disable_filters()
                index = f"{self.slot}/git/{name.replace('/', '%')}.index"
                module = TreeGit(checkout, f"{self.work}/{name}", index)
                module("read-tree", "--reset", "-u", commit)
                self._fill_submodules(module, f"{name}/")
