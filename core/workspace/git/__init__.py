"""git: process.py starts it, reading.py reads a repository, and this module builds commits without a checkout."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from jumar.core.errors import JumarError
from jumar.core.workspace.git.process import PINNED, GitError
from jumar.core.workspace.git.reading import ABSENT, OBJECT_ID, SUBMODULE, SYMLINK, Diff, DiffEntry, GitReader

__all__ = [
    "ABSENT",
    "OBJECT_ID",
    "PINNED",
    "SUBMODULE",
    "SYMLINK",
    "Diff",
    "DiffEntry",
    "Git",
    "GitError",
    "TreeEntry",
]


class TreeEntry(NamedTuple):
    mode: str  # ABSENT where there is no file
    blob: str


class Git(GitReader):
    def point(self, ref: str, commit: str) -> None:
        self("update-ref", ref, commit)

    def commit(self, tree: str, parent: str, message: str) -> str:
        text = message.replace("\0", "").encode(errors="replace")
        return self.raw("commit-tree", tree, "-p", parent, input=text, env=self._identity).decode().strip()

    def recommit(self, commit: str, tree: str, parent: str, *options: str) -> str:
        """A commit with another's author and message, as `git cherry-pick` makes it."""
        shown = self(
            "log", "-1", "--no-show-signature", "--date=raw", "--format=%an%x00%ae%x00%ad%x00%B", commit
        )
        name, email, date, message = shown.split("\0", 3)
        env = self._identity | {"GIT_AUTHOR_NAME": name, "GIT_AUTHOR_EMAIL": email, "GIT_AUTHOR_DATE": date}
        return self("commit-tree", *options, tree, "-p", parent, input=message, env=env)

    def signed(self, base: str, tip: str) -> str:
        """The commits from `base` to `tip`, signed if the config asks for that."""
        if self("config", "--type=bool", "--default=false", "commit.gpgsign") == "false":
            return tip
        for commit in self.commits(base, tip):
            base = self.recommit(commit, f"{commit}^{{tree}}", base, "--gpg-sign")
        return base

    @cached_property
    def _identity(self) -> dict[str, str]:
        return identity(self.common, self._env)

    def write(
        self, parent: str, files: Mapping[str, str | None], message: str, modes: Mapping[str, str] = {}
    ) -> str:
        """A commit on `parent` in which these paths hold this text, or are gone where it is None."""
        entries, filtered = {}, self.filters(list(files))
        for path, text in files.items():
            mode = modes.get(path) or self("ls-tree", "-r", parent, "--", path)[:6] or "100644"
            cleaned = [f"--path={path}"] if path in filtered else []
            blob = self("hash-object", "-w", "--stdin", *cleaned, input=text or "")
            entries[path] = TreeEntry(ABSENT if text is None else mode, blob)
        return self.write_entries(parent, entries, message)

    def write_entries(self, parent: str, files: Mapping[str, TreeEntry], message: str) -> str:
        """As `write`, for blobs that git has already."""
        lines = "".join(f"{entry.mode} {entry.blob}\t{path}\0" for path, entry in files.items())
        with self._index(parent) as index:
            self("update-index", "-z", "--index-info", input=lines, env=index)
            return self.commit(self("write-tree", env=index), parent, message)

    def blob(self, id: str) -> bytes:
        return self.raw("cat-file", "blob", id)

    def store(self, data: bytes) -> str:
        """The id of a new blob."""
        return self.raw("hash-object", "-w", "--stdin", input=data).decode().strip()

    def fill(self, parent: str, paths: Sequence[str], text: str | None, message: str) -> str:
        """As `write`, for any number of paths that all get the same text. Those with a filter are removed."""
        gone = set(paths if text is None else self.filters(paths))
        blob = self("hash-object", "-w", "--stdin", input=text or "")
        entries = {path: TreeEntry(ABSENT if path in gone else "100755", blob) for path in paths}
        return self.write_entries(parent, entries, message)

    def replay(self, base: str, commit: str, onto: str, message: str = "") -> str:
        """The change from `base` to `commit`, made again on `onto`; `onto` itself if it is there already."""
        try:  # where each file has changed on one side only, no patch need be held in memory
            with self._index() as index:
                self("read-tree", "-m", "-i", "--aggressive", base, onto, commit, env=index)
                tree = self("write-tree", env=index)
        except GitError:
            tree = self._merged(base, commit, onto)
        if tree == self.tree(onto):
            return onto
        return self.commit(tree, onto, message) if message else self.recommit(commit, tree, onto)

    def _merged(self, base: str, commit: str, onto: str) -> str:
        patch = self.raw("diff-tree", "-p", "--binary", "--full-index", "--no-renames", base, commit)
        with self._index(onto) as index:
            try:
                self.raw("apply", "--cached", "--3way", "--whitespace=nowarn", input=patch, env=index)
            except GitError:
                unmerged = self("ls-files", "--unmerged", env=index).splitlines()
                paths = {line.partition("\t")[2] for line in unmerged}
                paths = paths or set(self.diff(base, commit).paths) & set(self.diff(base, onto).paths)
                raise Conflict(sorted(paths)) from None
            return self("write-tree", env=index)

    def rebase(self, base: str, tip: str, onto: str) -> str:
        """Each commit from `base` to `tip`, made again on `onto`."""
        if base == onto:
            return tip
        for commit in self.commits(base, tip):
            onto = self.replay(f"{commit}^", commit, onto)
        return onto

    @contextmanager
    def _index(self, commit: str = "") -> Iterator[dict[str, str]]:
        """Yield the variables for a private index, so that building a commit touches no checkout."""
        with tempfile.TemporaryDirectory(prefix="jumar-index-") as folder:
            index = {"GIT_INDEX_FILE": f"{folder}/index"}
            if commit:
                self("read-tree", commit, env=index)
            yield index


class Conflict(JumarError):
    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = ", ".join(paths)
        super().__init__(f"The change conflicts with later commits in {self.paths}.")


def identity(common: Path, env: Mapping[str, str] = {}) -> dict[str, str]:
    """Variables that name jumar as the author, where git knows nobody."""
    try:
        Git(common, common)("-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT", env=env)
    except GitError:
        who = {"NAME": "jumar", "EMAIL": "jumar@localhost"}
        return {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in who.items()}
    return {}
