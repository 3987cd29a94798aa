"""The one way of starting git: pinned to one repository, so that nothing in a worktree can redirect it."""

import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from jumar.core.errors import JumarError
from jumar.core.workspace.paths import changed

PINNED = (
    *("core.hooksPath=/dev/null", "core.fsmonitor=false", "core.quotePath=false", "gc.auto=0"),
    "reftable.lockTimeout=5000",  # all refs share one lock there, and workers write at once
)
# git sets these for its hooks; inherited, they would send every call to the wrong repository.
GIT_LOCATORS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


class GitError(JumarError):
    def __init__(self, command: str, said: bytes) -> None:
        self.said = said.decode(errors="replace").strip()
        super().__init__(f"git {command} failed: {self.said}")

    def __reduce__(self) -> tuple[object, ...]:  # a cluster's worker sends it to the engine
        return JumarError, self.args


class Setting(NamedTuple):
    scope: str
    key: str
    value: str


def run_git(
    folder: Path,
    *args: str,
    options: Sequence[str] = (),
    input: bytes = b"",
    env: Mapping[str, str] = {},
    limit: int = 0,
) -> bytes:
    """Return a command's output. With a `limit`, git is ended once it has printed one byte more than that."""
    argv, env = [_program(os.environ.get("PATH")), *options, *args], {**_unlocated(os.environ), **env}
    pipe, stdin = subprocess.PIPE, subprocess.PIPE if input else subprocess.DEVNULL
    with subprocess.Popen(
        argv, stdin=stdin, stdout=pipe, stderr=pipe, cwd=folder, env=env, start_new_session=True
    ) as git:
        assert git.stdout
        if len(out := git.stdout.read(limit + 1) if limit else b"") > limit:
            git.kill()
            return out
        rest, err = git.communicate(input)
    if git.returncode:
        raise GitError(args[0], err or rest)
    return out + rest


@cache
def _program(path: str | None) -> str:
    if program := shutil.which("git", path=path):
        return program
    raise JumarError("git is not installed, or not on PATH: jumar needs it.")


def _unlocated(env: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in env.items() if name not in GIT_LOCATORS}


class GitCommands:
    """Commands in one repository, and the config and filters under which they run."""

    def __init__(self, git_dir: Path, work_tree: Path, common: Path | None = None) -> None:
        self.git_dir, self.work_tree, self.common = git_dir, work_tree, common or git_dir
        self._options = [f"--git-dir={git_dir}", f"--work-tree={work_tree}", "--literal-pathspecs"]
        self._options += ["--no-optional-locks", *(word for setting in PINNED for word in ("-c", setting))]
        self._env: dict[str, str] = {}
        self._config: tuple[dict[str, int], tuple[Setting, ...]] | None = None
        self.runs_own_filters = True

    def raw(self, *args: str, input: bytes = b"", env: Mapping[str, str] = {}, limit: int = 0) -> bytes:
        return run_git(
            self.work_tree, *args, options=self._options, input=input, env={**self._env, **env}, limit=limit
        )

    def __call__(self, *args: str, input: str = "", env: Mapping[str, str] = {}) -> str:
        return os.fsdecode(self.raw(*args, input=os.fsencode(input), env=env)).removesuffix("\n")

    def names(self, *args: str, input: str = "") -> list[str]:
        """Return the entries of a command that was given `-z`."""
        return self(*args, input=input).split("\0")[:-1]

    def using(self, env: Mapping[str, str]) -> Self:
        """The same repository, with the operator's environment: their identity, signing agent and keys."""
        git = type(self)(self.git_dir, self.work_tree, self.common)
        git._options, git._env = self._options, _unlocated(env) | self._env
        return git

    def override(self, key: str, value: str) -> None:
        variable = f"JUMAR_GIT_{len(self._options)}"  # `-c` cannot name a key with "=" in it
        self._options, self._config = [*self._options, f"--config-env={key}={variable}"], None
        self._env[variable] = value

    def config(self) -> tuple[Setting, ...]:
        """Every setting. git is asked again only when a file that it read, or would read now, has changed."""
        if (known := self._config) and all(changed(file) == time for file, time in known[0].items()):
            return known[1]
        times, settings = {file: changed(file) for file in self._config_files()}, []
        fields = self.names("config", "-z", "--list", "--show-scope", "--show-origin")
        for scope, origin, entry in zip(fields[::3], fields[1::3], fields[2::3], strict=True):
            key, has_value, value = entry.partition("\n")
            settings.append(Setting(scope, key, value if has_value else "true"))
            files = [file := self.work_tree / origin.removeprefix("file:")]
            if key.startswith("include"):  # the file may not exist yet
                files.append(file.parent / os.path.expanduser(value))
            times = {str(file): changed(str(file)) for file in files} | times
        self._config = times, tuple(settings)
        return self._config[1]

    def _config_files(self) -> list[str]:
        """The places where git looks for settings, and HEAD, on which an include may depend."""
        env = os.environ | self._env
        home = env.get("HOME", "")
        return [
            *(f"{self.common}/config", f"{self.git_dir}/config.worktree", f"{self.git_dir}/HEAD"),
            env.get("GIT_CONFIG_GLOBAL", f"{home}/.gitconfig"),
            f"{env.get('XDG_CONFIG_HOME') or home + '/.config'}/git/config",
            env.get("GIT_CONFIG_SYSTEM", "/etc/gitconfig"),
        ]

    def extension(self, name: str, default: str) -> str:
        """The repository's format for objects or refs."""
        return {key: value for _, key, value in self.config()}.get(f"extensions.{name}", default)

    def disable_filters(self) -> None:
        """Run no filter that the repository's own config defines, as that may have come from a stranger."""
        for scope, key, _ in self.config():
            if scope in ("local", "worktree") and key.startswith("filter."):
                self.override(key, "")
        self.runs_own_filters = False

    def filters(self, paths: Sequence[str], *options: str) -> dict[str, str]:
        """The paths that the attributes give a filter, with its name."""
        if not paths:
            return {}
        listed = "".join(f"{path}\0" for path in paths)
        fields = self.names("check-attr", "-z", "--stdin", *options, "filter", input=listed)
        pairs = zip(fields[::3], fields[2::3], strict=True)
        return {path: name for path, name in pairs if name not in ("unspecified", "unset", "set")}
