"""git as it runs on files that an agent has written."""

from collections.abc import Mapping
from pathlib import Path

from jumar.core.workspace.git import Git, GitError, _identity

# The operator's settings must not make a worktree partial, blind to an edit, or slow.
_SETTINGS = {
    "core.sparseCheckout": "false",
    "core.splitIndex": "false",
    "core.untrackedCache": "false",
    "core.ignoreStat": "false",
    "core.trustctime": "true",
    "core.checkStat": "default",
    "core.safecrlf": "false",
    "core.logAllRefUpdates": "false",
    "submodule.recurse": "false",
    "maintenance.auto": "false",
    "rerere.enabled": "false",
}
_TRUSTED_FILTERS = ("lfs", "git-crypt")


def safe_settings(git: Git) -> dict[str, str]:
    """Variables that apply those settings, and turn off each filter that could be a script of the agent's."""
    names = git.names("config", "-z", "--name-only", "--list")
    filters = {name[7:].rpartition(".")[0] for name in names if name.startswith("filter.")}
    settings = dict(_SETTINGS)
    for name in filters.difference(_TRUSTED_FILTERS):
        settings |= {f"filter.{name}.{key}": "" for key in ("clean", "smudge", "process", "required")}
    env = {"GIT_CONFIG_COUNT": str(len(settings))}
    for n, (key, value) in enumerate(settings.items()):
        env |= {f"GIT_CONFIG_KEY_{n}": key, f"GIT_CONFIG_VALUE_{n}": value}
    return env


class TreeGit(Git):
    def __init__(self, git_dir: str, work_tree: str, common: Path, env: Mapping[str, str]) -> None:
        super().__init__(Path(git_dir), Path(work_tree), common)
        self.env = env

    def raw(self, *args: str, input: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        return super().raw(*args, input=input, env={**self.env, **(env or {})})

    def commit_index(self, message: str, *, edits: bool) -> bool:
        """Commit the index on HEAD in one call, with all `edits` to its files. False if nothing differs."""
        options = ["--quiet", "--no-gpg-sign", "--cleanup=verbatim", "--allow-empty-message", "--file=-"]
        text = message.replace("\0", "").encode(errors="replace")
        try:
            self.raw("commit", *options, *["--all"] * edits, input=text, env=_identity(self.common))
        except GitError:
            if self("diff", "--name-only", "--no-ext-diff", *["--cached"] * (not edits), "HEAD", "--"):
                raise
            return False
        return True
