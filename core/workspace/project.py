"""Finding a project, and the folder in which its history is kept."""

import copy
import operator
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from jumar.core.errors import InputError, JumarError
from jumar.core.store.locks import locked
from jumar.core.text import digest, write_text
from jumar.core.workspace.git import Git
from jumar.core.workspace.git.process import GitError, run_git
from jumar.core.workspace.paths import text_or_empty

CONFIG = "jumar.toml"
_MARKER = "jumar"  # an empty folder in the git folder, which tells a repository from its copies


def user_home() -> Path:
    if home := os.environ.get("JUMAR_HOME"):
        return Path(home).expanduser().resolve()
    return user_data_path("jumar").resolve()


class Project:
    """A folder of a git repository: the nearest one with a jumar.toml or a history, else the one given."""

    def __init__(
        self, folder: Path | str = ".", home: Path | None = None, *, read_only: bool = False
    ) -> None:
        folder = Path(folder).resolve()
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder.")
        try:
            found = run_git(folder, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-common-dir")
        except GitError as error:
            if any((each / ".git").exists() for each in (folder, *folder.parents)):
                said = error.said.removeprefix("fatal: ")
                raise InputError(f"{folder} is not in a git repository that jumar can use: {said}") from None
            raise InputError(
                f"{folder} is not in a git repository: run `git init` and commit, pick a project with -C, "
                "or try `jumar demo`."
            ) from None
        self.top, self.git_dir, self.common = (
            (folder / line).resolve() for line in os.fsdecode(found).splitlines()
        )
        self.git = Git(self.git_dir, self.top, self.common)
        self.home = home or user_home()
        self._repo = self._repo_id(read_only)
        folders = [each for each in (folder, *folder.parents) if each.is_relative_to(self.top)]
        known = [each for each in folders if (each / CONFIG).is_file()]
        known += [each for each in folders if (self.home / "projects" / self._id(each)).is_dir()]
        self.root = known[0] if known else folder
        self.prefix = "" if self.root == self.top else f"{self.root.relative_to(self.top)}/"
        self.id = self._id(self.root)
        self.data = self.home / "projects" / self.id
        self.trees = self.home / "trees" / self.id
        self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if text_or_empty(f"{self.data}/root") != str(self.root):
            write_text(self.data / "root", str(self.root))

    def using(self, env: Mapping[str, str]) -> "Project":
        """The same project, whose git has this environment of the operator's."""
        project = copy.copy(self)
        project.git = self.git.using(env)
        return project

    @property
    def inherited(self) -> bool:
        """Whether the history began as a copy of another repository's, and so says nothing about trust."""
        return (self.home / "repos" / f"{self._repo}.inherited").exists()

    def local(self, path: str) -> str:
        """A path from the top of the repository, as seen from the project's folder."""
        return (
            path.removeprefix(self.prefix)
            if path.startswith(self.prefix)
            else os.path.relpath(path, self.prefix)
        )

    def files(self, commit: str) -> list[str]:
        """Every file of a commit, as seen from the project's folder."""
        return [self.local(path) for path in self.git.files(commit)]

    def _id(self, root: Path) -> str:
        place = f"{os.path.relpath(self.git_dir, self.common)}:{root.relative_to(self.top)}"
        return self._repo if place == ".:." else f"{self._repo}-{digest(place)[:8]}"

    def _repo_id(self, read_only: bool) -> str:
        """The id in the repository's config, which stays with the very repository that was given it.

        A copy gets its own. If the original is nowhere to be found, the copy may be all that is left of it,
        so it starts with a copy of the history. A `read_only` caller writes nothing into the repository: where
        a new id is due, it reserves one in jumar's own folder, which the first writer takes.
        """
        owners = self.home / "repos"
        repo = _configured(self.common)
        if repo and _owner(owners, repo) == _identity(self.common):
            return repo
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(self.home / "repos.lock"):
            repo = old = _configured(self.common)
            if not read_only:
                with suppress(OSError):
                    (self.common / _MARKER).mkdir()
            owner, here = _owner(owners, old), _identity(self.common)
            if not old or (owner and not _is_same(owner, here)):
                reserved = owners / f"{digest(here[0])}.reserved"
                repo = text_or_empty(str(reserved)) or os.urandom(6).hex()
                if read_only:
                    write_text(reserved, repo)
                    return repo
                reserved.unlink(missing_ok=True)
                if owner and (owner[0] == here[0] or _configured(Path(owner[0])) != old):
                    repo = os.urandom(6).hex()  # a reserved id has a store already
                    write_text(owners / f"{repo}.inherited", old)
                    _copy_history(self.home / "projects", old, repo)
                run_git(self.top, "config", "--file", str(self.common / "config"), "jumar.id", repo)
            if not read_only:
                write_text(owners / f"{repo}.stamp", " ".join(here[1:]))
                write_text(owners / repo, here[0])
        return repo


def known_projects(home: Path) -> list[Project]:
    """Every project of this user that is still where it was last opened."""
    projects = {}
    for note in sorted(home.glob("projects/*/root")):
        try:
            project = Project(note.read_text(), home, read_only=True)
        except JumarError:
            continue
        projects[project.id] = project
    return sorted(projects.values(), key=lambda project: project.root)


def _identity(common: Path) -> list[str]:
    """A repository's path, and its marker's inode and change time. No copy or archive can carry those."""
    try:
        status = (common / _MARKER).stat()
    except OSError:
        return [str(common)]
    return [str(common), str(status.st_ino), str(status.st_ctime_ns)]


def _owner(owners: Path, repo: str) -> list[str]:
    """The identity of the repository that has this id, as it was last seen."""
    path = text_or_empty(f"{owners}/{repo}")
    return [path, *text_or_empty(f"{owners}/{repo}.stamp").split()] if path else []


def _is_same(owner: list[str], here: list[str]) -> bool:
    """Two of the three facts must agree: a move changes the path, a remount the inode, and `chown` the time."""
    return sum(map(operator.eq, owner, here)) >= min(len(owner), 2)


def _copy_history(projects: Path, old: str, new: str) -> None:
    for source in projects.glob(f"{old}*"):
        if source.name.partition("-")[0] != old:
            continue
        target = projects / source.name.replace(old, new, 1)
        target.mkdir(mode=0o700)
        with locked(source / "write.lock"):
            for file in filter(Path.exists, (source / "store.db", source / "store.db-wal")):
                shutil.copy2(file, target)
        if (source / "runs").is_dir():
            shutil.copytree(source / "runs", target / "runs")


def _configured(common: Path) -> str:
    with suppress(GitError):
        repo = os.fsdecode(run_git(Path("/"), "config", "--file", str(common / "config"), "jumar.id")).strip()
        return repo if repo.isalnum() else ""
    return ""
