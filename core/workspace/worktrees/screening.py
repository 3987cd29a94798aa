"""What is checked of an agent's edits while they are only files, as git keeps for good whatever it is given."""

import os
import stat
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from msgspec import Struct

from jumar.core.errors import JumarError
from jumar.core.workspace.git import Git, GitError
from jumar.core.workspace.project import Project
from jumar.core.workspace.secrets import Mask

FILE_LIMIT = 10_000  # added or changed
SIZE_LIMIT = 200_000_000  # bytes, of all those files
CLOSED_SIZE_LIMIT = 10_000_000  # of those that the edit policy is going to refuse
_CHUNK = 1 << 20


class Unfit(JumarError):
    """The edits cannot become a commit."""


class Screen(Struct, frozen=True):
    mask: Mask
    closed: Callable[[str], str | None]  # why a path of the project may not change
    strays: Callable[[Collection[str]], Collection[str]] = lambda _: ()  # which new files are left out

    def secrets(self) -> dict[bytes, str]:
        """Each value that must not be stored, with the name of its variable."""
        return {
            os.fsencode(value): name for value, name in self.mask.values.items() if self.mask.leaks(value)
        }

    def check(self, project: Project, work: str, base: str, names: Sequence[str]) -> None:
        """Raise Unfit unless these changed paths of the worktree at `work` may be stored."""
        secrets = self.secrets()

        def refuse_secrets(data: bytes, place: str) -> None:
            for value in [value for value in secrets if value in data]:
                if not is_committed(project.git, base, value):
                    raise Unfit(
                        f"{place} holds the value of {secrets[value]}: read that from the environment."
                    )
                del secrets[value]

        refuse_secrets(os.fsencode("\0".join(names)), "A file's name")  # first, as other errors quote names
        for name in names:
            if (shown := os.fsencode(name).decode(errors="backslashreplace")) != name:
                raise Unfit(f"The name of {project.local(shown)} is not UTF-8.")
        sizes = {name: os.lstat(path).st_size for name in names if os.path.lexists(path := f"{work}/{name}")}
        self._check_sizes({project.local(name): size for name, size in sizes.items()})
        for name in sizes if secrets else ():
            for chunk in _chunks(f"{work}/{name}", overlap=max(map(len, secrets), default=0)):
                refuse_secrets(chunk, project.local(name))

    def _check_sizes(self, sizes: Mapping[str, int]) -> None:
        advice = "have git ignore what is generated."
        if len(sizes) > FILE_LIMIT:
            raise Unfit(f"It adds or changes {len(sizes):,} files, and the limit is {FILE_LIMIT:,}: {advice}")
        if (total := sum(sizes.values())) > SIZE_LIMIT:
            raise Unfit(
                f"Its files come to {total / 1e6:,.0f} MB, the largest being {max(sizes, key=sizes.__getitem__)}, "
                f"and the limit is {SIZE_LIMIT / 1e6:g} MB: {advice}"
            )
        closed = {
            path: size for path, size in sizes.items() if total > CLOSED_SIZE_LIMIT and self.closed(path)
        }
        if sum(closed.values()) > CLOSED_SIZE_LIMIT:
            largest = max(closed, key=closed.__getitem__)
            raise Unfit(f"{largest} {self.closed(largest)}.")


NO_SECRETS = Screen(Mask({}), lambda _: None)


def is_committed(git: Git, commit: str, value: bytes) -> bool:
    """Whether a commit holds a value already, as it may the password of a test database. That is no secret."""
    try:
        git.raw("grep", "--quiet", "--fixed-strings", "-f", "-", commit, input=value)
    except GitError:
        return False
    return True


def _chunks(path: str, overlap: int) -> Iterator[bytes]:
    mode = os.lstat(path).st_mode
    if stat.S_ISLNK(mode):
        yield os.fsencode(os.readlink(path))
    elif stat.S_ISREG(mode):
        with open(path, "rb") as file:
            last = b""
            while chunk := file.read(_CHUNK):
                yield last + chunk
                last = chunk[-overlap:]
