"""Handling files that an agent may have left in any state. Paths are strings, since these are hot loops."""

import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from jumar.core.errors import JumarError

_FOLDER_ACCESS = os.R_OK | os.W_OK | os.X_OK


def within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies in it, going by the names alone."""
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def within_any(path: str, folders: Iterable[str]) -> bool:
    return any(within(path, folder) for folder in folders)


@lru_cache(maxsize=256)
def _compiled(globs: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(glob.removeprefix("./") for glob in globs).match_file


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


def walk(root: str, enter: Callable[[str], bool] = lambda _: True) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Every entry under `root` by its relative name, a folder's with a closing slash. Follows no link."""
    pending = [""]
    while pending:
        folder = pending.pop()
        unlock(path := f"{root}/{folder}")
        with os.scandir(path) as listing:
            entries = list(listing)
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            name = f"{folder}{entry.name}/" if is_folder else folder + entry.name
            yield name, entry
            if is_folder and enter(name):
                pending.append(name)


def unlock(folder: str) -> None:
    if not os.access(folder, _FOLDER_ACCESS):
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


def read_text(path: str) -> str:
    """A small regular file's text, or nothing."""
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return os.fsdecode(file.read())


def write_text(path: str, text: str) -> None:
    """Write a new file. Truncating an old one would follow a link, and makes ext4 flush to disk."""
    remove(path)
    with open(path, "xb") as file:
        file.write(text.encode(errors="surrogateescape"))
