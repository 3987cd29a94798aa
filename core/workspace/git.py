"""git's command interface, pinned to one repository so that nothing in a worktree can redirect it."""

import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from jumar.core.errors import JumarError

PINNED = ("core.hooksPath=/dev/null", "core.fsmonitor=false", "core.quotePath=false", "gc.auto=0")
SYMLINK, SUBMODULE, ABSENT = "120000", "160000", "000000"


class GitError(JumarError):
    pass


class Change(Struct, frozen=True):
    """One path that differs between two commits, named from the top of the repository."""

    path: str
    old_mode: str
    mode: str
    old_blob: str
    blob: str


class Diff(Struct, frozen=True):
    changes: tuple[Change, ...]
    text: str

    @property
    def paths(self) -> list[str]:
        return [change.path for change in self.changes]


class Git:
    def __init__(self, git_dir: Path, work_tree: Path, common: Path | None = None) -> None:
        self.git_dir, self.work_tree, self.common = git_dir, work_tree, common or git_dir

    def at(self, git_dir: Path, work_tree: Path) -> "Git":
        """The same repository, seen from one of its worktrees."""
        return Git(git_dir, work_tree, self.common)

    def raw(self, *args: str, input: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        import git

        argv = ["git", f"--git-dir={self.git_dir}", f"--work-tree={self.work_tree}", "--literal-pathspecs"]
        argv += [word for setting in PINNED for word in ("-c", setting)]
        process = git.Git(self.work_tree).execute(  # type: ignore[call-overload]
            [*argv, *args],
            as_process=True,
            istream=subprocess.PIPE,
            env={"GIT_OPTIONAL_LOCKS": "0", **(env or {})},
        )
        out, err = process.communicate(input)
        if process.returncode:
            raise GitError(f"git {args[0]} failed: {(err or out).decode(errors='replace').strip()}")
        return bytes(out)

    def __call__(self, *args: str, input: str = "", env: Mapping[str, str] | None = None) -> str:
        return os.fsdecode(self.raw(*args, input=os.fsencode(input), env=env)).removesuffix("\n")

    def names(self, *args: str) -> list[str]:
        """The entries of a command that was given `-z`."""
        return os.fsdecode(self.raw(*args)).split("\0")[:-1]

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
        """The branches that are checked out somewhere, with their folders."""
        blocks = self("worktree", "list", "--porcelain").split("\n\n")
        trees = [dict(line.partition(" ")[::2] for line in block.splitlines()) for block in blocks]
        return {tree["branch"]: Path(tree["worktree"]) for tree in trees if "branch" in tree}

    def contains(self, tip: str, commit: str) -> bool:
        return not self("rev-list", "-1", commit, f"^{tip}")

    def commits(self, base: str, tip: str) -> list[str]:
        return self("rev-list", "--reverse", f"{base}..{tip}").split()

    def files(self, commit: str) -> list[str]:
        return self.names("ls-tree", "-r", "-z", "--name-only", "--full-tree", commit)

    def read(self, commit: str, path: str) -> str | None:
        try:
            return self.raw("cat-file", "blob", f"{commit}:{path}").decode(errors="surrogateescape")
        except GitError:
            return None

    def edited(self) -> list[str]:
        """Tracked files of the checkout with edits that are not committed."""
        status = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=no")
        return [entry[3:] for entry in self.names(*status, "--ignore-submodules=dirty")]

    def diff(self, base: str, commit: str) -> Diff:
        options = ("-r", "-z", "--raw", "-p", "--no-renames", "--no-ext-diff", "--no-textconv")
        listing, _, text = self.raw("diff-tree", *options, base, commit).partition(b"\0\0")
        fields = os.fsdecode(listing).split("\0") if listing else []
        changes = (
            Change(path, *meta[1:].split()[:4]) for meta, path in zip(fields[::2], fields[1::2], strict=True)
        )
        return Diff(tuple(changes), text.decode(errors="backslashreplace"))

    def point(self, ref: str, commit: str) -> None:
        self("update-ref", ref, commit)

    def commit(self, tree: str, parent: str, message: str) -> str:
        return self(
            "commit-tree", tree, "-p", parent, input=message.replace("\0", ""), env=_identity(self.common)
        )

    def write(self, parent: str, files: Mapping[str, str | None], message: str) -> str:
        """A commit on `parent` in which these paths hold this text, or are gone where it is None."""
        with self._index(parent) as index:
            entries = []
            for path, text in files.items():
                mode = self("ls-files", "--stage", "--", path, env=index.env)[:6] or "100644"
                blob = self("hash-object", "-w", "--stdin", input=text or "")
                entries.append(f"{'0' if text is None else mode} {blob}\t{path}\0")
            return self._update(index, entries, parent, message)

    def fill(self, parent: str, paths: Sequence[str], text: str | None, message: str) -> str:
        """As `write`, for any number of paths that all get the same text."""
        blob = self("hash-object", "-w", "--stdin", input=text or "")
        with self._index(parent) as index:
            entries = [f"{'0' if text is None else '100755'} {blob}\t{path}\0" for path in paths]
            return self._update(index, entries, parent, message)

    def replay(self, base: str, commit: str, onto: str, message: str = "") -> str:
        """The change from `base` to `commit`, made again on `onto`; `onto` itself if it is there already."""
        patch = self.raw("diff-tree", "-p", "--binary", "--full-index", "--no-renames", base, commit)
        with self._index(onto) as index:
            try:
                self.raw("apply", "--cached", "--3way", "--whitespace=nowarn", input=patch, env=index.env)
            except GitError:
                unmerged = self("ls-files", "--unmerged", env=index.env).splitlines()
                paths = {line.partition("\t")[2] for line in unmerged}
                paths = paths or set(self.diff(base, commit).paths) & set(self.diff(base, onto).paths)
                raise Conflict(sorted(paths)) from None
            tree = self("write-tree", env=index.env)
        if tree == self("rev-parse", f"{onto}^{{tree}}"):
            return onto
        return self.commit(
            tree, onto, message or self("log", "-1", "--no-show-signature", "--format=%B", commit)
        )

    def rebase(self, base: str, tip: str, onto: str) -> str:
        """Each commit from `base` to `tip`, made again on `onto`."""
        if base == onto:
            return tip
        for commit in self.commits(base, tip):
            onto = self.replay(f"{commit}^", commit, onto)
        return onto

    def _index(self, commit: str) -> "_Index":
        index = _Index()
        self("read-tree", commit, env=index.env)
        return index

    def _update(self, index: "_Index", entries: list[str], parent: str, message: str) -> str:
        self("update-index", "-z", "--index-info", input="".join(entries), env=index.env)
        return self.commit(self("write-tree", env=index.env), parent, message)


class Conflict(JumarError):
    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = ", ".join(paths)
        super().__init__(f"The change conflicts with later commits in {self.paths}.")


class _Index:
    """A private index, so that building a commit touches no checkout."""

    def __init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="jumar-index-")
        self.env = {"GIT_INDEX_FILE": f"{self.folder.name}/index"}

    def __enter__(self) -> "_Index":
        return self

    def __exit__(self, *_: object) -> None:
        self.folder.cleanup()


@cache
def _identity(common: Path) -> dict[str, str]:
    """Variables that name jumar as the author, where git knows nobody."""
    try:
        Git(common, common)("-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT")
    except GitError:
        who = {"NAME": "jumar", "EMAIL": "jumar@localhost"}
        return {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in who.items()}
    return {}
