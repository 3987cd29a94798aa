"""Which logs hold chats of this project."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from jumar.core.workflows.chats import claude, codex
from jumar.core.workflows.chats.log import LogFormat
from jumar.core.workspace.paths import text_or_empty
from jumar.core.workspace.project import Project

FORMATS = {"claude": claude.FORMAT, "codex": codex.FORMAT}


class LogFile(Struct, frozen=True):
    key: str  # which stays the same when the log is archived or compressed
    path: Path
    format: LogFormat
    size: int
    changed: float


def log_files(agents: Iterable[str], env: Mapping[str, str], since: float) -> list[LogFile]:
    """The logs of every project that were written to since some time. None is opened."""
    found = {}
    for agent in agents:
        format = FORMATS[agent]
        for path in (path for each in format.patterns for path in format.home.path(env).glob(each)):
            with suppress(OSError):
                if (status := path.stat()).st_mtime >= since and path.is_file():
                    key = f"{agent}/{path.name.partition('.jsonl')[0]}"
                    found[key] = LogFile(key, path, format, status.st_size, status.st_mtime)
    return list(found.values())


class Places:
    """The project's folder in each of the operator's worktrees, among them those that are `known` from earlier."""

    def __init__(self, project: Project, known: Iterable[str] = ()) -> None:
        self._project = project
        gone = {Path(tree) for tree in known if not os.path.lexists(tree)}
        self.trees = {
            tree for tree in {project.top, *_worktrees(project), *gone} if not self._is_jumars(tree)
        }

    def __contains__(self, folder: str) -> bool:
        if "\0" in folder or not Path(folder).is_absolute():
            return False
        path = Path(os.path.realpath(folder))
        for each in () if self._is_jumars(path) else (path, *path.parents):
            if each in self.trees:
                return path.is_relative_to(each / self._project.prefix)
            if os.path.lexists(each / ".git"):  # another repository, which merely lies inside this one
                break
        return False

    def _is_jumars(self, path: Path) -> bool:
        return path.is_relative_to(self._project.home / "trees")


def _worktrees(project: Project) -> Iterator[Path]:
    """A worktree counts only if it points back, since a repository from elsewhere could list any folder."""
    if project.common.name == ".git":
        yield project.common.parent
    for entry in project.common.glob("worktrees/*"):
        tree = (entry / text_or_empty(f"{entry}/gitdir").strip()).resolve().parent
        back = text_or_empty(f"{tree}/.git").strip().removeprefix("gitdir: ")
        if back and (tree / back).resolve() == entry:
            yield tree
