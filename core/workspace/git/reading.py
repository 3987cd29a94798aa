"""Reading a repository: its refs, ancestry, files and diffs."""

import os
import re
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from jumar.core.errors import JumarError
from jumar.core.workspace.git.process import GitCommands, GitError
from jumar.core.workspace.paths import text_or_empty

DIFF_LIMIT = 10_000_000  # bytes of text
OBJECT_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
SYMLINK, SUBMODULE, ABSENT = "120000", "160000", "000000"
_DIFF = ("diff-tree", "-r", "-z", "--raw", "--no-renames", "--no-ext-diff", "--no-textconv")


class DiffEntry(Struct, frozen=True):
    """One path that differs between two commits, named from the top of the repository."""

    path: str
    old_mode: str
    mode: str
    old_blob: str
    blob: str


class Diff(Struct, frozen=True):
    changes: tuple[DiffEntry, ...]
    text: str
    abridged: bool = False  # the whole text was too long, so the larger files are only named

    @property
    def paths(self) -> list[str]:
        return [change.path for change in self.changes]


class GitReader(GitCommands):
    def resolve(self, revision: str) -> str | None:
        try:
            return self("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
        except GitError:
            return None

    def head(self) -> str:
        if commit := self.resolve("HEAD"):
            return commit
        raise JumarError("This repository has no commit yet: commit the project first.")

    def branch(self) -> str:
        """The ref that is checked out, or "HEAD" when it is detached."""
        return self("rev-parse", "--symbolic-full-name", "HEAD")

    def checkouts(self) -> dict[str, Path]:
        """The branches that a worktree has checked out, or is rebasing or bisecting, with its folder."""
        blocks = self("worktree", "list", "--porcelain").split("\n\n")
        trees = [dict(line.partition(" ")[::2] for line in block.splitlines()) for block in blocks]
        found = {tree["branch"]: Path(tree["worktree"]) for tree in trees if "branch" in tree}
        # No command prints which branch a rebase or a bisection will return to.
        for folder in (self.common, *self.common.glob("worktrees/*")):
            place = "".join(_lines(folder / "gitdir")).removesuffix("/.git") or trees[0]["worktree"]
            names = [f"refs/heads/{name}" for name in _lines(folder / "BISECT_START")]
            for state in ("rebase-merge/head-name", "rebase-apply/head-name", "rebase-merge/update-refs"):
                names += [name for name in _lines(folder / state) if name.startswith("refs/")]
            found |= dict.fromkeys(names, (folder / place).resolve())
        return found

    def tree(self, commit: str) -> str:
        return self._about([commit], "rev-parse", f"{commit}^{{tree}}").decode().strip()

    def contains(self, tip: str, commit: str) -> bool:
        return not self("rev-list", "-1", commit, f"^{tip}")

    def commits(self, base: str, tip: str) -> list[str]:
        return self("rev-list", "--reverse", f"{base}..{tip}").split()

    def files(self, commit: str) -> list[str]:
        listing = self._about([commit], "ls-tree", "-r", "-z", "--name-only", "--full-tree", commit)
        return os.fsdecode(listing).split("\0")[:-1]

    def read(self, commit: str, path: str) -> str | None:
        """A file's text, after its filter if it has one."""
        try:
            data = self._about([commit], "cat-file", "blob", f"{commit}:{path}")
        except GitError:
            return None
        if self.filters([path]):
            data = self.raw("cat-file", "--filters", f"{commit}:{path}")
        return data.decode(errors="surrogateescape")

    def edited(self, *among: str) -> list[str]:
        """Tracked files of the checkout with edits that are not committed."""
        status = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=no")
        return [entry[3:] for entry in self.names(*status, "--ignore-submodules=dirty", "--", *among)]

    def diff(self, base: str, commit: str) -> Diff:
        """The changes, with at most `DIFF_LIMIT` of text."""
        output = whole = self._about([base, commit], *_DIFF, "-p", base, commit, limit=DIFF_LIMIT)
        for size in ("1m", "0"):  # git only names a file that is larger
            if len(output) > DIFF_LIMIT:
                output = self.raw(
                    "-c", f"core.bigFileThreshold={size}", *_DIFF, "-p", base, commit, limit=DIFF_LIMIT
                )
        if len(output) > DIFF_LIMIT:
            output = self.raw(*_DIFF, base, commit) + b"\0"
        listing, _, text = output.partition(b"\0\0")
        fields = os.fsdecode(listing).split("\0") if listing else []
        changes = (
            DiffEntry(path, *meta[1:].split()[:4])
            for meta, path in zip(fields[::2], fields[1::2], strict=True)
        )
        return Diff(tuple(changes), text.decode(errors="backslashreplace"), abridged=output is not whole)

    def _about(self, commits: list[str], *args: str, limit: int = 0) -> bytes:
        """Run a command that reads only these commits. Ids never change, so the answers for them are remembered."""
        is_fixed = all(map(OBJECT_ID.fullmatch, commits))
        return _remembered(self, args, limit) if is_fixed else self.raw(*args, limit=limit)

    def smudged(self, blob: str, path: str) -> bytes:
        """A blob as a checkout would write it at this path."""
        return self.raw("cat-file", "--filters", f"--path={path}", blob)


@lru_cache(maxsize=8)
def _remembered(git: GitReader, args: tuple[str, ...], limit: int) -> bytes:
    return git.raw(*args, limit=limit)


def _lines(file: Path) -> list[str]:
    return text_or_empty(str(file)).splitlines()
