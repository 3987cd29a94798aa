"""The id under which a repository's history is kept. It follows a move, and a copy gets its own."""

import operator
import os
import shutil
from contextlib import suppress
from pathlib import Path

from jumar.core.store.locks import locked
from jumar.core.text import digest, write_text
from jumar.core.workspace.git.process import GitError, run_git
from jumar.core.workspace.paths import text_or_empty

_MARKER = "jumar"  # an empty folder in the git folder, which tells a repository from its copies


def repository_id(common: Path, home: Path, *, read_only: bool) -> str:
    """The id in the repository's config, which stays with the very repository that was given it.

    A copy gets its own. If the original is nowhere to be found, the copy may be all that is left of it,
    so it starts with a copy of the history. A `read_only` caller writes nothing into the repository: where
    a new id is due, it reserves one in jumar's own folder, which the first writer takes.
    """
    owners = home / "repos"
    repo = _configured(common)
    if repo and _owner(owners, repo) == _identity(common):
        return repo
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with locked(home / "repos.lock"):
        repo = old = _configured(common)
        if not read_only:
            with suppress(OSError):
                (common / _MARKER).mkdir()
        owner, here = _owner(owners, old), _identity(common)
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
                _copy_history(home / "projects", old, repo)
            run_git(common, "config", "--file", str(common / "config"), "jumar.id", repo)
        if not read_only:
            write_text(owners / f"{repo}.stamp", " ".join(here[1:]))
            write_text(owners / repo, here[0])
    return repo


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
