"""Reading a repository's history, through GitPython's command interface.

Its object database is left alone: that fails on SHA-256 repositories, and is not safe among threads.
"""

import io
from collections.abc import Iterator, Sequence

from msgspec import Struct

from jumar.core.workspace.git import PINNED, Git, GitError


class Commit(Struct, frozen=True):
    id: str
    parent: str  # the first one
    time: int
    message: str


class FileChange(Struct, frozen=True):
    old_path: str
    path: str
    old_blob: str
    blob: str


class GitHistory:
    def __init__(self, git: Git) -> None:
        import git as gitpython  # it takes 25 ms, and every report imports this module

        self.git, self._command = git, gitpython.Git(git.work_tree)
        self._failure = gitpython.GitCommandError
        self._command.set_persistent_git_options(git_dir=str(git.git_dir), c=list(PINNED))

    def refs(self, *prefixes: str) -> dict[str, str]:
        listed = self._call("for_each_ref", *prefixes, format="%(refname) %(objectname)")
        return dict(line.split(" ") for line in listed.split("\n") if line)

    def log(self, revisions: Sequence[str], since: float = 0) -> Iterator[Commit]:
        """Yield the commits of these revisions or ranges, newest first."""
        options = {
            "z": True,
            "date_order": True,
            "no_show_signature": True,
            "max_age": f"{max(since, 0):.0f}",
        }
        for entry in self._call("log", *revisions, "--", format="%H %ct %P%n%B", **options).split("\0")[:-1]:
            header, _, message = entry.partition("\n")
            id, time, parent, *_ = header.split(" ")
            yield Commit(id, parent, int(time), message)

    def as_of(self, tips: Sequence[str], time: float) -> str:
        """Return the commit that these branches had reached by some time, or nothing."""
        return self._call("rev_list", *tips, max_count=1, first_parent=True, min_age=f"{time:.0f}")

    def changes(self, before: str, after: str) -> Iterator[FileChange]:
        """Yield the files that differ, following renames."""
        fields = iter(self._call("diff_tree", before, after, r=True, z=True, M=True).split("\0")[:-1])
        for header in fields:
            *_, old, new, status = header.split()
            path = next(fields)
            yield FileChange(path, next(fields) if status.startswith("R") else path, old, new)

    def blobs(self, ids: Sequence[str]) -> Iterator[bytes]:
        """Yield the contents of those ids that name a blob."""
        stream = io.BytesIO(
            self.git.raw("cat-file", "--batch", input="".join(f"{id}\n" for id in ids).encode())
        )
        for header in stream:
            _, kind, *size = header.split()
            data = stream.read(int(size[0]) + 1)[:-1] if size else b""
            if kind == b"blob":
                yield data

    def _call(self, name: str, *args: str, **options: object) -> str:
        try:
            return str(getattr(self._command, name)(*args, **options))
        except self._failure as error:
            raise GitError(name.replace("_", "-"), error.stderr.encode(errors="replace")) from None
