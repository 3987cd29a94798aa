"""What a worktree borrows from the operator's checkout: linked folders, and hidden ones for the holdout."""

import glob
import os
import re
import shlex
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from jumar.core.errors import InputError
from jumar.core.workspace.containment.needs import CREDENTIAL_FILE, editable
from jumar.core.workspace.git import Git
from jumar.core.workspace.paths import (
    changed,
    ensure,
    expand_home,
    is_real,
    remove,
    text_or_empty,
    within,
    within_any,
)
from jumar.core.workspace.project import Project
from jumar.core.workspace.secrets import assignments
from jumar.core.workspace.worktrees.config import WorktreeConfig

_PYTHON_INSTALL = re.compile(r"\b(uv|pip3?|poetry|pdm|pipenv|virtualenv)\b|-m\s*venv")
# Each usual dependency folder, and the set-up commands that make their own.
DEPENDENCIES = {
    ".venv": _PYTHON_INSTALL,
    "venv": _PYTHON_INSTALL,
    "node_modules": re.compile(r"\b(npm|pnpm|yarn|bun)\b"),
    "vendor": re.compile(r"\b(composer|bundle|vendor)\b"),
}
# Test runners write into node_modules, so it is a folder of links, and the real one shows here.
_REAL_MODULES = ".linked/node_modules"
_MODULE_CACHES = (".cache", ".vite", ".vite-temp", ".vitest", ".tmp")
_PREFIX = re.compile(r"((?:~|\$HOME|\$\{HOME\})?/[^\s:;'\"`|&<>()=]+)/bin/")


class SandboxPaths:
    """A config's paths, made absolute."""

    def __init__(self, project: Project, config: WorktreeConfig) -> None:
        self._project, self._config, self._top = project, config, str(project.top)
        self._private = (str(project.common), str(project.home))
        self.setup = config.setup
        self.linked = self._found(config.link or ())
        self.readable = self._found(config.readable)
        # As in .gitignore, a bare pattern counts at any depth, though only links need searching for it.
        names = (name.rstrip("/") for name in config.hidden)
        bare = (name for name in names if "/" not in name and not os.path.exists(self._absolute(name)))
        deep = [f"{glob.escape(folder)}/**/{name}" for name in bare for folder in self.linked]
        self.named_hidden = self._found((*config.hidden, *deep))
        self.hidden = list(dict.fromkeys(map(os.path.realpath, self.named_hidden)))
        self.named_writable = [self._absolute(path) for path in config.writable]
        for path in self.named_writable:
            real = os.path.realpath(path)
            private = within_any(real, (*self._private, f"{project.root}/proposals"))
            if private or (within(real, self._top) and within(str(project.root), real)):
                raise InputError(f"`writable` may not open {path} to commands: name a folder outside it.")
        self.writable = [ensure(path, folder=not os.path.splitext(path)[1]) for path in self.named_writable]

    def dependencies(self, packages: Iterable[str] = ()) -> list[str]:
        """The usual dependency folders that exist, in the project, at the top and in these subfolders."""
        folders = [str(self._project.root), self._top, *(f"{self._top}/{each}" for each in packages)]
        paths = (f"{folder}/{name}" for folder in dict.fromkeys(folders) for name in DEPENDENCIES)
        return list(filter(os.path.isdir, paths))

    def installed(self) -> list[str]:
        """The dependency folders that are the operator's own. One that came with a clone could link anywhere."""
        git = self._project.git
        return [path for path in self.dependencies() if not _tracked(git, changed(path), path)]

    def require_untracked(self) -> None:
        """Refuse a hidden path that is in git."""
        names, index = tuple(self.hidden_links()), changed(f"{self._project.git_dir}/index")
        if names and (tracked := _tracked(self._project.git, index, *names)):
            raise InputError(
                f"{tracked[0]} is in git, where agents can read it: `hidden` takes untracked paths."
            )

    def variables(self) -> dict[str, str]:
        """The variables in the credential files, such as .env, that are opened to commands by name."""
        files = (
            path
            for path in (*self.linked, *self.readable)
            if CREDENTIAL_FILE.fullmatch(os.path.basename(path))
        )
        return assignments("\n".join(map(text_or_empty, files)))

    def links(self, packages: Iterable[str]) -> dict[str, str]:
        """Name from the top of the repository -> the real path to show there."""
        linked = self.linked
        if self._config.link is None:
            found = self.dependencies(packages)
            linked = [
                each for each in found if not DEPENDENCIES[os.path.basename(each)].search(self._config.setup)
            ]
        return self._named(
            path for path in (*linked, *self.named_writable) if not within_any(path, self.named_hidden)
        )

    def hidden_links(self) -> dict[str, str]:
        return self._named(self.named_hidden)

    def _named(self, paths: Iterable[str]) -> dict[str, str]:
        inner = [path for path in sorted(paths) if path.startswith(f"{self._top}/")]
        inner = [path for path in inner if not within_any(path, self._private)]
        return {path[len(self._top) + 1 :]: os.path.realpath(path) for path in inner}

    def _absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._project.root, os.path.expanduser(path)))

    def _found(self, patterns: Iterable[str]) -> list[str]:
        found: list[str] = []
        for pattern in (each.removesuffix("/**") for each in patterns):
            matches = [pattern]
            if not os.path.exists(self._absolute(pattern)):
                root, pattern = self._project.root, os.path.expanduser(pattern)
                matches = glob.glob(pattern, root_dir=root, recursive=True, include_hidden=True)
            found += map(self._absolute, matches)
        return found


@lru_cache(maxsize=64)
def _tracked(git: Git, stamp: int, *paths: str) -> list[str]:
    """The files that git has under these paths. The answer serves while `stamp` stays the same."""
    # On a cluster's worker, the paths may lie outside the repository.
    inner = [path for path in paths if Path(git.work_tree, path).is_relative_to(git.work_tree)]
    return git.names("ls-files", "-z", "--", *inner) if inner else []


def place(work: str, name: str, source: str, *, mounted: bool) -> str | None:
    """Put a link in the worktree, or a point to mount it on, and return where the source shows.

    None if the commit has something there already, or a symbolic link on the way to it.
    """
    path = f"{work}/{name}"
    if mounted and is_point(work, name) and os.path.isdir(source):
        return name
    if os.path.lexists(path) or not is_real(path):
        return None
    if os.path.basename(name) == "node_modules":
        _mirror(source, path, _REAL_MODULES)
        name, path = f"{name}/{_REAL_MODULES}", f"{path}/{_REAL_MODULES}"
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        return None
    if not mounted:
        os.symlink(source, path)
    elif os.path.isdir(source):
        os.mkdir(path)
    else:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o644))
    return name


def is_point(work: str, name: str) -> bool:
    """Whether this is a real, empty folder, on which a link can be mounted."""
    with suppress(OSError):
        return is_real(path := f"{work}/{name}") and not os.listdir(path)
    return False


def _mirror(source: str, folder: str, real: str) -> None:
    """Link each package. Its own links are copied, so that a workspace's package is the worktree's."""
    os.makedirs(folder)
    with os.scandir(source) as entries:
        for entry in entries:
            path = f"{folder}/{entry.name}"
            if entry.is_symlink():
                os.symlink(os.readlink(entry), path)
            elif entry.is_dir() and (entry.name.startswith("@") or entry.name == ".bin"):
                _mirror(entry.path, path, f"../{real}/{entry.name}")
            elif entry.name not in _MODULE_CACHES:
                os.symlink(f"{real}/{entry.name}", path)


def unplace(work: str, names: Iterable[str]) -> None:
    for path in (f"{work}/{name}" for name in names):
        if is_real(os.path.dirname(path)):
            remove(path)


class Redirect:
    """Points paths in the checkout at the worktree, where one cannot be mounted over the other."""

    def __init__(self, top: str, work: str) -> None:
        self._top, self._work = top, work
        self._pattern = re.compile(rf"(?<![\w./-]){re.escape(top)}(/[^\s:;'\"`|&<>()*?]*|(?![\w.+@-]))")

    def text(self, text: str) -> str:
        """A path that the worktree lacks is left alone, to be refused under its own name."""

        def moved(match: re.Match[str]) -> str:
            return self._work + match[1] if os.path.lexists(self._work + match[1]) else match[0]

        return self._pattern.sub(moved, text)

    def argv(self, argv: tuple[str, ...]) -> tuple[str, ...]:
        needs_quotes = shlex.quote(self._work) != self._work
        return argv if needs_quotes and argv[:2] == ("sh", "-c") else tuple(map(self.text, argv))

    def env(self, env: Mapping[str, str], linked: Iterable[str], text: str) -> dict[str, str]:
        """The variables redirected, with the editable installs of the Pythons in reach on PYTHONPATH.

        Those are the linked ones, the first on the PATH, and any that the command line `text` names.
        """
        moved = {name: self.text(value) if self._top in value else value for name, value in env.items()}
        python = shutil.which("python3", path=env.get("PATH")) or "/"
        named = ["~/.local", os.path.dirname(os.path.dirname(python)), *_PREFIX.findall(text)]
        prefixes = {*linked, *(expand_home(prefix, env.get("HOME", "")) for prefix in named)}
        sources = (self.text(path) for prefix in sorted(prefixes) for path in editable(prefix))
        if ours := [path for path in dict.fromkeys(sources) if within(path, self._work)]:
            moved["PYTHONPATH"] = ":".join(filter(None, (moved.get("PYTHONPATH"), *ours)))
        return moved
