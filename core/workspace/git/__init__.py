"""git's command interface, pinned to one repository so that nothing in a worktree can redirect it."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from jumar.core.errors import JumarError
from jumar.core.workspace.project import GIT_LOCATORS

PINNED = (
    *("core.hooksPath=/dev/null", "core.fsmonitor=false", "core.quotePath=false", "gc.auto=0"),
    "reftable.lockTimeout=5000",  # all refs share one lock there, and workers write at once
)
DIFF_LIMIT = 10_000_000  # bytes of text
OBJECT_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_DIFF = ("diff-tree", "-r", "-z", "--raw", "--no-renames", "--no-ext-diff", "--no-textconv")
# GitPython runs what lands a change. Its import would be a tenth of the time to a run's first agent call.
_LANDING = ("apply", "checkout-index", "worktree")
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
    abridged: bool = False  # the whole text was too long, so the larger files are only named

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
        self._env: dict[str, str] = {}
        self.runs_own_filters = True

    def using(self, env: Mapping[str, str]) -> "Git":
        """The same repository, with the operator's environment: their identity, signing agent and keys."""
        git = Git(self.git_dir, self.work_tree, self.common)
        git._argv = list(self._argv)
        git._env = {name: value for name, value in env.items() if name not in GIT_LOCATORS} | self._env
        return git

    def override(self, settings: Mapping[str, str]) -> None:
        for key, value in settings.items():  # `-c` cannot name a key with "=" in it
            variable = f"JUMAR_GIT_{len(self._argv)}"
            self._argv.append(f"--config-env={key}={variable}")
            self._env[variable] = value

    def filter_settings(self) -> dict[str, str]:
        entries = (entry.partition("\n") for entry in self.names("config", "-z", "--list"))
        return {key: value if given else "true" for key, given, value in entries if key.startswith("filter.")}

    def disable_filters(self) -> None:
        """Run no filter that the repository's own config defines, as that may have come from a stranger."""
        fields = self.names("config", "-z", "--list", "--name-only", "--show-scope")
        pairs = zip(fields[::2], fields[1::2], strict=True)
        own = [key for scope, key in pairs if scope in ("local", "worktree") and key.startswith("filter.")]
        self.override(dict.fromkeys(own, ""))
        self.runs_own_filters = False

    def filters(self, paths: Sequence[str], *options: str) -> dict[str, str]:
        """The paths that the attributes give a filter, with its name."""
        listed = "".join(f"{path}\0" for path in paths)
        fields = self("check-attr", "-z", "--stdin", *options, "filter", input=listed).split("\0")[:-1]
        pairs = zip(fields[::3], fields[2::3], strict=True)
        return {path: name for path, name in pairs if name not in ("unspecified", "unset", "set")}

    def smudged(self, blob: str, path: str) -> bytes:
        """A blob as a checkout would write it at this path."""
        return self.raw("cat-file", "--filters", f"--path={path}", blob)

    def raw(self, *args: str, input: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        start = self._start_landing if args[0] in _LANDING else self._start
        process = start([*self._argv, *args], {**self._env, **(env or {})})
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
        return self("rev-parse", f"{commit}^{{tree}}")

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
        """A file's text, after its filter if it has one."""
        try:
            data = self.raw("cat-file", "blob", f"{commit}:{path}")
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
        output = whole = self._bounded(*_DIFF, "-p", base, commit)
        for size in ("1m", "0"):  # git only names a file that is larger
            if output is None:
                output = self._bounded("-c", f"core.bigFileThreshold={size}", *_DIFF, "-p", base, commit)
        if output is None:
            output = self.raw(*_DIFF, base, commit) + b"\0"
        listing, _, text = output.partition(b"\0\0")
        fields = os.fsdecode(listing).split("\0") if listing else []
        changes = (
            Change(path, *meta[1:].split()[:4]) for meta, path in zip(fields[::2], fields[1::2], strict=True)
        )
        return Diff(tuple(changes), text.decode(errors="backslashreplace"), abridged=whole is None)

    def _bounded(self, *args: str) -> bytes | None:
        """A command's output, or None as soon as it passes `DIFF_LIMIT`."""
        with self._start([*self._argv, *args], self._env) as process:
            if len(out := process.stdout.read(DIFF_LIMIT + 1)) > DIFF_LIMIT:
                process.kill()
                return None
            err = process.stderr.read()
        if process.returncode:
            raise GitError(f"git diff-tree failed: {err.decode(errors='replace').strip()}")
        return bytes(out)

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

    def write(self, parent: str, files: Mapping[str, str | None], message: str) -> str:
        """A commit on `parent` in which these paths hold this text, or are gone where it is None."""
        with self._index(parent) as index:
            entries, filtered = [], self.filters(list(files))
            for path, text in files.items():
                mode = self("ls-files", "--stage", "--", path, env=index.env)[:6] or "100644"
                cleaned = [f"--path={path}"] if path in filtered else []
                blob = self("hash-object", "-w", "--stdin", *cleaned, input=text or "")
                entries.append(f"{'0' if text is None else mode} {blob}\t{path}\0")
            return self._update(index, entries, parent, message)

    def fill(self, parent: str, paths: Sequence[str], text: str | None, message: str) -> str:
        """As `write`, for any number of paths that all get the same text. Those with a filter are removed."""
        gone = set(paths if text is None else self.filters(paths))
        blob = self("hash-object", "-w", "--stdin", input=text or "")
        with self._index(parent) as index:
            entries = [f"{'0' if path in gone else '100755'} {blob}\t{path}\0" for path in paths]
            return self._update(index, entries, parent, message)

    def replay(self, base: str, commit: str, onto: str, message: str = "") -> str:
        """The change from `base` to `commit`, made again on `onto`; `onto` itself if it is there already."""
        try:
            with _Index() as index:  # where each file has changed on one side only, no patch need be held
                self("read-tree", "-m", "-i", "--aggressive", base, onto, commit, env=index.env)
                tree = self("write-tree", env=index.env)
        except GitError:
            tree = self._merged(base, commit, onto)
        if tree == self.tree(onto):
            return onto
        return self.commit(tree, onto, message) if message else self.recommit(commit, tree, onto)

    def _merged(self, base: str, commit: str, onto: str) -> str:
        patch = self.raw("diff-tree", "-p", "--binary", "--full-index", "--no-renames", base, commit)
        with self._index(onto) as index:
            try:
                self.raw("apply", "--cached", "--3way", "--whitespace=nowarn", input=patch, env=index.env)
            except GitError:
                unmerged = self("ls-files", "--unmerged", env=index.env).splitlines()
                paths = {line.partition("\t")[2] for line in unmerged}
                paths = paths or set(self.diff(base, commit).paths) & set(self.diff(base, onto).paths)
                raise Conflict(sorted(paths)) from None
            return self("write-tree", env=index.env)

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


def _lines(file: Path) -> list[str]:
    try:
        return os.fsdecode(file.read_bytes()).splitlines()
    except OSError:
        return []


def identity(common: Path, env: Mapping[str, str] | None = None) -> dict[str, str]:
    """Variables that name jumar as the author, where git knows nobody."""
    try:
        Git(common, common)("-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT", env=env)
    except GitError:
        who = {"NAME": "jumar", "EMAIL": "jumar@localhost"}
        return {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in who.items()}
    return {}
