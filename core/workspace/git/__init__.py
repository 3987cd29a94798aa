"""git's command interface, pinned to one repository so that nothing in a worktree can redirect it."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from jumar.core.errors import JumarError
from jumar.core.workspace.git.resident import Resident

PINNED = ("core.hooksPath=/dev/null", "core.fsmonitor=false", "core.quotePath=false", "gc.auto=0")
OBJECT_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_DIFF = ("-r", "-z", "--raw", "-p", "--no-renames", "--no-ext-diff", "--no-textconv")
# GitPython runs what lands a change. Its import would be a tenth of the time to a run's first agent call.
_LANDING = ("apply", "update-ref", "checkout-index", "worktree")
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
        self._argv = [shutil.which("git") or "git", f"--git-dir={git_dir}", f"--work-tree={work_tree}"]
        self._argv += ["--literal-pathspecs", "--no-optional-locks"]
        self._argv += [word for setting in PINNED for word in ("-c", setting)]
        self._listed: tuple[str, list[str]] = "", []
        self._refs = Resident([*self._argv, "update-ref", "--stdin"], work_tree)
        self._diffs = Resident([*self._argv, "diff-tree", "--stdin", "--always", *_DIFF], work_tree)

    def raw(self, *args: str, input: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        start = self._start_landing if args[0] in _LANDING else self._start
        process = start([*self._argv, *args], env or {})
        out, err = process.communicate(input)
        if process.returncode:
            raise GitError(f"git {args[0]} failed: {(err or out).decode(errors='replace').strip()}")
        return bytes(out)

    def _start(self, argv: list[str], env: Mapping[str, str]) -> Any:
        pipe, whole = subprocess.PIPE, {**os.environ, **env} if env else None
        return subprocess.Popen(
            argv, stdin=pipe, stdout=pipe, stderr=pipe, cwd=self.work_tree, env=whole, start_new_session=True
        )

    def _start_landing(self, argv: list[str], env: Mapping[str, str]) -> Any:
        import git

        command: Any = git.Git(self.work_tree)
        return command.execute(argv, as_process=True, istream=subprocess.PIPE, env=dict(env))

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
        listed, names = self._listed  # a run asks several times for the same commit
        if commit != listed or not OBJECT_ID.fullmatch(commit):
            names = self.names("ls-tree", "-r", "-z", "--name-only", "--full-tree", commit)
            self._listed = commit, names
        return list(names)

    def read(self, commit: str, path: str) -> str | None:
        try:
            return self.raw("cat-file", "blob", f"{commit}:{path}").decode(errors="surrogateescape")
        except GitError:
            return None

    def edited(self, *among: str) -> list[str]:
        """Tracked files of the checkout with edits that are not committed."""
        status = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=no")
        return [entry[3:] for entry in self.names(*status, "--ignore-submodules=dirty", "--", *among)]

    def diff(self, base: str, commit: str) -> Diff:
        listing, _, text = self._compare(base, commit).partition(b"\0\0")
        fields = os.fsdecode(listing).split("\0") if listing else []
        changes = (
            Change(path, *meta[1:].split()[:4]) for meta, path in zip(fields[::2], fields[1::2], strict=True)
        )
        return Diff(tuple(changes), text.decode(errors="backslashreplace"))

    def _compare(self, base: str, commit: str) -> bytes:
        if OBJECT_ID.fullmatch(base) and OBJECT_ID.fullmatch(commit):
            end, header = f"end {os.urandom(16).hex()}", f"{commit}\0".encode()  # git echoes what is no id
            reply = self._diffs.ask(f"{commit} {base}\n{end}\n", end)
            if reply and reply.startswith(header):
                return reply.removeprefix(header)
        return self.raw("diff-tree", *_DIFF, base, commit)

    def point(self, ref: str, commit: str) -> None:
        request = f"start\nupdate {ref} {commit}\ncommit\n"
        if len(request.split()) != 5 or self._refs.ask(request, "commit: ok") is None:
            self("update-ref", ref, commit)

    def commit(self, tree: str, parent: str, message: str) -> str:
        return self(
            "commit-tree", tree, "-p", parent, input=message.replace("\0", ""), env=identity(self.common)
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
                if not set(self.diff(base, commit).paths) & set(self.diff(commit, onto).paths):
                    return onto  # git will not add a file that is there, even the same one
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
def identity(common: Path) -> dict[str, str]:
    """Variables that name jumar as the author, where git knows nobody."""
    try:
        Git(common, common)("-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT")
    except GitError:
        who = {"NAME": "jumar", "EMAIL": "jumar@localhost"}
        return {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in who.items()}
    return {}
