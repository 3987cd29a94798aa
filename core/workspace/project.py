"""Finding a project, and the folder in which its history is kept."""

import copy
import os
from collections.abc import Mapping
from pathlib import Path

from platformdirs import user_data_path

from jumar.core.errors import InputError, JumarError
from jumar.core.text import digest, write_text
from jumar.core.workspace.git import Git
from jumar.core.workspace.git.process import GitError, run_git
from jumar.core.workspace.identity import repository_id
from jumar.core.workspace.paths import text_or_empty

CONFIG = "jumar.toml"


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
        self._repo = repository_id(self.common, self.home, read_only=read_only)
        folders = [each for each in (folder, *folder.parents) if each.is_relative_to(self.top)]
        known = [each for each in folders if (each / CONFIG).is_file()]
        known += [each for each in folders if (self.home / "projects" / self._id(each)).is_dir()]
        self.root = known[0] if known else folder
        self.prefix = "" if self.root == self.top else f"{self.root.relative_to(self.top)}/"
        self.id = self._id(self.root)
        self.data = self.home / "projects" / self.id
        self.trials = self.data / "trials"  # what the trials under way have made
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
