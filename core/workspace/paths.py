"""Handling files that an agent may have left in any state. Paths are strings, since these are hot loops."""

import os
import re
import shutil
import stat
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from jumar.core.errors import InputError, JumarError

_CLOCK_STEP = 2 * 10**9  # within one step of a file system's clock, a second change leaves no trace


def within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies in it, going by the names alone."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def within_any(path: str, folders: Iterable[str]) -> bool:
    return any(within(path, folder) for folder in folders)


@lru_cache(maxsize=256)
def _compiled(globs: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    lines = []
    for glob in globs:
        sign, body = ("!", glob[1:]) if glob.startswith("!") else ("", glob)
        body = "**" if body in (".", "./") else body[1:] if body.startswith("./") else body
        try:
            GitIgnoreSpec.from_lines([sign + body])
        except (ValueError, re.error):
            raise InputError(f"{glob!r} is not a valid glob: write it as a line of .gitignore.") from None
        lines.append(sign + body)
    return GitIgnoreSpec.from_lines(lines).match_file


def matcher(globs: Sequence[str], prefix: str = "") -> Callable[[str], bool]:
    """A test of paths against gitignore-style globs that are relative to `prefix`."""
    if not globs:
        return lambda _: False
    match = _compiled(tuple(globs))
    return lambda path: path.startswith(prefix) and match(path[len(prefix) :])


def inside(root: str, relative: str) -> str:
    """The real path of `relative`, which neither `..` nor a link may lead out of `root`."""
    path = os.path.realpath(os.path.join(root, relative))
    if not within(path, root):
        raise JumarError(f"{relative} leads out of the working folder, so jumar will not touch it.")
    return path


def walk(root: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Every entry under `root` by its relative name, a folder's with a closing slash. Follows no link."""
    pending = [""]
    while pending:
        for name, entry in _entries(root, pending.pop()):
            yield name, entry
            if name[-1] == "/":
                pending.append(name)


def _entries(root: str, folder: str) -> list[tuple[str, os.DirEntry[str]]]:
    unlock(path := f"{root}/{folder}")
    with os.scandir(path) as entries:
        return [(folder + each.name + "/" * each.is_dir(follow_symlinks=False), each) for each in entries]


class Listings:
    """The names in each folder under a root, read again only where a folder's change time has moved.

    No process can set that time, and adding, removing or renaming an entry always moves it.
    """

    def __init__(self, root: str) -> None:
        self._root = root
        self._known: dict[str, tuple[tuple[int, int], frozenset[str], list[str]]] = {}

    def walk(self, enter: Callable[[str], bool]) -> Iterator[frozenset[str]]:
        """Each folder's names, written as `walk` writes them."""
        pending, known = [""], {}
        settled = time.time_ns() - _CLOCK_STEP
        while pending:
            folder = pending.pop()
            status = os.stat(f"{self._root}/{folder}")
            listing = self._known.get(folder)
            if not listing or listing[0] != (status.st_ino, status.st_ctime_ns):
                names = frozenset(name for name, _ in _entries(self._root, folder))
                stamp = (status.st_ino, status.st_ctime_ns if status.st_ctime_ns < settled else 0)
                listing = (stamp, names, [name for name in names if name[-1] == "/"])
            known[folder] = listing
            yield listing[1]
            pending += filter(enter, listing[2])
        self._known = known


def unlock(folder: str) -> None:
    if ~os.stat(folder).st_mode & stat.S_IRWXU:
        os.chmod(folder, 0o755)


def remove(path: str) -> None:
    """Delete whatever is there, read-only folders included."""
    with suppress(FileNotFoundError, NotADirectoryError):
        if not stat.S_ISDIR(os.lstat(path).st_mode):
            os.unlink(path)
            return
        try:
            shutil.rmtree(path)
        except PermissionError:
            for _ in walk(path):  # walking unlocks each folder
                pass
            shutil.rmtree(path)


def empty(folder: str, spared: Collection[str] = ()) -> None:
    """Make this an empty folder, but for the way to some names in it. It stays the same folder, for its mounts."""
    if os.path.islink(folder) or not os.path.isdir(folder):
        remove(folder)
        os.makedirs(folder, 0o700)
    unlock(folder)
    for name in os.listdir(folder):
        path = f"{folder}/{name}"
        deeper = [each.removeprefix(f"{name}/") for each in spared if each.startswith(f"{name}/")]
        if os.path.islink(path) or not (deeper or name in spared):
            remove(path)
        elif os.path.isdir(path):
            empty(path, deeper)


def changed(path: str) -> int:
    """When a file or a folder's list of names last changed, or 0. It is the key for a cache of either."""
    try:
        return os.stat(path).st_ctime_ns
    except OSError:
        return 0


def text_or_empty(path: str) -> str:
    """A small regular file's text, or nothing."""
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return os.fsdecode(file.read())


def write_new(path: str, text: str) -> None:
    """Write a new file. Truncating an old one would follow a link, and makes ext4 flush to disk."""
    remove(path)
    with open(path, "xb") as file:
        file.write(text.encode(errors="surrogateescape"))
