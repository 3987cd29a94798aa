"""git as it runs on files that an agent has written."""

from pathlib import Path

from jumar.core.workspace.git import Git, GitError, identity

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


def safe_settings(git: Git) -> list[str]:
    """Options that apply those settings, and turn off each filter that could be a script of the agent's."""
    names = git.names("config", "-z", "--name-only", "--list")
    filters = {name[7:].rpartition(".")[0] for name in names if name.startswith("filter.")}
    settings = dict(_SETTINGS)
    for name in filters.difference(_TRUSTED_FILTERS):
        settings |= {f"filter.{name}.{key}": "" for key in ("clean", "smudge", "process", "required")}
    return [word for key, value in settings.items() for word in ("-c", f"{key}={value}")]


class TreeGit(Git):
    def __init__(self, git_dir: str, work_tree: str, common: Path, settings: list[str]) -> None:
        super().__init__(Path(git_dir), Path(work_tree), common)
        self._argv += settings

    def commit_index(self, message: str, *, edits: bool) -> bool:
        """Commit the index on HEAD in one call, with all `edits` to its files. False if nothing differs."""
        options = ["--quiet", "--no-gpg-sign", "--cleanup=verbatim", "--allow-empty-message", "--file=-"]
        text = message.replace("\0", "").encode(errors="replace")
        try:
            self.raw("commit", *options, *["--all"] * edits, input=text, env=identity(self.common))
        except GitError:
            if self("diff", "--name-only", "--no-ext-diff", *["--cached"] * (not edits), "HEAD", "--"):
                raise
            return False
        return True
