"""The operator's git remotes, reached as their own `git push` would: with their credentials and hooks."""

import re
from collections.abc import Mapping

from jumar.core.errors import JumarError
from jumar.core.text import one_line
from jumar.core.workspace.git import Git, GitError
from jumar.core.workspace.git.process import GIT_LOCATORS, run_git
from jumar.core.workspace.secrets import Mask

STALLED = ("-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=60")  # give up after a silent minute
_ADDRESS = re.compile(
    r"(?:(?:\w+://)?(?:[^@/]+@)?([^/:]*)(?::\d+)?[:/])(?:.*/)?([\w.-]+/[\w.-]+?)(?:\.git)?/?"
)


class Remote:
    def __init__(self, git: Git, name: str, env: Mapping[str, str]) -> None:
        self.git, self.name = git, name
        self.env = {key: value for key, value in env.items() if key not in GIT_LOCATORS}
        if not (url := _settings(git).get(f"remote.{name}.url")):
            raise JumarError(f"There is no git remote {name}: add one, or approve with --branch.")
        if not (found := _ADDRESS.fullmatch(url)):
            raise JumarError(f"The remote {name} names no owner/repository: approve with --branch.")
        self.host, self.repo = found.groups()

    def tip(self, branch: str) -> str | None:
        ref = f"refs/heads/{branch}"
        listed = (line.split("\t") for line in self._run("ls-remote", "--", self.name, ref).splitlines())
        return next((commit for commit, name in listed if name == ref), None)

    def fetch(self, branch: str) -> str:
        """The tip of a branch there. Its commits are fetched, and no ref moves."""
        if not (tip := self.tip(branch)):
            raise JumarError(f"{self.name} has no branch {branch} to merge into: push that first.")
        if not self.git.resolve(tip):
            quiet = ("--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap=")
            self._run("fetch", *quiet, "--", self.name, f"refs/heads/{branch}")
        return tip

    def push(self, commit: str, branch: str) -> None:
        """Make a new branch there. It may be called again after a crash."""
        if (tip := self.tip(branch)) and tip != commit:
            raise JumarError(f"{self.name} has a branch {branch} already: choose another name with --branch.")
        if not tip:
            only = ("--no-follow-tags", "--recurse-submodules=no")
            try:
                self._run("push", *only, "--", self.name, f"{commit}:refs/heads/{branch}")
            except JumarError:
                if self.tip(branch) != commit:  # the answer was lost, or a dead engine's push came first
                    raise

    def _run(self, *args: str) -> str:
        env = self.env | {"GIT_TERMINAL_PROMPT": "0"}
        try:
            return run_git(self.git.work_tree, *args, options=STALLED, env=env).decode(errors="replace")
        except GitError as error:
            said = one_line(Mask(env)(re.sub(r"://[^/@\s]+@", "://", error.said)), 400)
            raise JumarError(
                f"`git {args[0]} {self.name}` failed: mend that, then approve again. {said}"
            ) from None


def upstream(git: Git, branch: str) -> tuple[str, str, str]:
    """The remote that a local branch is merged on, its name there, and the remote that is pushed to."""
    settings, name = _settings(git), branch.removeprefix("refs/heads/")
    remote, there = settings.get(f"branch.{name}.remote", "."), settings.get(f"branch.{name}.merge", name)
    if remote == ".":
        remote, there = "origin", name
    pushed = settings.get(f"branch.{name}.pushremote") or settings.get("remote.pushdefault") or remote
    return remote, there.removeprefix("refs/heads/"), pushed


def _settings(git: Git) -> dict[str, str]:
    return {key: value for _, key, value in git.config()}
